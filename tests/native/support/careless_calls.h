// Calls whose shapes and options are drawn with no regard for the rules.
#pragma once

#include "native/support/call.h"
#include "native/support/dice.h"

namespace tensorwarp::test {

// Small numbers, so that the reference can tell which calls are valid and what they give.
Call careless_call(Dice& dice);

// A resize or its gradient, like any library's, with numbers up to the limits of their types.
// That is beyond the reference.
Call extreme_resize(Dice& dice);

}  // namespace tensorwarp::test
