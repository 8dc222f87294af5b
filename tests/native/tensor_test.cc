#include <gtest/gtest.h>

#include <limits>
#include <vector>

#include "native/support/random_calls.h"
#include "reference/reference.h"

namespace tensorwarp::test {
namespace {

Tensor tensor_of(const Array& x) { return concat(std::vector{x.view()}, {}).value(); }

Array joined(const Array& a, const Array& b, int64_t axis) {
  return std::get<Array>(reference::concat({a, b}, {axis}).value());
}

const std::byte* address_of(const Tensor& tensor) { return tensor.view().bytes.data(); }

TEST(Tensor, StartsAsZeros) {
  const TensorSpec spec{Type::int16, {3, 5}};
  const Result<Tensor> tensor = Tensor::zeros(spec);
  ASSERT_TRUE(tensor);
  EXPECT_EQ(reference::mismatch(Array(tensor->view()), Array(spec)), "");
  EXPECT_EQ(tensor->values<int16_t>().size(), 15U);
  EXPECT_TRUE(tensor->values<float>().empty());
  EXPECT_EQ(tensor->capacity(-1), 5);
}

TEST(Tensor, EqualsRepeatedConcatAfterAnyAppendsAndReserves) {
  Dice dice(1);
  for (int repeat = 0; repeat < 200; ++repeat) {
    const Type type = dice.up_to(Type::boolean);
    Dims dims = random_dims(dice, random_rank(dice, 1), 30);
    size_t axis = dice.index(dims.size());
    if (dice.one_in(3)) dims[axis] = 0;
    Array expected = random_bits(dice, {type, dims});
    Tensor tensor = tensor_of(expected);

    for (int step = 0; step < 8; ++step) {
      if (dice.one_in(4)) axis = dice.index(dims.size());
      const int64_t named = static_cast<int64_t>(axis) - (dice.one_in(2) ? std::ssize(dims) : 0);
      dims = expected.spec.dims;
      if (dice.one_in(4)) {
        const int64_t capacity = dims[axis] + dice.between(0, 9);
        ASSERT_TRUE(tensor.reserve(named, capacity));
        EXPECT_GE(tensor.capacity(named), capacity);
      } else {
        dims[axis] = dice.between(0, 3);
        const Array part = random_bits(dice, {type, dims});
        ASSERT_TRUE(tensor.append(part.view(), named));
        expected = joined(expected, part, named);
      }
      ASSERT_EQ(reference::mismatch(Array(tensor.view()), expected), "") << "repeat " << repeat;
    }
  }
}

TEST(Tensor, StaysInPlaceWithinItsCapacity) {
  Dice dice(2);
  Tensor cache = Tensor::zeros({Type::float32, {1, 12, 1, 64}}).value();
  const Array step = noise(dice, cache.spec());
  ASSERT_TRUE(cache.reserve(2, 100));
  const std::byte* address = address_of(cache);
  for (int length = 1; length < 100; ++length) {
    EXPECT_TRUE(cache.values<float>().empty()) << "values() must not show spare capacity";
    ASSERT_TRUE(cache.append(step.view(), 2));
    ASSERT_TRUE(address_of(cache) == address);
  }
  EXPECT_EQ(cache.values<float>().size(), 12U * 100 * 64);
}

TEST(Tensor, GrowsGeometrically) {
  Tensor cache = Tensor::zeros({Type::float32, {1, 12, 0, 64}}).value();
  const Array step({Type::float32, {1, 12, 1, 64}});
  int moves = 0;
  for (int length = 0; length < 2048; ++length) {
    moves += cache.capacity(2) == length;
    ASSERT_TRUE(cache.append(step.view(), 2));
  }
  EXPECT_EQ(cache.spec().dims, (Dims{1, 12, 2048, 64}));
  EXPECT_LE(moves, 12);
}

TEST(Tensor, AppendsItself) {
  Dice dice(3);
  for (const int64_t capacity : {3, 20}) {
    const Array x = noise(dice, {Type::uint8, {4, 3, 5}});
    Tensor tensor = tensor_of(x);
    ASSERT_TRUE(tensor.reserve(1, capacity));
    ASSERT_TRUE(tensor.append(tensor, 1));
    EXPECT_EQ(reference::mismatch(Array(tensor.view()), joined(x, x, 1)), "");
  }
}

TEST(Tensor, IsUnchangedByAFailedAppendOrReserve) {
  Dice dice(4);
  const Array x = noise(dice, {Type::float32, {2, 3}});
  Tensor tensor = tensor_of(x);
  ASSERT_TRUE(tensor.reserve(1, 8));
  const std::vector<float> too_few(5);

  EXPECT_FALSE(tensor.append(Array({Type::int32, {2, 1}}).view(), 1));
  EXPECT_FALSE(tensor.append(Array({Type::float32, {3, 1}}).view(), 1));
  EXPECT_FALSE(tensor.append(Array({Type::float32, {2}}).view(), 1));
  EXPECT_FALSE(tensor.append({too_few, {2, 3}}, 1));
  EXPECT_FALSE(tensor.append(x.view(), 2));
  EXPECT_FALSE(tensor.reserve(-3, 8));
  EXPECT_FALSE(tensor.reserve(1, -1));
  EXPECT_FALSE(tensor.reserve(0, std::numeric_limits<int64_t>::max()));

  EXPECT_EQ(reference::mismatch(Array(tensor.view()), x), "");
  EXPECT_EQ(tensor.capacity(1), 8);
}

TEST(Tensor, ServesAsInputAndOutputWithSpareCapacity) {
  Dice dice(5);
  const auto with_room = [&](Tensor tensor) {
    const Dims dims = tensor.spec().dims;
    const size_t axis = dice.index(dims.size());
    EXPECT_TRUE(tensor.reserve(static_cast<int64_t>(axis), dims[axis] + 2));
    return tensor;
  };
  for (int repeat = 0; repeat < 200; ++repeat) {
    const Call call = random_call(dice, kSmall);
    const Tensor expected = *call.run();
    if (expected.spec().dims.empty()) continue;

    std::vector<Tensor> inputs;
    for (const Array& x : call.inputs) inputs.push_back(with_room(tensor_of(x)));
    Tensor out = with_room(Tensor::zeros(expected.spec()).value());
    const std::vector<TensorView> views(inputs.begin(), inputs.end());
    ASSERT_TRUE(call.plan().value().run(views, out.mutable_view())) << call.text;
    ASSERT_EQ(reference::mismatch(Array(out.view()), Array(expected.view())), "") << call.text;
  }
}

}  // namespace
}  // namespace tensorwarp::test
