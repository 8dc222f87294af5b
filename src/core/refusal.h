// Inside the library a refusal is a thrown Error. guarded() turns it into a value at the edge.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <new>
#include <ranges>
#include <stdexcept>
#include <string>
#include <string_view>

#include "core/names.h"
#include "tensorwarp/result.h"
#include "tensorwarp/tensor.h"

namespace tensorwarp {

std::string text(int64_t value);
std::string text(double value);
std::string text(const TensorSpec& spec);
inline std::string text(std::string_view words) { return std::string(words); }
std::string text(std::integral auto value) { return text(static_cast<int64_t>(value)); }
std::string enclosed(char open, std::string_view words, char close);
std::string text(Named auto value) { return enclosed('\'', name_of(value), '\''); }

template <std::ranges::range List>
  requires(!std::convertible_to<List, std::string_view>)
std::string text(const List& list) {
  std::string items;
  for (const auto& item : list) items.append(items.empty() ? "" : ", ").append(text(item));
  return enclosed('[', items, ']');
}

// One part of a message, which becomes text only if the message is needed.
class Phrase {
 public:
  template <typename T>
  Phrase(const T& value)
      : value_(&value), print_([](const void* p) { return text(*static_cast<const T*>(p)); }) {}
  Phrase(const char* words)
      : value_(words), print_([](const void* p) { return text(static_cast<const char*>(p)); }) {}

  std::string operator()() const { return print_(value_); }

 private:
  const void* value_;
  std::string (*print_)(const void*);
};

std::string sentence(std::initializer_list<Phrase> phrases);

[[noreturn]] void refuse(ErrorCode code, std::initializer_list<Phrase> phrases);

Error out_of_memory(std::string_view name);

// require(n > 0, "n is ", n, "; it must be above 0");
void require(bool condition, const auto&... phrases) {
  if (!condition) refuse(ErrorCode::invalid_argument, {phrases...});
}

// A cast can give an enum any value.
void require_known(const char* option, Named auto value) {
  const auto number = static_cast<size_t>(value);
  require(number < names(value).size(), option, " is ", number, ", which is not an enumerator");
}

// Runs `body`, and puts `name` in front of the message if it refuses.
template <typename Body>
auto guarded(std::string_view name, const Body& body) -> Result<decltype(body())> {
  try {
    // Unlike a constructor, this also takes a body that returns nothing.
    return Status().transform(body);
  } catch (const Error& error) {
    return std::unexpected(Error{error.code, sentence({name, ": ", error.message})});
  } catch (const std::bad_alloc&) {
    return std::unexpected(out_of_memory(name));
  } catch (const std::length_error&) {
    return std::unexpected(out_of_memory(name));
  }
}

}  // namespace tensorwarp
