#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace tensorwarp {

// A cache line, and the widest vector.
inline constexpr size_t kAlignment = 64;

// Aligned and uninitialised. Throws std::bad_alloc.
std::byte* allocate(uint64_t bytes);
void release(std::byte* memory);

// Brings bytes into the cache.
void prefetch(const std::byte* memory, size_t size);

// Aligned memory that is freed with its owner.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(uint64_t bytes) : memory_(allocate(bytes)), size_(static_cast<size_t>(bytes)) {}
  static Buffer zeros(uint64_t bytes);

  std::byte* data() const { return memory_.get(); }
  size_t size() const { return size_; }

 private:
  struct Release {
    void operator()(std::byte* memory) const { release(memory); }
  };

  std::unique_ptr<std::byte[], Release> memory_;
  size_t size_ = 0;
};

// The working memory of one run. Each thread keeps a few megabytes of it from one run to the next,
// so a repeated call allocates nothing. A thread has one Scratch at a time.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() = default;

  std::byte* take(uint64_t bytes);

  // Room for `count` objects, which the caller constructs and nobody destroys.
  template <typename T>
    requires std::is_trivially_destructible_v<T>
  T* take_for(size_t count) {
    return reinterpret_cast<T*>(take(uint64_t{count} * sizeof(T)));
  }

  template <typename T, typename... Arguments>
  T* make(Arguments&&... arguments) {
    return new (take_for<T>(1)) T(std::forward<Arguments>(arguments)...);
  }

 private:
  Buffer& pool_;
  size_t used_ = 0;
  std::vector<Buffer> temporary_;
};

}  // namespace tensorwarp
