#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/memory.h"
#include "stream/place.h"
#include "stream/stage.h"

namespace tensorwarp {

// One thread's view of a stage during one run. It keeps the part last read in a small window, so
// that rows which neighbouring outputs share are computed, or fetched from a store, only once.
class Stream {
 public:
  // Takes all the memory that it and the streams below it will need.
  Stream(const Stage& stage, Demand demand, std::span<const Place> inputs, Scratch& scratch);

  // The bytes of `range`, which is not empty. They stay valid until the next call.
  const std::byte* read(Range range) {
    if (range.end() > direct_end_) return read_through_window(range);
    if (range.end() > fetched_end_) fetch(range);
    return input_.address() + range.begin;
  }

  // Copies `range` to `to`, around the window where that is possible. Unless the stage forwards or
  // `to` is addressable and the range whole grains, the demand must reach kBandBytes.
  void write(Range range, Place to);

 private:
  // Engines copy to and from shared memory byte by byte, unless both sides lie alike within a word.
  static constexpr size_t kWord = 8;

  std::byte* front() const { return window_ + held_.begin % kWord; }
  const std::byte* read_through_window(Range range);
  void fetch(Range range);
  void produce(Range range, Place to);

  const Stage& stage_;
  Stream* sources_;
  Place input_ = nullptr;
  uint64_t direct_end_ = 0;  // Up to here, reads are served from the input's own memory.
  uint64_t fetched_end_ = UINT64_MAX;
  size_t read_ahead_ = 0;
  std::byte* window_ = nullptr;
  size_t capacity_ = 0;
  Range held_ = {0, 0};
};

}  // namespace tensorwarp
