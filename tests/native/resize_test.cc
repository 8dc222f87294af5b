#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <vector>

#include "native/support/random_calls.h"

namespace tensorwarp::test {
namespace {

TEST(Resize, MatchesTheReferenceOnFloat32) {
  EXPECT_EQ(sweep(1500, [](Dice& dice) { return random_resize(dice, Type::float32, kSmall); }), "");
}

TEST(Resize, MatchesTheReferenceOnBytes) {
  const auto draw = [](Dice& dice) {
    return random_resize(dice, dice.pick({Type::uint8, Type::int8}), kSmall);
  };
  EXPECT_EQ(sweep(1200, draw), "");
}

TEST(Resize, MatchesTheReferenceOnEveryType) {
  const auto draw = [](Dice& dice) {
    return random_resize(dice, dice.up_to(Type::boolean), kSmall);
  };
  EXPECT_EQ(sweep(1300, draw), "");
}

TEST(Resize, MatchesTheReferenceOnLargeTensors) {
  const auto draw = [](Dice& dice) {
    const Type type = dice.pick({Type::float32, Type::uint8, dice.up_to(Type::boolean)});
    return random_resize(dice, type, kLarge);
  };
  EXPECT_EQ(sweep(60, draw), "");
}

TEST(Resize, HandlesEveryWidthAroundTheVectorSizes) {
  Dice dice(1);
  for (const Type type : {Type::float32, Type::uint8}) {
    for (const Mode mode : {Mode::nearest, Mode::linear, Mode::cubic}) {
      for (const int64_t channels : {1, 2, 3, 4, 5}) {
        for (const int64_t width : kWidths) {
          const Array x = noise(dice, {type, {3, width, channels}});
          for (const int64_t resized : {2 * width, (width + 1) / 2, dice.pick(kWidths)}) {
            const ResizeOptions options{.sizes = {4, resized, channels},
                                        .mode = mode,
                                        .antialias = mode != Mode::nearest && dice.one_in(2)};
            ASSERT_EQ(discrepancy(resize_call(x, options)), "");
          }
        }
      }
    }
  }
}

TEST(Resize, HandlesPicturesInBothLayouts) {
  Dice dice(2);
  for (const Type type : {Type::float32, Type::uint8}) {
    for (const bool planar : {true, false}) {
      const Array x = noise(dice, {type, planar ? Dims{3, 150, 202} : Dims{150, 202, 3}});
      for (const double scale : {1.0 / 16, 0.25, 0.5, 0.7, 2.0, 2.3}) {
        const Mode mode = dice.up_to(Mode::cubic);
        const ResizeOptions options{.scales = {scale, scale},
                                    .axes = planar ? Dims{1, 2} : Dims{0, 1},
                                    .mode = mode,
                                    .antialias = mode != Mode::nearest && dice.one_in(2)};
        EXPECT_EQ(discrepancy(resize_call(x, options)), "");
      }
    }
  }
}

// Done in the wrong order, the intermediate would have 4e10 elements.
TEST(Resize, TurnsALongRowIntoALongColumnAndBack) {
  Dice dice(3);
  for (const Dims& dims : {Dims{1, 200'000}, Dims{200'000, 1}}) {
    const Array x = noise(dice, {Type::float32, dims});
    for (const bool antialias : {false, true}) {
      const ResizeOptions options{
          .sizes = {dims[1], dims[0]}, .mode = Mode::linear, .antialias = antialias};
      EXPECT_EQ(discrepancy(resize_call(x, options)), "");
    }
  }
}

TEST(Resize, KeepsAFlatRegionOfIntegersFlat) {
  Dice dice(4);
  for (const Type type : kIntegerTypes) {
    for (int repeat = 0; repeat < 40; ++repeat) {
      ResizeShape shape = random_resize_shape(dice, dice.pick({Mode::linear, Mode::cubic}), kSmall);
      shape.options.roi.clear();
      const double level = dice.pick({-1e12, 1e12, 101.0});
      const auto flat = [&](const Dims& dims) {
        return Array({type, dims}, std::vector(reference::count(dims), level));
      };
      const Call call = resize_call(flat(shape.input), shape.options);
      const Result<Tensor> y = call.run();
      ASSERT_TRUE(y) << y.error().message;
      ASSERT_EQ(reference::mismatch(Array(y->view()), flat(shape.output)), "") << call.text;
    }
  }
}

TEST(Resize, RoundsTiesOfWideIntegersToEven) {
  for (const Type type : kIntegerTypes) {
    if (size_of(type) == 1) continue;
    const Array x({type, {8}}, {0, 1, 1, 2, 2, 3, 1001, 1002});
    const Result<Tensor> y = resize(x.view(), {.sizes = {4}, .mode = Mode::linear});
    ASSERT_TRUE(y) << y.error().message;
    EXPECT_EQ(Array(y->view()).values(), (std::vector<double>{0, 2, 2, 1002}));
  }
}

TEST(ResizeGrad, MatchesTheReference) {
  const auto draw = [](Dice& dice) {
    return random_resize_grad(dice, dice.pick({Type::float32, dice.pick(kFloatTypes)}), kSmall);
  };
  EXPECT_EQ(sweep(1000, draw), "");
}

TEST(ResizeGrad, MatchesTheReferenceOnLargeTensors) {
  EXPECT_EQ(sweep(15, [](Dice& dice) { return random_resize_grad(dice, Type::float32, kLarge); }),
            "");
}

double dot(const Array& a, const Tensor& b) {
  const std::span<const double> values = b.values<double>();
  double sum = 0;
  for (size_t i = 0; i < values.size(); ++i) sum += a.get(i) * values[i];
  return sum;
}

TEST(ResizeGrad, IsTheAdjointOfResize) {
  Dice dice(5);
  for (int repeat = 0; repeat < 500; ++repeat) {
    ResizeShape shape = random_resize_shape(dice, dice.up_to(Mode::cubic), kSmall);
    shape.options.extrapolation_value = 0;
    const Array x = noise(dice, {Type::float64, shape.input});
    const Array dy = noise(dice, {Type::float64, shape.output});
    const Result<Tensor> y = resize(x.view(), shape.options);
    const Result<Tensor> dx = resize_grad(dy.view(), shape.input, shape.options);
    ASSERT_TRUE(y && dx);
    ASSERT_NEAR(dot(dy, *y), dot(x, *dx), 1e-10) << resize_call(x, shape.options).text;
  }
}

// Shrinking 5 to 3 puts sample 2 at the root of the outer outputs' filters.
TEST(Resize, GivesNoWeightAtTheRootOfAStretchedFilter) {
  const Array x({Type::float32, {5}}, {1, 2, std::numeric_limits<double>::infinity(), 4, 5});
  EXPECT_EQ(discrepancy(resize_call(x, {.sizes = {3}, .mode = Mode::cubic, .antialias = true})),
            "");
}

TEST(Resize, ReadsUnusualFloat16ValuesAnywhereAmongUsualOnes) {
  using Limits = std::numeric_limits<double>;
  for (const double value : {0.0, -0.0, -0x1p-20, -Limits::infinity(), Limits::quiet_NaN()}) {
    for (const size_t at : {0UZ, 11UZ, 37UZ, 69UZ}) {
      std::vector<double> row(70, 0x1p-14);
      row[at] = value;
      const Array x({Type::float16, {70}}, row);
      ASSERT_EQ(discrepancy(resize_call(x, {.sizes = {140}, .mode = Mode::linear})), "");
    }
  }
}

// Between each finite float16 and the next, a quarter of the way rounds down, three quarters round
// up, and half rounds to the even one.
TEST(Resize, RoundsEveryFloat16ToNearestWithTiesToEven) {
  constexpr uint16_t kLargest = 0x7BFF;
  std::vector<uint16_t> pairs;
  std::vector<uint16_t> expected;
  for (const int sign : {0, 0x8000}) {
    for (uint16_t magnitude = 1; magnitude < kLargest; ++magnitude) {
      const auto low = static_cast<uint16_t>(sign | magnitude);
      const auto high = static_cast<uint16_t>(low + 1);
      pairs.insert(pairs.end(), {low, high});
      expected.insert(expected.end(), {low, low, low % 2 == 0 ? low : high, high, high});
    }
  }
  const TensorView x({Type::float16, {std::ssize(pairs) / 2, 2}}, std::as_bytes(std::span(pairs)));
  const Result<Tensor> y =
      resize(x, {.sizes = {5},
                 .axes = {1},
                 .mode = Mode::linear,
                 .coordinate_transformation_mode = CoordinateMode::align_corners});
  ASSERT_TRUE(y) << y.error().message;
  EXPECT_TRUE(std::ranges::equal(y->view().bytes, std::as_bytes(std::span(expected))));
}

}  // namespace
}  // namespace tensorwarp::test
