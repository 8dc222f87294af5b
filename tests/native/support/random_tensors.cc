#include "native/support/random_tensors.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

namespace tensorwarp::test {
namespace {

using reference::Array;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

int64_t random_length(Dice& dice) {
  if (dice.one_in(2)) return dice.between(1, 5);
  return dice.one_in(2) ? dice.pick(kWidths) : dice.between(1, 100);
}

template <typename Value>
Array filled(const TensorSpec& spec, const Value& value) {
  Array x(spec);
  for (size_t i = 0, size = x.size(); i < size; ++i) x.set(i, value(i));
  return x;
}

struct Range {
  double low;
  double high;
};

Range range_of(Type type, double float_magnitude) {
  if (reference::is_floating(type)) return {-float_magnitude, float_magnitude};
  return {reference::convert(type, -kInfinity), reference::convert(type, kInfinity)};
}

Array noise_within(Dice& dice, const TensorSpec& spec, Range range) {
  Dice bulk = dice.fork();
  return filled(spec, [&](size_t) { return bulk.real(range.low, range.high); });
}

// On a sample or halfway between two, where nearest must break a tie and a weight is 0.
double tie(Dice& dice, int64_t n, bool align_corners) {
  const auto halves = static_cast<double>(dice.between(-2 * n - 4, 4 * n + 4));
  return halves / static_cast<double>(std::max<int64_t>(1, align_corners ? n - 1 : n)) - 1;
}

double odd_component(Dice& dice) {
  if (dice.one_in(2)) return std::bit_cast<float>(static_cast<uint32_t>(dice.bits(4)));
  const double magnitude = dice.pick({0.0, 1.0, 1e3, 1e6, 3e9, 1e19, 3e38, 1e300, kInfinity, kNaN});
  return dice.one_in(2) ? magnitude : -magnitude;
}

}  // namespace

size_t random_rank(Dice& dice, size_t least, size_t most) {
  if (!dice.one_in(5)) most = std::min(most, least + 3);
  return least + dice.index(most - least + 1);
}

Dims random_dims(Dice& dice, size_t rank, int64_t budget) {
  const bool fills_budget = budget > kSmall || dice.one_in(4);
  Dims dims(rank);
  std::vector<size_t> order(rank);
  std::iota(order.begin(), order.end(), 0);
  dice.shuffle(order);
  for (const size_t axis : order) {
    dims[axis] = std::min(random_length(dice), budget);
    budget /= dims[axis];
  }
  if (fills_budget && rank > 0) {
    const auto factor = static_cast<int64_t>(std::sqrt(budget));
    for (int twice = 0; twice < 2; ++twice) {
      int64_t& length = dims[dice.index(rank)];
      length = dice.between(length * (factor - factor / 4), length * factor);
    }
  }
  return dims;
}

Array random_bits(Dice& dice, const TensorSpec& spec) {
  Dice bulk = dice.fork();
  Array x(spec);
  const uint64_t mask = spec.type == Type::boolean ? 1 : 0xFF;
  for (std::byte& byte : x.bytes) byte = static_cast<std::byte>(bulk.bits(1) & mask);
  return x;
}

Array noise(Dice& dice, const TensorSpec& spec) {
  return noise_within(dice, spec, range_of(spec.type, 1));
}

Array random_samples(Dice& dice, const TensorSpec& spec) {
  const double huge = spec.type == Type::float16 ? 65504 : 1e30;
  const Range range = range_of(spec.type, dice.pick({1.0, 255.0, 1 / huge, huge}));
  if (dice.one_in(12)) {
    const double level = dice.pick({range.low, range.high, dice.real(range.low, range.high)});
    return filled(spec, [&](size_t) { return level; });
  }
  if (dice.one_in(8)) {
    Dice bulk = dice.fork();
    return filled(spec, [&](size_t) { return bulk.one_in(2) ? range.low : range.high; });
  }
  Array x = noise_within(dice, spec, range);
  if (x.size() > 0 && reference::is_floating(spec.type) && dice.one_in(4)) {
    for (int64_t spots = dice.between(1, 8); spots > 0; --spots) {
      const size_t at = dice.pick({0UZ, x.size() - 1, dice.index(x.size())});
      x.set(at, dice.pick({kNaN, kInfinity, -kInfinity}));
    }
  }
  return x;
}

Array random_grid(Dice& dice, const TensorSpec& grid, const Dims& image, bool align_corners) {
  const size_t axes = image.size() - 2;
  const double reach = dice.pick({0.7, 1.0, 1.2, 3.0, 50.0});
  const bool ties = dice.one_in(4);
  // A smooth grid moves about one sample from point to point, as a real warp does.
  const bool smooth = dice.one_in(3);
  const double speed = dice.real(-3, 3);
  Dice bulk = dice.fork();
  Array points = filled(grid, [&](size_t i) {
    const int64_t n = image[image.size() - 1 - i % axes];
    if (ties) return tie(bulk, n, align_corners);
    if (!smooth) return bulk.real(-reach, reach);
    const size_t point = i / axes;
    const double step = speed / static_cast<double>(n) / (i % axes == 0 ? 1 : 16);
    return std::remainder(static_cast<double>(point) * step, 2 * reach);
  });
  if (points.size() > 0 && dice.one_in(2)) {
    for (int64_t spots = dice.between(1, 12); spots > 0; --spots) {
      const size_t at = dice.index(points.size());
      points.set(at, odd_component(dice));
    }
  }
  return points;
}

}  // namespace tensorwarp::test
