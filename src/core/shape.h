// Rules about shapes that every operator shares.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "tensorwarp/tensor.h"

namespace tensorwarp {

// 2 GiB where addresses have 32 bits. Elsewhere, more than any machine holds.
inline constexpr int64_t kMaxBytes = int64_t{1} << (sizeof(size_t) == 4 ? 31 : 48);

// The size of a tensor, which is refused if its rank, lengths or size are out of bounds.
// `what` names it in the message.
size_t checked_bytes(std::string_view what, const TensorSpec& spec);

// A length computed from options, refused if no tensor can have it.
int64_t checked_length(double length);

// `axis` counted from the front.
size_t checked_axis(int64_t axis, size_t rank);

// Refuses `x`, which `what` names, unless it differs from `first` only in its length along `axis`.
void require_joinable(std::string_view what, const TensorSpec& x, const TensorSpec& first,
                      size_t axis);

// The product of dims[first, last), for dims that have passed checked_bytes().
size_t product(const Dims& dims, size_t first = 0, size_t last = kMaxRank);

inline size_t bytes_of(const TensorSpec& spec) { return product(spec.dims) * size_of(spec.type); }

constexpr size_t divide_up(size_t n, size_t divisor) { return n / divisor + (n % divisor != 0); }
constexpr size_t round_up(size_t n, size_t step) { return divide_up(n, step) * step; }

constexpr bool is_float(Type type) {
  using enum Type;
  return type == float32 || type == float64 || type == float16 || type == bfloat16;
}

// The float type in which elements of `type` are interpolated.
constexpr Type working_type(Type type) {
  return type == Type::float32 || size_of(type) <= 2 ? Type::float32 : Type::float64;
}

}  // namespace tensorwarp
