// A libFuzzer target: the bytes choose an operator, its shapes, its options and odd grid values.
#include <cstdlib>
#include <iostream>
#include <string>
#include <tuple>

#include "native/support/careless_calls.h"
#include "native/support/random_calls.h"

namespace tensorwarp::test {
namespace {

std::string problem_with(std::span<const uint8_t> script) {
  Dice dice(script);
  // A target that this processor lacks is refused, which leaves the one before.
  std::ignore = set_target(dice.pick({"SSE4", "AVX2", "AVX-512"}));
  if (dice.one_in(8)) return inconsistency(extreme_resize(dice));
  if (dice.one_in(8)) return discrepancy(careless_call(dice));
  return discrepancy(random_call(dice, dice.pick<int64_t>({200, 200, kSmall / 4, kSmall})));
}

}  // namespace
}  // namespace tensorwarp::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  const std::string problem = tensorwarp::test::problem_with({bytes, size});
  if (problem.empty()) return 0;
  std::cerr << tensorwarp::target() << ": " << problem << '\n';
  std::abort();
}
