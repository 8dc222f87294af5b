#include <gtest/gtest.h>

#include <initializer_list>
#include <limits>
#include <string>
#include <vector>

#include "native/support/careless_calls.h"
#include "native/support/random_calls.h"

namespace tensorwarp::test {
namespace {

using enum ErrorCode;

constexpr int64_t kHuge = std::numeric_limits<int64_t>::max();
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

TensorSpec floats(const Dims& dims) { return {Type::float32, dims}; }

// Empty if `result` is an error with this code, whose message has all of `words`.
template <typename T>
std::string unless_refused(const Result<T>& result, ErrorCode code,
                           std::initializer_list<const char*> words) {
  if (result) return "accepted";
  const std::string& message = result.error().message;
  if (result.error().code != code) return "another code: " + message;
  for (const char* word : words) {
    if (message.find(word) == std::string::npos) return word + (" is not in: " + message);
  }
  return "";
}

#define EXPECT_REFUSED(result, code, ...) EXPECT_EQ(unless_refused(result, code, {__VA_ARGS__}), "")

TEST(Errors, ComeExactlyWhenTheReferenceRefuses) { EXPECT_EQ(sweep(3000, careless_call), ""); }

TEST(Errors, TakeThePlaceOfAnyCrashOnExtremeOptions) {
  Dice dice(1);
  for (int repeat = 0; repeat < 3000; ++repeat) ASSERT_EQ(inconsistency(extreme_resize(dice)), "");
}

TEST(Errors, NameWhatIsWrongWithAResize) {
  const auto plan = [](const ResizeOptions& o) { return plan_resize(floats({4, 6}), o); };
  const auto crop = [&](const std::vector<double>& roi) {
    return plan({.sizes = {2, 2},
                 .roi = roi,
                 .coordinate_transformation_mode = CoordinateMode::tf_crop_and_resize});
  };
  EXPECT_REFUSED(plan({}), invalid_argument, "resize", "sizes", "scales");
  EXPECT_REFUSED(plan({.sizes = {2, 2}, .scales = {1, 1}}), invalid_argument, "sizes", "scales");
  EXPECT_REFUSED(plan({.sizes = {7}}), invalid_argument, "sizes", "2");
  EXPECT_REFUSED(plan({.sizes = {2, -7}}), invalid_argument, "sizes", "-7");
  EXPECT_REFUSED(plan({.scales = {1, -2.5}}), invalid_argument, "scales", "-2.5");
  EXPECT_REFUSED(plan({.scales = {1, kNaN}}), invalid_argument, "scales");
  EXPECT_REFUSED(plan({.scales = {1, kInfinity}}), invalid_argument, "scales");
  EXPECT_REFUSED(plan({.scales = {1, 1e-60}}), invalid_argument, "scales");
  EXPECT_REFUSED(plan({.sizes = {2}, .axes = {5}}), invalid_argument, "ax", "5");
  EXPECT_REFUSED(plan({.sizes = {2, 2}, .axes = {1, -1}}), invalid_argument, "axes", "-1");
  EXPECT_REFUSED(plan({.sizes = {2, 2}, .antialias = true}), invalid_argument, "antialias");
  EXPECT_REFUSED(plan({.sizes = {2, 2}, .mode = Mode::box}), invalid_argument, "box", "cubic");
  EXPECT_REFUSED(crop({0, 1}), invalid_argument, "roi", "4");
  EXPECT_REFUSED(crop({0, 0, 1, kNaN}), invalid_argument, "roi");
  EXPECT_REFUSED(plan_resize(floats({0}), {.sizes = {3}}), invalid_argument, "3");
  EXPECT_REFUSED(plan_resize({Type::boolean, {4}}, {.sizes = {3}, .mode = Mode::linear}),
                 invalid_argument, "bool", "nearest");
}

TEST(Errors, NameWhatIsWrongWithAGradient) {
  const ResizeOptions doubled{.scales = {2}};
  EXPECT_REFUSED(plan_resize_grad(floats({7}), {4}, doubled), invalid_argument, "dy", "7", "8");
  EXPECT_REFUSED(plan_resize_grad(floats({8}), {-4}, doubled), invalid_argument, "-4");
  EXPECT_REFUSED(plan_resize_grad({Type::uint8, {8}}, {4}, doubled), invalid_argument, "uint8");
}

TEST(Errors, NameWhatIsWrongWithAGrid) {
  const TensorSpec x = floats({2, 3, 4, 5});
  const TensorSpec grid = floats({2, 6, 7, 2});
  EXPECT_REFUSED(plan_grid_sample(x, floats({2, 6, 7, 3})), invalid_argument, "grid", "6, 7, 3");
  EXPECT_REFUSED(plan_grid_sample(x, floats({1, 6, 7, 2})), invalid_argument, "grid", "1, 6, 7");
  EXPECT_REFUSED(plan_grid_sample(x, floats({2, 6, 2})), invalid_argument, "grid", "2, 6, 2");
  EXPECT_REFUSED(plan_grid_sample(floats({2, 3}), floats({2, 0})), invalid_argument, "2, 3");
  EXPECT_REFUSED(plan_grid_sample(floats({2, 3, 0, 5}), grid), invalid_argument, "3, 0, 5");
  EXPECT_REFUSED(plan_grid_sample(x, {Type::int32, grid.dims}), invalid_argument, "grid", "int32");
  EXPECT_REFUSED(plan_grid_sample(x, grid, {.mode = Mode::area}), invalid_argument, "area");
  EXPECT_REFUSED(plan_grid_sample({Type::boolean, x.dims}, grid), invalid_argument, "bool");

  const TensorSpec theta = floats({1, 2, 3});
  EXPECT_REFUSED(plan_affine_grid(theta, {{1, 3, 8}}), invalid_argument, "size", "1, 3, 8");
  EXPECT_REFUSED(plan_affine_grid(theta, {{2, 3, 8, 8}}), invalid_argument, "theta", "1, 2, 3");
  EXPECT_REFUSED(plan_affine_grid(theta, {{1, 3, -8, 8}}), invalid_argument, "-8");
}

TEST(Errors, NameWhatIsWrongWithACopy) {
  const TensorSpec x = floats({2, 3});
  const auto join = [&](const TensorSpec& other, int64_t axis) {
    return plan_concat(std::vector{x, other}, {axis});
  };
  EXPECT_REFUSED(plan_nearest_upsample(x, {{2, 0}}), invalid_argument, "scales", "0");
  EXPECT_REFUSED(plan_nearest_upsample(x, {{7}}), invalid_argument, "scales", "2");
  EXPECT_REFUSED(plan_tile(x, {{1, -7}}), invalid_argument, "tile", "repeats", "-7");
  EXPECT_REFUSED(plan_tile(x, {{1, 1, 1}}), invalid_argument, "repeats", "2");
  EXPECT_REFUSED(plan_concat({}, {}), invalid_argument, "concat");
  EXPECT_REFUSED(join(x, -7), invalid_argument, "axis", "-7");
  EXPECT_REFUSED(join(floats({0, 2}), 1), invalid_argument, "0, 2");
  EXPECT_REFUSED(join(floats({0}), 0), invalid_argument, "[0]");
  EXPECT_REFUSED(join({Type::int32, x.dims}, 0), invalid_argument, "int32", "float32");
}

TEST(Errors, StopShapesThatNoTensorCanHave) {
  const TensorSpec x = floats({3, 3});
  EXPECT_REFUSED(Tensor::zeros(floats({2, -7})), invalid_argument, "-7");
  EXPECT_REFUSED(Tensor::zeros(floats(Dims(9, 1))), too_large, "9", "8");
  EXPECT_REFUSED(Tensor::zeros(floats(Dims(4, 1 << 16))), too_large, "65536");
  EXPECT_REFUSED(plan_resize(x, {.sizes = {kHuge, kHuge}}), too_large, "resize");
  EXPECT_REFUSED(plan_resize(x, {.sizes = {1 << 30, 1 << 30}}), too_large, "resize");
  EXPECT_REFUSED(plan_resize(x, {.scales = {1, 3e38}}), too_large, "resize");
  EXPECT_REFUSED(plan_resize_grad(x, {kHuge, 2}, {.sizes = {3, 3}}), too_large, "resize");
  EXPECT_REFUSED(plan_tile(x, {{kHuge, 1}}), too_large, "tile");
  EXPECT_REFUSED(plan_nearest_upsample(x, {{1LL << 32, 1LL << 32}}), too_large, "nearest");
  EXPECT_REFUSED(plan_affine_grid(floats({1, 2, 3}), {{1, 1, kHuge, 2}}), too_large, "affine");
  EXPECT_REFUSED(plan_concat(std::vector(2, floats({0, kHuge})), {1}), too_large, "concat");
  EXPECT_REFUSED(plan_grid_sample(floats({1, 1 << 28, 1}), floats({1, 1 << 28, 1})), too_large,
                 "grid");
}

TEST(Errors, LeaveTheOutputAlone) {
  const Plan plan = plan_tile(floats({2, 2}), {{1, 2}}).value();
  std::vector<float> x(4, 1);
  std::vector<float> y(8, 5);
  const std::vector<int32_t> integers(4);
  const MutableTensorView out(y, {2, 4});
  const auto bytes = std::as_bytes(std::span(integers));

  EXPECT_REFUSED(plan.run({}, out), invalid_argument, "tile", "1");
  EXPECT_REFUSED(plan.run({{x, {2, 2}}, {x, {2, 2}}}, out), invalid_argument, "1", "2");
  EXPECT_REFUSED(plan.run({{x, {4, 1}}}, out), invalid_argument, "4, 1", "2, 2");
  EXPECT_REFUSED(plan.run({{integers, {2, 2}}}, out), invalid_argument, "int32", "float32");
  EXPECT_REFUSED(plan.run({{floats({2, 2}), bytes.first(12)}}, out), invalid_argument, "tile");
  EXPECT_REFUSED(plan.run({{floats({2, 2}), bytes, {8, 12}}}, out), invalid_argument, "tile");
  EXPECT_REFUSED(plan.run({{floats({2, 2}), bytes, {0, 8}}}, out), invalid_argument, "tile");
  EXPECT_REFUSED(plan.run({{x, {2, 2}}}, {y, {4, 2}}), invalid_argument, "out", "4, 2", "2, 4");
  EXPECT_REFUSED(plan.run({{x, {2, 2}}}, {std::span(y).first(7), {2, 4}}), invalid_argument, "out");
  EXPECT_REFUSED(plan.run({{std::span(y).last(4), {2, 2}}}, out), invalid_argument, "overlap");
  EXPECT_EQ(y, std::vector<float>(8, 5));

  EXPECT_TRUE(plan.run({{x, {2, 2}}}, out));
  EXPECT_EQ(y, std::vector<float>(8, 1));
}

TEST(Errors, LeaveTheTargetAlone) {
  const std::string before(target());
  EXPECT_FALSE(set_target("MMX"));
  EXPECT_EQ(target(), before);
}

}  // namespace
}  // namespace tensorwarp::test
