#include "core/memory.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "core/shape.h"

namespace tensorwarp {
namespace {

constexpr size_t kFirstPoolBytes = 256UZ << 10;
constexpr size_t kMaxPoolBytes = 4UZ << 20;

Buffer& kept_by_this_thread() {
  thread_local Buffer pool;
  return pool;
}

}  // namespace

std::byte* allocate(uint64_t bytes) {
  if (bytes > std::numeric_limits<size_t>::max() - kAlignment) throw std::bad_alloc();
  return static_cast<std::byte*>(
      ::operator new(static_cast<size_t>(bytes), std::align_val_t{kAlignment}));
}

void release(std::byte* memory) { ::operator delete(memory, std::align_val_t{kAlignment}); }

void prefetch(const std::byte* memory, size_t size) {
  for (const std::byte* end = memory + size; memory < end; memory += kAlignment) {
#ifdef __wasm__
    static_cast<void>(
        *static_cast<const volatile std::byte*>(memory));  // It has no such instruction.
#else
    __builtin_prefetch(memory);
#endif
  }
}

Buffer Buffer::zeros(uint64_t bytes) {
  Buffer buffer(bytes);
  std::memset(buffer.data(), 0, buffer.size());
  return buffer;
}

Scratch::Scratch() : pool_(kept_by_this_thread()) {}

std::byte* Scratch::take(uint64_t bytes) {
  if (bytes > kMaxPoolBytes / 2) return temporary_.emplace_back(bytes).data();
  const size_t size = round_up(static_cast<size_t>(bytes), kAlignment);
  if (used_ + size > pool_.size()) {
    // The old pool is still in use. After a few runs the new one holds everything.
    Buffer larger(
        std::clamp(2 * (used_ + size), std::max(kFirstPoolBytes, pool_.size()), kMaxPoolBytes));
    temporary_.emplace_back();
    temporary_.back() = std::exchange(pool_, std::move(larger));
    used_ = 0;
  }
  return pool_.data() + std::exchange(used_, used_ + size);
}

}  // namespace tensorwarp
