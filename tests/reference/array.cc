#include "reference/array.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

namespace tensorwarp::reference {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Reads and writes an element that C++ has a type for.
template <typename T>
struct Plain {
  using Bits = T;

  static double decode(T bits) { return static_cast<double>(bits); }

  static T encode(double value) {
    using Limits = std::numeric_limits<T>;
    if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(value);
    } else {
      if (std::isnan(value)) return 0;
      if (value >= decode(Limits::max())) return Limits::max();
      if (value <= decode(Limits::min())) return Limits::min();
      return static_cast<T>(std::nearbyint(value));
    }
  }
};

struct Boolean : Plain<uint8_t> {
  static uint8_t encode(double value) { return value != 0; }
};

// A 16-bit float: a sign, an exponent, and `kFraction` bits of fraction.
template <int kFraction>
struct Half {
  using Bits = uint16_t;
  static constexpr int kSign = 0x8000;
  static constexpr int kOne = 1 << kFraction;
  static constexpr int kInfinite = kSign - kOne;
  static constexpr int kBias = kInfinite / kOne / 2;

  static double decode(uint16_t bits) {
    const int magnitude = bits % kSign;
    const int exponent = std::max(1, magnitude / kOne);
    double value = std::ldexp(magnitude - (exponent - 1) * kOne, exponent - kBias - kFraction);
    if (magnitude >= kInfinite) value = magnitude == kInfinite ? kInfinity : std::nan("");
    return bits >= kSign ? -value : value;
  }

  static uint16_t encode(double value) {
    if (std::isnan(value)) return kInfinite + kOne / 2;
    const int exponent = std::clamp(std::ilogb(value), 1 - kBias, kBias + 1);
    const double steps = std::nearbyint(std::ldexp(std::abs(value), kFraction - exponent));
    const double magnitude = std::min<double>(kInfinite, (exponent + kBias - 1) * kOne + steps);
    return static_cast<uint16_t>(magnitude + (std::signbit(value) ? kSign : 0));
  }
};

template <typename Action>
auto with_format(Type type, const Action& action) {
  switch (type) {
      // clang-format off
    case Type::float32: return action(Plain<float>{});
    case Type::float64: return action(Plain<double>{});
    case Type::float16: return action(Half<10>{});
    case Type::bfloat16: return action(Half<7>{});
    case Type::int8: return action(Plain<int8_t>{});
    case Type::uint8: return action(Plain<uint8_t>{});
    case Type::int16: return action(Plain<int16_t>{});
    case Type::uint16: return action(Plain<uint16_t>{});
    case Type::int32: return action(Plain<int32_t>{});
    case Type::uint32: return action(Plain<uint32_t>{});
    case Type::int64: return action(Plain<int64_t>{});
    case Type::uint64: return action(Plain<uint64_t>{});
    default: return action(Boolean{});
      // clang-format on
  }
}

}  // namespace

bool is_floating(Type type) { return convert(type, 0.5) == 0.5; }

double convert(Type type, double value) {
  return with_format(type, [&](auto format) { return format.decode(format.encode(value)); });
}

size_t count(const Dims& dims, size_t first, size_t last) {
  size_t elements = 1;
  last = std::min(last, dims.size());
  for (size_t axis = first; axis < last; ++axis) elements *= static_cast<size_t>(dims[axis]);
  return elements;
}

Array::Array(TensorSpec tensor)
    : spec(std::move(tensor)), bytes(count(spec.dims) * size_of(spec.type)) {}

Array::Array(TensorSpec tensor, const std::vector<double>& values) : Array(std::move(tensor)) {
  for (size_t i = 0; i < size(); ++i) set(i, values.at(i));
}

Array::Array(const TensorView& view) : Array(view.spec) {
  const Spacing spacing = view.spacing.packed() ? Spacing{bytes.size(), 0} : view.spacing;
  for (size_t to = 0, from = 0; to < bytes.size(); to += spacing.run, from += spacing.pitch) {
    std::memcpy(&bytes[to], &view.bytes[from], spacing.run);
  }
}

double Array::get(size_t index) const {
  return with_format(spec.type, [&]<typename Format>(Format) {
    typename Format::Bits bits;
    std::memcpy(&bits, &bytes[index * sizeof bits], sizeof bits);
    return Format::decode(bits);
  });
}

void Array::set(size_t index, double value) {
  with_format(spec.type, [&](auto format) {
    const auto bits = format.encode(value);
    std::memcpy(&bytes[index * sizeof bits], &bits, sizeof bits);
  });
}

void Array::copy(size_t index, const Array& source, size_t source_index) {
  const size_t width = size_of(spec.type);
  std::memcpy(&bytes[index * width], &source.bytes[source_index * width], width);
}

std::vector<double> Array::values() const {
  std::vector<double> all(size());
  for (size_t i = 0; i < all.size(); ++i) all[i] = get(i);
  return all;
}

double Array::largest_finite_magnitude() const {
  double largest = 0;
  for (const double value : values()) {
    if (std::isfinite(value)) largest = std::max(largest, std::abs(value));
  }
  return largest;
}

}  // namespace tensorwarp::reference
