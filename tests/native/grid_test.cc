#include <gtest/gtest.h>

#include <limits>
#include <utility>
#include <vector>

#include "native/support/random_calls.h"

namespace tensorwarp::test {
namespace {

std::vector<GridSampleOptions> every_option() {
  using enum PaddingMode;
  std::vector<GridSampleOptions> all;
  for (const Mode mode : {Mode::nearest, Mode::bilinear, Mode::bicubic}) {
    for (const PaddingMode padding : {zeros, border, reflection}) {
      all.push_back({mode, padding, false});
      all.push_back({mode, padding, true});
    }
  }
  return all;
}

TEST(GridSample, MatchesTheReferenceOnFloat32) {
  const auto draw = [](Dice& dice) { return random_grid_sample(dice, Type::float32, kSmall); };
  EXPECT_EQ(sweep(1000, draw), "");
}

TEST(GridSample, MatchesTheReferenceOnEveryType) {
  const auto draw = [](Dice& dice) {
    return random_grid_sample(dice, dice.pick({Type::uint8, dice.up_to(Type::boolean)}), kSmall);
  };
  EXPECT_EQ(sweep(1100, draw), "");
}

TEST(GridSample, MatchesTheReferenceOnLargeTensors) {
  const auto draw = [](Dice& dice) {
    const Type type = dice.pick({Type::float32, Type::uint8, dice.up_to(Type::boolean)});
    return random_grid_sample(dice, type, kLarge);
  };
  EXPECT_EQ(sweep(24, draw), "");
}

TEST(GridSample, HandlesEveryWidthAroundTheVectorSizes) {
  Dice dice(1);
  for (const GridSampleOptions& options : every_option()) {
    for (const int64_t width : kWidths) {
      for (const Type type : {Type::float32, Type::uint8}) {
        const Dims image{1, dice.between(1, 5), dice.between(1, 6), dice.pick(kWidths)};
        const Array x = noise(dice, {type, image});
        const Array grid =
            random_grid(dice, {Type::float32, {1, 1, width, 2}}, image, options.align_corners);
        ASSERT_EQ(discrepancy(grid_sample_call(x, grid, options)), "");
      }
    }
  }
}

TEST(GridSample, ReadsNothingOutsideTheInputForAnyPairOfGridValues) {
  using Limits = std::numeric_limits<double>;
  std::vector<double> components{Limits::quiet_NaN()};
  for (const double magnitude : {0.0, 1e-40, 1.0, 1.0000001, 1e5, 0x1p23, 0x1p31, 0x1p32, 0x1p63,
                                 3.4e38, Limits::max(), Limits::infinity()}) {
    components.insert(components.end(), {magnitude, -magnitude});
  }
  std::vector<double> points;
  for (const double u : components) {
    for (const double v : components) points.insert(points.end(), {u, v});
  }

  Dice dice(2);
  const int64_t side = std::ssize(components);
  for (const GridSampleOptions& options : every_option()) {
    for (const Type grid_type : {Type::float32, Type::float64}) {
      const Array grid({grid_type, {1, side, side, 2}}, points);
      for (const Dims& image : {Dims{1, 1, 1, 1}, Dims{1, 2, 2, 3}, Dims{1, 3, 9, 17}}) {
        for (const Type type : {Type::float32, Type::uint8}) {
          ASSERT_EQ(discrepancy(grid_sample_call(noise(dice, {type, image}), grid, options)), "");
        }
      }
    }
  }
}

// Large planes are converted only as far as the points have reached, whichever way those travel.
TEST(GridSample, ReadsLargePlanesUpwardsDownwardsAndInPart) {
  constexpr int64_t kPoints = 6000;  // Too many for patches.
  Dice dice(3);
  for (const Mode mode : {Mode::linear, Mode::cubic}) {
    for (const auto& [start, travel] : {std::pair{-1.1, 2.2}, {1.1, -2.2}, {0.1, 0.3}}) {
      std::vector<double> points;
      for (int64_t i = 0; i < 2 * kPoints; ++i) {
        const double progress = static_cast<double>(i % kPoints) / kPoints;
        points.insert(points.end(),
                      {static_cast<double>(i % 21) / 10 - 1, start + travel * progress});
      }
      const Array grid({Type::float32, {2, 1, kPoints, 2}}, points);
      for (const int64_t channels : {3, 6}) {
        const Array x = noise(dice, {Type::uint8, {2, channels, 41, 1001}});
        ASSERT_EQ(discrepancy(grid_sample_call(x, grid, {.mode = mode})), "");
      }
    }
  }
}

TEST(GridSample, ConvertsOnlyPatchesAroundAFewPoints) {
  Dice dice(4);
  for (const GridSampleOptions& options : every_option()) {
    for (const Type type : {Type::uint8, Type::int8, Type::float16, Type::int16, Type::int32}) {
      const Dims image = dice.pick({Dims{2, 5, 160, 170}, Dims{1, 2, 30000, 1}, Dims{1, 1, 9000}});
      Dims points(image.size(), 1);
      points.front() = image[0];
      points[1] = dice.between(1, 800);
      points.back() = std::ssize(image) - 2;
      const Array grid = random_grid(dice, {Type::float32, points}, image, options.align_corners);
      ASSERT_EQ(discrepancy(grid_sample_call(noise(dice, {type, image}), grid, options)), "");
    }
  }
  const auto plan =
      plan_grid_sample({Type::uint8, {1, 3, 1080, 1920}}, {Type::float32, {1, 112, 112, 2}}, {});
  ASSERT_TRUE(plan.has_value());
  EXPECT_TRUE(plan->describe().contains("patches"));
}

// The point lies 2^-25 before sample 0, which gives sample 1 a tiny weight.
TEST(GridSample, KeepsTheTinyCubicWeightsOfAPointJustBeforeTheEdge) {
  const Array x({Type::float32, {1, 1, 3}}, {1, std::numeric_limits<double>::quiet_NaN(), 3});
  const Array grid({Type::float32, {1, 1, 1}}, {-0.66666669F});
  EXPECT_EQ(discrepancy(grid_sample_call(x, grid, {.mode = Mode::cubic})), "");
}

TEST(AffineGrid, MatchesTheReference) {
  const auto draw = [](Dice& dice) {
    const int64_t budget = dice.one_in(50) ? kLarge : kSmall;
    return random_affine_grid(dice, dice.pick(kFloatTypes), budget);
  };
  EXPECT_EQ(sweep(300, draw), "");
}

TEST(AffineGrid, TurnsAPictureThroughGridSample) {
  const std::vector<float> quarter_turn{0, -1, 0, 1, 0, 0};
  const std::vector<uint8_t> picture{1, 2, 3, 4, 5, 6};
  const Result<Tensor> grid = affine_grid({quarter_turn, {1, 2, 3}}, {.size = {1, 1, 3, 2}});
  ASSERT_TRUE(grid) << grid.error().message;
  const Result<Tensor> turned = grid_sample({picture, {1, 1, 2, 3}}, *grid);
  ASSERT_TRUE(turned) << turned.error().message;
  EXPECT_EQ(Array(turned->view()).values(), (std::vector<double>{3, 6, 2, 5, 1, 4}));
}

}  // namespace
}  // namespace tensorwarp::test
