#include "reference/answer.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace tensorwarp::reference {
namespace {

bool fits(Type type, double actual, const Estimate& estimate) {
  if (std::abs(actual - estimate.exact) <= estimate.slack) return true;
  const bool converts_from_nan = is_floating(type) ? std::isnan(actual) : actual == 0;
  if (std::isnan(estimate.exact)) return converts_from_nan;
  if (estimate.or_nan && converts_from_nan) return true;
  return convert(type, estimate.exact - estimate.slack) <= actual &&
         actual <= convert(type, estimate.exact + estimate.slack);
}

std::string wrong_element(const Array& actual, size_t index, const Estimate& estimate) {
  std::ostringstream text;
  text << std::setprecision(17) << "element " << index << " is " << actual.get(index) << ", not "
       << estimate.exact << " within " << estimate.slack;
  return text.str();
}

std::string wrong_elements(const Array& actual, const Array& expected) {
  if (actual == expected) return "";
  const auto at = std::mismatch(actual.bytes.begin(), actual.bytes.end(), expected.bytes.begin());
  const auto index =
      static_cast<size_t>(at.first - actual.bytes.begin()) / size_of(actual.spec.type);
  return wrong_element(actual, index, {expected.get(index)});
}

std::string wrong_elements(const Array& actual, const Estimates& expected) {
  for (size_t i = 0; i < expected.elements.size(); ++i) {
    const Estimate& estimate = expected.elements[i];
    if (!fits(actual.spec.type, actual.get(i), estimate)) return wrong_element(actual, i, estimate);
  }
  return "";
}

}  // namespace

double slack_for(const Array& x) {
  const size_t width = size_of(x.spec.type);
  if (width == 1) return 0.1;  // With rounding, 0.6 in all.
  const bool single = width == 2 || x.spec.type == Type::float32;
  return (single ? 1e-5 : 1e-12) * x.largest_finite_magnitude();
}

std::string mismatch(const Array& actual, const Answer& answer) {
  const auto compare = [&](const auto& expected) -> std::string {
    if (actual.spec != expected.spec) return "the type or shape is wrong";
    return wrong_elements(actual, expected);
  };
  return std::visit(compare, answer);
}

}  // namespace tensorwarp::reference
