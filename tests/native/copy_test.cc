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

}  // namespace
}  // namespace tensorwarp::test
