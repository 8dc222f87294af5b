#include "resize/weights.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace tensorwarp {
namespace {

// Samples lie within this of the middle of the uint8 range. Weights that keep their sum are wrong
// only about the distance from there, and 16-bit rows hold only that distance.
constexpr double kAmplitude = 128;
// What is left of 0.6 after the final rounding, less a margin.
constexpr double kErrorBudget = 0.098;
// Past this, weights are too small for 16 bits to say much.
constexpr size_t kMaxFixedPointTaps = 1024;

Taps scaled(const Taps& taps, const auto& scale_window) {
  Taps whole(taps.input_length());
  whole.reserve(taps.output_length());
  std::vector<double> weights;
  for (size_t output = 0; output < taps.output_length(); ++output) {
    const Taps::Window window = taps[output];
    weights.resize(window.weights.size());
    scale_window(window.weights, std::span(weights));
    whole.add(window.first, weights);
  }
  return whole;
}

// Halves round away from zero, and the sums fall where they may.
Taps rounded(const Taps& taps, int bits) {
  const double one = std::ldexp(1.0, bits);
  return scaled(taps, [&](std::span<const double> exact, std::span<double> whole) {
    for (size_t k = 0; k < exact.size(); ++k) {
      whole[k] = std::trunc(exact[k] * one + std::copysign(0.5, exact[k]));
    }
  });
}

// Rounds to whole numbers that sum to `one`, so that a flat region stays flat. Returns the sum of
// the errors, as a share of `one`.
double round_to_sum(std::span<const double> exact, double one, std::span<double> whole) {
  double missing = one;
  for (size_t k = 0; k < exact.size(); ++k) missing -= whole[k] = std::nearbyint(exact[k] * one);
  if (!(std::abs(missing) <= static_cast<double>(exact.size()))) return HUGE_VAL;
  const auto error = [&](size_t k) { return exact[k] * one - whole[k]; };
  const double step = std::copysign(1.0, missing);
  for (auto left = static_cast<size_t>(std::abs(missing)); left > 0; --left) {
    size_t neediest = 0;
    for (size_t k = 1; k < exact.size(); ++k) {
      if (step * error(k) > step * error(neediest)) neediest = k;
    }
    whole[neediest] += step;
  }
  double total = 0;
  for (size_t k = 0; k < exact.size(); ++k) total += std::abs(error(k));
  return total / one;
}

struct Magnitudes {
  double largest = 0;  // Of any weight.
  double gain = 0;     // The largest sum of a window's magnitudes.
};

Magnitudes magnitudes_of(const Taps& taps) {
  Magnitudes found;
  for (size_t output = 0; output < taps.output_length(); ++output) {
    double sum = 0;
    for (const double weight : taps[output].weights) {
      sum += std::abs(weight);
      found.largest = std::max(found.largest, std::abs(weight));
    }
    found.gain = std::max(found.gain, sum);
  }
  return found;
}

std::optional<std::vector<Weights>> with_fraction_bits(
    std::span<const AxisResampling* const> passes, int fraction) {
  std::vector<Weights> all;
  double amplitude = kAmplitude;
  double error = 0;
  for (const AxisResampling* pass : passes) {
    const bool first = pass == passes.front();
    const bool last = pass == passes.back();
    const int in_fraction = first ? 0 : fraction;
    const int out_fraction = last ? 0 : fraction;
    const auto [largest, gain] = magnitudes_of(pass->taps);
    const double reach = amplitude * gain + 2;
    const auto fits = [&](int bits) {
      return std::ldexp(largest, bits) < INT16_MAX - 1 &&
             std::ldexp(reach + kAmplitude, bits + in_fraction) < INT32_MAX;
    };
    int bits = kUsualWeightBits;
    if (!fits(bits) || std::ldexp(reach, out_fraction) > INT16_MAX) return std::nullopt;
    while (pass->taps.widest() > 4 && fits(bits + 1)) ++bits;

    double weight_error = 0;
    const double one = std::ldexp(1.0, bits);
    Taps whole = scaled(pass->taps, [&](std::span<const double> exact, std::span<double> to) {
      weight_error = std::max(weight_error, round_to_sum(exact, one, to));
    });
    error = error * gain + amplitude * weight_error + (last ? 0 : std::ldexp(0.5, -fraction));
    amplitude *= gain;
    if (error > kErrorBudget) return std::nullopt;

    const int shift = bits + in_fraction - out_fraction;
    const int32_t centring = (int32_t{last} - int32_t{first}) * (128 << (bits + in_fraction));
    using enum Arithmetic;
    all.push_back({first ? (last ? u8_to_u8 : u8_to_i16) : (last ? i16_to_u8 : i16_to_i16),
                   std::move(whole),
                   {.bias = (1 << (shift - 1)) + centring, .shift = shift}});
  }
  return all;
}

int32_t pair(double low, double high) {
  return static_cast<int32_t>(high) * 0x10000 + (static_cast<int32_t>(low) & 0xFFFF);
}

template <typename T>
void put(std::byte* to, T word) {
  std::memcpy(to, &word, sizeof(word));
}

}  // namespace

Format format_of(Arithmetic arithmetic) {
  using enum Arithmetic;
  if (arithmetic == f32) return {4, 4, 4, 1, 1};
  if (arithmetic == f64) return {8, 8, 8, 1, 1};
  const bool from_bytes = arithmetic == u8_to_u8 || arithmetic == u8_to_i16 || arithmetic == pillow;
  const bool to_words = arithmetic == u8_to_i16 || arithmetic == i16_to_i16;
  return {from_bytes ? 1U : 2U, to_words ? 2U : 1U, 4, 2, arithmetic >= pillow ? 2U : 1U};
}

void Weights::write(size_t output, size_t sample, std::byte* to, size_t word_pitch) const {
  const Taps::Window window = taps[output];
  const double a = window.weight_of(sample);
  const double b = window.weight_of(sample + 1);
  if (arithmetic == Arithmetic::f32) {
    // Wasm cannot flush subnormals, and they stall some processors.
    put(to, std::abs(a) < 1e-30 ? 0.0F : static_cast<float>(a));
  } else if (arithmetic == Arithmetic::f64) {
    put(to, a);
  } else if (arithmetic == Arithmetic::pillow) {
    constexpr double kUnit = 1 << kPillowSplit;
    const double high_a = std::floor(a / kUnit);
    const double high_b = std::floor(b / kUnit);
    put(to, pair(high_a, high_b));
    put(to + word_pitch, pair(a - high_a * kUnit, b - high_b * kUnit));
  } else if (arithmetic == Arithmetic::opencv) {
    put(to, pair(first_weights[output], 0));
    put(to + word_pitch, pair(0, a + b - first_weights[output]));
  } else {
    put(to, pair(a, b));
  }
}

std::optional<std::vector<Weights>> fixed_point(std::span<const AxisResampling* const> passes) {
  for (const AxisResampling* pass : passes) {
    if (pass->taps.widest() > kMaxFixedPointTaps) return std::nullopt;
  }
  // Fewer fraction bits between the passes leave more for the weights of a wide window.
  for (const int fraction : {kUsualFractionBits, 4}) {
    if (auto all = with_fraction_bits(passes, fraction)) return all;
  }
  return std::nullopt;
}

Weights like_pillow(const Taps& taps) {
  return {Arithmetic::pillow, rounded(taps, kPillowBits), {1 << (kPillowBits - 1), kPillowBits}};
}

// Its 11-bit weights, times 8, suit the usual kernels. Its rows keep 7 truncated fraction bits.
Weights like_opencv_width(const Taps& taps, bool height_follows) {
  Taps whole = rounded(taps, kUsualWeightBits);
  if (height_follows) {
    return {Arithmetic::u8_to_i16, std::move(whole), {0, kUsualWeightBits - kUsualFractionBits}};
  }
  return {Arithmetic::u8_to_u8, std::move(whole), {1 << (kUsualWeightBits - 1), kUsualWeightBits}};
}

Weights like_opencv_height(const AxisResampling& axis) {
  constexpr int kBits = 11;
  Weights weights = {Arithmetic::opencv, rounded(axis.taps, kBits), {2, 2}, axis.first_weights};
  for (double& weight : weights.first_weights) weight = std::ldexp(weight, kBits);
  return weights;
}

}  // namespace tensorwarp
