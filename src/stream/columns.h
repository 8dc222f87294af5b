#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "core/memory.h"
#include "kernels/kernels.h"

namespace tensorwarp {

// Runs a kernel that holds one block of its table in registers and writes it, as a whole vector, in
// one row after another. The blocks that would overrun a row's end write to a buffer instead.
class Columns {
 public:
  // Enough rows to pay for loading a block, and too few to evict each other from the cache.
  static constexpr size_t kLongRows = 16;

  Columns() = default;
  // The first block that does not fit starts at byte `tail` of a row.
  Columns(size_t fitting, size_t blocks, size_t tail, size_t row_bytes, const Kernels& kernels)
      : fitting_(fitting),
        blocks_(blocks),
        tail_(tail),
        row_bytes_(row_bytes),
        copy_(kernels.repeat) {}

  // For blocks that lie side by side.
  static Columns packed(size_t block_bytes, size_t row_bytes, const Kernels& kernels) {
    const size_t fitting = row_bytes / block_bytes;
    const size_t tail = fitting * block_bytes;
    return {fitting, fitting + (tail < row_bytes), tail, row_bytes, kernels};
  }

  // For blocks that each start at element `to`.
  static Columns of(const auto& blocks, size_t step, size_t element_bytes, size_t block_bytes,
                    size_t row_bytes, const Kernels& kernels) {
    const size_t count = blocks.size() / step;
    size_t fitting = count;
    size_t tail = row_bytes;
    while (fitting > 0 &&
           blocks[(fitting - 1) * step].to * element_bytes + block_bytes > row_bytes) {
      tail = blocks[--fitting * step].to * element_bytes;
    }
    return {fitting, count, tail, row_bytes, kernels};
  }

  // Calls sweep(blocks, some_rows, index_of_their_first).
  void write(Rows rows, const auto& sweep) const {
    constexpr size_t kMostRows = 64;
    constexpr size_t kSparePitch = 2 * kAlignment;
    const size_t longer = std::max(rows.from_pitch, rows.to_pitch);
    // Rows a multiple of this apart compete for the same few places in the cache.
    const bool collide = rows.from_pitch % 2048 == 0 || rows.to_pitch % 2048 == 0;
    const size_t together = collide        ? kLongRows / 2
                            : longer > 512 ? kLongRows
                            : longer > 128 ? kMostRows / 2
                                           : kMostRows;
    for (size_t done = 0; rows.count > 0; done += together) {
      Rows some = rows;
      some.count = std::min(together, rows.count);
      if (fitting_ > 0) sweep(Blocks{0, fitting_}, some, done);
      if (fitting_ < blocks_) {
        alignas(kAlignment) std::array<std::byte, kMostRows * kSparePitch> spare;
        sweep(Blocks{fitting_, blocks_},
              Rows{some.from, some.from_pitch, spare.data(), kSparePitch, some.count}, done);
        copy_({spare.data(), kSparePitch, some.to + tail_, some.to_pitch, some.count},
              row_bytes_ - tail_, 1);
      }
      rows.advance(some.count);
    }
  }

  template <class Table>
  void write(const Rows& rows, void (*kernel)(const Table&, Blocks, const Rows&),
             const Table& table) const {
    write(rows, [&](Blocks blocks, const Rows& some, size_t) { kernel(table, blocks, some); });
  }

 private:
  size_t fitting_ = 0;
  size_t blocks_ = 0;
  size_t tail_ = 0;
  size_t row_bytes_ = 0;
  RepeatKernel* copy_ = nullptr;
};

}  // namespace tensorwarp
