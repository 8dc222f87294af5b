// What the image functions do to each pixel before and after a resize.
#include "kernels/pixels.h"

#include <limits>
#include <utility>

#include "kernels/simd.h"

HWY_BEFORE_NAMESPACE();
namespace tensorwarp::TENSORWARP_TARGET {
namespace {

// One pixel in each lane.
using Words = Wide<int32_t>;
using Reals = Wide<float>;
using Pixels = hn::Vec<Words>;
using Scores = hn::Vec<Reals>;
constexpr size_t kStep = kLanes<Words>;

HWY_INLINE Pixels splat(uint32_t bits) { return constant(Words(), static_cast<int32_t>(bits)); }

template <int kChannel>
HWY_INLINE Scores channel(Pixels pixels) {
  return hn::ConvertTo(Reals(), hn::And(hn::ShiftRight<8 * kChannel>(pixels), splat(0xFF)));
}

HWY_INLINE Pixels nearest_byte(Scores v) {
  return nearest_small_int(Reals(), clamp(v, hn::Zero(Reals()), constant(Reals(), 255)));
}

// Two bytes of each pixel, in 16-bit lanes, times alpha / 255 and rounded.
HWY_INLINE hn::Vec<Wide<uint16_t>> times_alpha(Pixels pairs, hn::Vec<Wide<uint16_t>> alpha) {
  const Wide<uint16_t> d;
  const auto product = hn::Add(hn::Mul(hn::BitCast(d, pairs), alpha), constant(d, 128));
  return hn::ShiftRight<8>(hn::Add(product, hn::ShiftRight<8>(product)));
}

// Red pairs with blue, and green with a 255 that gives the alpha back.
HWY_INLINE Pixels premultiplied(Pixels pixels) {
  const auto green_alpha = hn::ShiftRight<8>(hn::BitCast(Wide<uint16_t>(), pixels));
  const auto alpha = hn::DupOdd(green_alpha);
  const auto even = times_alpha(hn::And(pixels, splat(0x00FF00FF)), alpha);
  const auto odd = times_alpha(hn::Or(hn::BitCast(Words(), green_alpha), splat(0x00FF0000)), alpha);
  return hn::BitCast(Words(), hn::Or(even, hn::ShiftLeft<8>(odd)));
}

// Colours times 255 / alpha, rounded down; left alone where alpha is 0.
HWY_INLINE Pixels unpremultiplied(Pixels pixels) {
  const Reals d;
  const Scores alpha = channel<3>(pixels);
  const Scores full = constant(d, 255);
  const Scores gain = hn::Div(full, hn::IfThenElse(hn::Eq(alpha, hn::Zero(d)), full, alpha));
  // An exact quotient is whole or at least 1/255 below the next integer, so this offset floors it
  // whichever way `gain` was rounded.
  const Scores down = constant(d, -0.498F);
  const Pixels red = nearest_byte(hn::MulAdd(channel<0>(pixels), gain, down));
  const Pixels green = nearest_byte(hn::MulAdd(channel<1>(pixels), gain, down));
  const Pixels blue = nearest_byte(hn::MulAdd(channel<2>(pixels), gain, down));
  return hn::OrAnd(hn::Or3(red, hn::ShiftLeft<8>(green), hn::ShiftLeft<16>(blue)), pixels,
                   splat(0xFF000000));
}

// The first and third bytes of each lane, times the two halves of `weights`.
HWY_INLINE Pixels weighed(Pixels bytes, uint32_t weights) {
  const Wide<int16_t> pairs;
  return hn::WidenMulPairwiseAdd(Words(), hn::BitCast(pairs, hn::And(bytes, splat(0x00FF00FF))),
                                 hn::BitCast(pairs, splat(weights)));
}

// Weights are fractions of 2^16. Green's is the same in both libraries, and too large for an int16.
template <uint32_t kRed, uint32_t kBlue>
HWY_INLINE hn::Vec<hn::Rebind<uint8_t, Words>> gray(Pixels pixels) {
  const Pixels half_green = weighed(hn::ShiftRight<8>(pixels), 38470 / 2);
  const Pixels sum = hn::Add(weighed(pixels, kRed | kBlue << 16), hn::Add(half_green, half_green));
  return hn::DemoteTo(hn::Rebind<uint8_t, Words>(),
                      hn::ShiftRight<16>(hn::Add(sum, splat(0x8000))));
}

template <auto kMap>
void map_pixels(const std::byte* from, size_t count, std::byte* to) {
  const hn::DFromV<decltype(kMap(Pixels()))> out;
  for (size_t x = 0; x < count; x += kStep, to += out.MaxBytes()) {
    store(kMap(load(Words(), from + x * kPixelBytes)), out, to, count - x);
  }
}

void merge(const std::byte* colors, const std::byte* alphas, size_t count, std::byte* to) {
  const Words d;
  for (size_t x = 0; x < count; x += kStep) {
    const size_t at = x * kPixelBytes;
    store(hn::BitwiseIfThenElse(splat(0xFF000000), load(d, alphas + at), load(d, colors + at)), d,
          to + at, count - x);
  }
}

template <bool kFromBytes, bool kInterleaves>
void normalize_colors(const Normalization& how, const std::byte* from, size_t count, std::byte* to,
                      size_t pitch) {
  const Reals d;
  const bool swaps = how.swaps_red_and_blue;
  Vectors<Reals, 3> gains;
  Vectors<Reals, 3> biases;
  for (size_t c = 0; c < 3; ++c) {
    gains[c] = hn::Set(d, how.gains[c]);
    biases[c] = hn::Set(d, how.biases[c]);
  }
  for (size_t x = 0; x < count; x += kStep) {
    Vectors<Reals, 3> v;
    if constexpr (kFromBytes) {
      const Pixels pixels = load(Words(), from + x * kPixelBytes);
      v = {channel<0>(pixels), channel<1>(pixels), channel<2>(pixels)};
    } else {
      Scores alpha;
      hn::LoadInterleaved4(d, reinterpret_cast<const float*>(from) + 4 * x, v[0], v[1], v[2],
                           alpha);
    }
    for (size_t c = 0; c < 3; ++c) v[c] = hn::MulAdd(v[c], gains[c], biases[c]);
    if (swaps) std::swap(v[0], v[2]);

    if constexpr (kInterleaves) {
      float* at = reinterpret_cast<float*>(to) + 3 * x;
      std::array<float, 3 * kStep> last;
      const bool whole = count - x >= kStep;
      hn::StoreInterleaved3(v[0], v[1], v[2], d, whole ? at : last.data());
      if (!whole) hwy::CopyBytes(last.data(), at, 3 * (count - x) * sizeof(float));
    } else {
      for (size_t c = 0; c < 3; ++c) store(v[c], d, to + c * pitch + x * sizeof(float), count - x);
    }
  }
}

void normalize_gray(const Normalization& how, const std::byte* from, size_t count, std::byte* to) {
  const Reals d;
  const Scores gain = hn::Set(d, how.gains[0]);
  const Scores bias = hn::Set(d, how.biases[0]);
  for (size_t x = 0; x < count; x += kStep) {
    const size_t at = x * sizeof(float);
    store(hn::MulAdd(load(d, from + at), gain, bias), d, to + at, count - x);
  }
}

void normalize(const Normalization& how, const std::byte* from, size_t count, std::byte* to,
               size_t pitch) {
  if (how.source == Normalization::Source::gray_floats) return normalize_gray(how, from, count, to);
  const bool bytes = how.source == Normalization::Source::rgba_bytes;
  const auto planar = bytes ? normalize_colors<true, false> : normalize_colors<false, false>;
  const auto interleaved = bytes ? normalize_colors<true, true> : normalize_colors<false, true>;
  (how.interleaves ? interleaved : planar)(how, from, count, to, pitch);
}

// Each rule sees a vector of pixels' scores one channel after another, and then gives the pixels.
struct Masks {
  Pixels sum;
  Pixels covered;

  HWY_INLINE void start(const Painting& /*how*/) { sum = covered = hn::Zero(Words()); }
  HWY_INLINE void see(const Painting& how, Scores scores, Pixels color) {
    const Wide<uint8_t> bytes;
    const auto above = hn::Gt(scores, hn::Set(Reals(), how.threshold));
    const Pixels set = hn::BitCast(Words(), hn::VecFromMask(Reals(), above));
    const auto added = hn::BitCast(bytes, hn::And(set, color));
    sum = hn::BitCast(Words(), hn::SaturatedAdd(hn::BitCast(bytes, sum), added));
    covered = hn::Or(covered, set);
  }
  HWY_INLINE Pixels finish(const Painting& how) const {
    return hn::Or(sum, hn::AndNot(covered, splat(how.base)));
  }
};

struct Argmax {
  Scores best;
  Pixels chosen;

  HWY_INLINE void start(const Painting& how) {
    best = constant(Reals(), -std::numeric_limits<float>::infinity());
    chosen = splat(how.colors[0]);
  }
  HWY_INLINE void see(const Painting& /*how*/, Scores scores, Pixels color) {
    chosen = hn::IfThenElse(hn::RebindMask(Words(), hn::Gt(scores, best)), color, chosen);
    best = larger(best, scores);
  }
  HWY_INLINE Pixels finish(const Painting& /*how*/) const { return chosen; }
};

struct Levels {
  Pixels tinted;

  HWY_INLINE void start(const Painting& /*how*/) { tinted = hn::Zero(Words()); }
  HWY_INLINE void see(const Painting& how, Scores scores, Pixels color) {
    const Scores level = hn::MulAdd(scores, hn::Set(Reals(), how.gain), hn::Set(Reals(), how.bias));
    tinted = hn::Mul(nearest_byte(level), color);
  }
  HWY_INLINE Pixels finish(const Painting& how) const { return hn::Or(tinted, splat(how.base)); }
};

template <class Rule, size_t kVectors>
HWY_INLINE void paint_vectors(const Painting& how, const float* scores, size_t pitch, size_t room,
                              std::byte* to) {
  std::array<Rule, kVectors> rules;
  for (Rule& rule : rules) rule.start(how);
  for (size_t c = 0; c < how.channels; ++c, scores += pitch) {
    const Pixels color = splat(how.colors[c]);
    for (size_t i = 0; i < kVectors; ++i)
      rules[i].see(how, load(Reals(), scores + i * kStep), color);
  }
  for (size_t i = 0; i < kVectors; ++i) {
    store(rules[i].finish(how), Words(), to + i * kStep * kPixelBytes, room);
  }
}

template <class Rule>
void paint_row(const Painting& shared, const float* scores, size_t count, std::byte* to) {
  constexpr size_t kMany = 4;
  const Painting how = shared;  // For all that the compiler knows, a store changes the original.
  size_t x = 0;
  for (; x + kMany * kStep <= count; x += kMany * kStep) {
    paint_vectors<Rule, kMany>(how, scores + x, count, kStep, to + x * kPixelBytes);
  }
  for (; x < count; x += kStep) {
    paint_vectors<Rule, 1>(how, scores + x, count, count - x, to + x * kPixelBytes);
  }
}

void paint(const Painting& how, const float* scores, size_t count, std::byte* to) {
  constexpr std::array kByRule = {paint_row<Masks>, paint_row<Argmax>, paint_row<Levels>};
  kByRule[static_cast<size_t>(how.rule)](how, scores, count, to);
}

}  // namespace

const PixelKernels kPixelKernels = {
    .premultiply = map_pixels<premultiplied>,
    .unpremultiply = map_pixels<unpremultiplied>,
    .pillow_gray = map_pixels<gray<19595, 7471>>,
    .opencv_gray = map_pixels<gray<19596, 7470>>,
    .merge = merge,
    .normalize = normalize,
    .paint = paint,
};

}  // namespace tensorwarp::TENSORWARP_TARGET
HWY_AFTER_NAMESPACE();
