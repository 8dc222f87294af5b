#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "native/support/random_calls.h"

namespace tensorwarp::test {
namespace {

std::string sweep_every_type(Call (*draw)(Dice&, Type, int64_t)) {
  return sweep(600, [&](Dice& dice) { return draw(dice, dice.up_to(Type::boolean), kSmall); }) +
         sweep(20, [&](Dice& dice) { return draw(dice, dice.up_to(Type::boolean), kLarge); });
}

TEST(NearestUpsample, MatchesTheReference) {
  EXPECT_EQ(sweep_every_type(random_nearest_upsample), "");
}

TEST(Tile, MatchesTheReference) { EXPECT_EQ(sweep_every_type(random_tile), ""); }

TEST(Concat, MatchesTheReference) { EXPECT_EQ(sweep_every_type(random_concat), ""); }

TEST(Copies, HandleShortRunsAtEveryCountAroundTheVectorSizes) {
  Dice dice(1);
  for (const Type type : {Type::uint8, Type::float16, Type::float32, Type::int64}) {
    for (const int64_t run : {1, 2, 3, 4, 5}) {
      for (const int64_t runs : kWidths) {
        const Array x = random_bits(dice, {type, {runs, run}});
        for (const int64_t times : {2, 3, 4}) {
          const std::vector<Array> parts{x, random_bits(dice, {type, {runs, times - 1}})};
          ASSERT_EQ(discrepancy(nearest_upsample_call(x, {{times, 1}})), "");
          ASSERT_EQ(discrepancy(tile_call(x, {{runs % 2 + 1, times}})), "");
          ASSERT_EQ(discrepancy(concat_call(parts, {1})), "");
        }
      }
    }
  }
}

bool uses(const Call& call, const char* stage) {
  return call.plan().value().describe().find(stage) != std::string::npos;
}

TEST(Copies, DoubleAndInterleaveAtEveryWidthAroundTheVectorSizes) {
  Dice dice(2);
  for (const Type type : {Type::uint8, Type::float16, Type::float32}) {
    for (const int64_t width : kWidths) {
      for (const int64_t count : {2, 3, 4}) {
        const Call doubling =
            nearest_upsample_call(random_bits(dice, {type, {3, width}}), {{count, 2}});
        ASSERT_EQ(uses(doubling, "double"), static_cast<size_t>(width) * size_of(type) >= 16);
        ASSERT_EQ(discrepancy(doubling), "");

        std::vector<Array> planes;
        while (std::ssize(planes) < count) planes.push_back(random_bits(dice, {type, {width, 1}}));
        const Call interleaving = concat_call(planes, {1});
        ASSERT_TRUE(uses(interleaving, "interleave"));
        ASSERT_EQ(discrepancy(interleaving), "");
      }
    }
  }
}

}  // namespace
}  // namespace tensorwarp::test
