// What an operator may return: the exact result, and how far from it an element may lie.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "reference/array.h"

namespace tensorwarp::reference {

// An element is right if some number within `slack` of `exact` converts to it.
struct Estimate {
  double exact = 0;
  double slack = 0;
  bool or_nan = false;  // NaN is right too.
};

struct Estimates {
  TensorSpec spec;
  std::vector<Estimate> elements;
};

// An operator that only moves elements must give the same bits.
using Answer = std::variant<Array, Estimates>;

// The slack of an interpolation between elements of `x`.
double slack_for(const Array& x);

// Describes the first thing wrong with `actual`. Empty if nothing is.
std::string mismatch(const Array& actual, const Answer& answer);

}  // namespace tensorwarp::reference
