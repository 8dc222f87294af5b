#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <ranges>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "tensorwarp/result.h"

namespace tensorwarp {

inline constexpr size_t kMaxRank = 8;

enum class Type {
  float32,
  float64,
  float16,
  bfloat16,
  int8,
  uint8,
  int16,
  uint16,
  int32,
  uint32,
  int64,
  uint64,
  boolean,
};

constexpr size_t size_of(Type type) {
  using enum Type;
  if (type == float64 || type == int64 || type == uint64) return 8;
  if (type == float32 || type == int32 || type == uint32) return 4;
  return type == int8 || type == uint8 || type == boolean ? 1 : 2;
}

// The Type of a C++ arithmetic type. The 16-bit floats have none: name their Type in a TensorSpec.
template <typename T>
  requires std::is_arithmetic_v<T> && (sizeof(T) <= 8)
constexpr Type type_of() {
  using enum Type;
  if (std::same_as<T, bool>) return boolean;
  if (std::floating_point<T>) return sizeof(T) == 4 ? float32 : float64;
  if (sizeof(T) == 1) return std::is_signed_v<T> ? int8 : uint8;
  if (sizeof(T) == 2) return std::is_signed_v<T> ? int16 : uint16;
  if (sizeof(T) == 4) return std::is_signed_v<T> ? int32 : uint32;
  return std::is_signed_v<T> ? int64 : uint64;
}

using Dims = std::vector<int64_t>;

// All that a plan needs to know about a tensor. Elements are in row-major order.
struct TensorSpec {
  Type type = Type::float32;
  Dims dims;

  bool operator==(const TensorSpec&) const = default;
};

// Unused room inside a tensor's memory: `run` bytes of elements start every `pitch` bytes.
// A packed tensor has run == pitch.
struct Spacing {
  size_t run = 0;
  size_t pitch = 0;

  bool packed() const { return run == pitch; }
};

// A tensor in memory that someone else owns, aligned to its element size.
template <typename Byte>
struct BasicTensorView {
  TensorSpec spec;
  std::span<Byte> bytes;
  Spacing spacing;

  BasicTensorView(TensorSpec tensor, std::span<Byte> memory, Spacing room = {})
      : spec(std::move(tensor)), bytes(memory), spacing(room) {}

  // From a vector, array or span of numbers, whose type decides the tensor's.
  template <std::ranges::contiguous_range Range>
    requires std::is_arithmetic_v<std::ranges::range_value_t<Range>>
  BasicTensorView(Range&& elements, Dims dims)
      : spec{type_of<std::ranges::range_value_t<Range>>(), std::move(dims)},
        bytes(reinterpret_cast<Byte*>(std::ranges::data(elements)),
              std::span(elements).size_bytes()) {}

  operator BasicTensorView<const std::byte>() const
    requires(!std::is_const_v<Byte>)
  {
    return {spec, bytes, spacing};
  }
};

using TensorView = BasicTensorView<const std::byte>;
using MutableTensorView = BasicTensorView<std::byte>;

// A tensor that owns its memory, and can grow along one axis.
class Tensor {
 public:
  static Result<Tensor> zeros(TensorSpec spec);
  // For a tensor that is about to be an operator's output.
  static Result<Tensor> uninitialized(TensorSpec spec);

  const TensorSpec& spec() const { return spec_; }
  std::span<const std::byte> bytes() const { return {memory_.get(), size_}; }
  Spacing spacing() const { return spacing_; }
  TensorView view() const { return {spec_, bytes(), spacing_}; }
  MutableTensorView mutable_view() { return {spec_, {memory_.get(), size_}, spacing_}; }
  operator TensorView() const { return view(); }

  // The elements. Empty if T has another size than theirs, or if spare capacity lies between them.
  template <typename T>
  std::span<const T> values() const {
    if (sizeof(T) != size_of(spec_.type) || !spacing_.packed()) return {};
    return {reinterpret_cast<const T*>(memory_.get()), size_ / sizeof(T)};
  }

  // The length that `axis` can reach without moving the tensor.
  int64_t capacity(int64_t axis) const;
  // Makes room for a length of `capacity` along `axis`, giving up any room along another axis.
  Status reserve(int64_t axis, int64_t capacity);
  // Joins `x` on at the end of `axis`. Within capacity this copies only `x`; beyond it, capacity
  // at least doubles. On failure the tensor is as it was.
  Status append(const TensorView& x, int64_t axis);

 private:
  friend class Growth;
  struct Free {
    void operator()(std::byte* memory) const;
  };

  Tensor() = default;

  TensorSpec spec_;
  Dims room_;  // spec_.dims, with the capacity in place of one length.
  std::unique_ptr<std::byte[], Free> memory_;
  size_t size_ = 0;  // From the first element to the end of the last.
  Spacing spacing_;
};

}  // namespace tensorwarp
