#include "core/refusal.h"

#include <array>
#include <cmath>
#include <cstdio>

namespace tensorwarp {

std::string text(int64_t value) { return std::to_string(value); }

std::string text(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
  std::array<char, 32> digits{};
  return {digits.data(),
          static_cast<size_t>(std::snprintf(digits.data(), digits.size(), "%.15g", value))};
}

std::string text(const TensorSpec& spec) { return sentence({name_of(spec.type), " ", spec.dims}); }

std::string enclosed(char open, std::string_view words, char close) {
  return std::string(1, open).append(words).append(1, close);
}

std::string sentence(std::initializer_list<Phrase> phrases) {
  std::string all;
  for (const Phrase& phrase : phrases) all += phrase();
  return all;
}

Error out_of_memory(std::string_view name) {
  try {
    return {ErrorCode::out_of_memory, sentence({name, ": out of memory"})};
  } catch (const std::bad_alloc&) {
    return {ErrorCode::out_of_memory, "no memory"};  // Short enough to need no allocation.
  }
}

void refuse(ErrorCode code, std::initializer_list<Phrase> phrases) {
  throw Error{code, sentence(phrases)};
}

}  // namespace tensorwarp
