// Random shapes and data.
#pragma once

#include <array>
#include <cstdint>

#include "native/support/dice.h"
#include "reference/array.h"

namespace tensorwarp::test {

inline constexpr std::array kFloatTypes{Type::float32, Type::float64, Type::float16,
                                        Type::bfloat16};
inline constexpr std::array kIntegerTypes{Type::int8,  Type::uint8,  Type::int16, Type::uint16,
                                          Type::int32, Type::uint32, Type::int64, Type::uint64};

// Budgets of elements. A large tensor spans many of the library's bands and is split among threads.
inline constexpr int64_t kSmall = 4'000;
inline constexpr int64_t kLarge = 400'000;

// Lengths below, at and above every vector's, from 2 lanes to 64 and twice that.
inline constexpr std::array<int64_t, 21> kWidths{1,  2,  3,  4,  5,  7,  8,  9,   15,  16, 17,
                                                 31, 32, 33, 63, 64, 65, 67, 127, 128, 131};

size_t random_rank(Dice& dice, size_t least, size_t most = kMaxRank);
// Lengths of 1 or more, whose product is within `budget`, and near it if that is above kSmall.
Dims random_dims(Dice& dice, size_t rank, int64_t budget);

// Any bit patterns, signalling NaNs included, for operators that copy.
reference::Array random_bits(Dice& dice, const TensorSpec& spec);
// Even over an integer type's range, or over [-1, 1].
reference::Array noise(Dice& dice, const TensorSpec& spec);
// Noise of any magnitude, a flat field, hard edges that overshoot, or noise with NaN and infinity.
reference::Array random_samples(Dice& dice, const TensorSpec& spec);
// Points in and around the image, on and between samples, far away, NaN and infinite.
reference::Array random_grid(Dice& dice, const TensorSpec& grid, const Dims& image,
                             bool align_corners);

}  // namespace tensorwarp::test
