// Tensors of any element type, read and written one double at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tensorwarp/tensor.h"

namespace tensorwarp::reference {

bool is_floating(Type type);

// The value of `type` nearest to `value`: ties go to even, integers saturate and take NaN as 0.
double convert(Type type, double value);

// The number of elements in dims[first, last).
size_t count(const Dims& dims, size_t first = 0, size_t last = kMaxRank);

struct Array {
  TensorSpec spec;
  std::vector<std::byte> bytes;

  // Zeros.
  explicit Array(TensorSpec tensor);
  Array(TensorSpec tensor, const std::vector<double>& values);
  // A packed copy.
  explicit Array(const TensorView& view);

  size_t size() const { return bytes.size() / size_of(spec.type); }
  double get(size_t index) const;
  void set(size_t index, double value);
  void copy(size_t index, const Array& source, size_t source_index);
  std::vector<double> values() const;
  double largest_finite_magnitude() const;

  TensorView view() const { return {spec, std::span(bytes)}; }
  MutableTensorView mutable_view() { return {spec, std::span(bytes)}; }

  bool operator==(const Array&) const = default;
};

}  // namespace tensorwarp::reference
