// Reading JavaScript values, and giving results and refusals back.
#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/refusal.h"
#include "tensorwarp/image.h"

namespace tensorwarp::bindings {

using emscripten::val;

// A value as a message shows it.
std::string shown(const val& value);

// Each refuses a value of another type. `name` is for the message.
void read(const char* name, const val& value, bool& flag);
void read(const char* name, const val& value, double& number);
void read(const char* name, const val& value, int64_t& integer);
void read(const char* name, const val& value, Size& size);
void read(const char* name, const val& value, Rectangle& area);
void read(const char* name, const val& value, Placement& placement);
void read(const char* name, const val& value, Color& color);
size_t read_word(const char* name, const val& value, std::span<const char* const> allowed);
size_t list_length(const char* name, const val& value);

template <Named Enum>
void read(const char* name, const val& value, Enum& choice) {
  choice = static_cast<Enum>(read_word(name, value, names(choice)));
}

template <typename T>
void read(const char* name, const val& value, std::optional<T>& option) {
  read(name, value, option.emplace());
}

template <typename T>
void read(const char* name, const val& value, std::vector<T>& list) {
  list.resize(list_length(name, value));
  const std::string entry = sentence({"an entry of ", name});
  for (size_t i = 0; i < list.size(); ++i) read(entry.c_str(), value[i], list[i]);
}

// From any object with `type` and `dims`.
TensorSpec read_spec(const val& tensor);
val to_js(const TensorSpec& spec);

// An object of options, in which null and undefined mean unset.
class OptionReader {
 public:
  explicit OptionReader(val options);

  template <typename T>
  OptionReader& optional(const char* name, T& to) {
    if (const auto value = find(name)) read(name, *value, to);
    return *this;
  }

  template <typename T>
  OptionReader& required(const char* name, T& to) {
    if (!find(name)) missing_ = name;
    return optional(name, to);
  }

  // Refuses any option that was not asked for, and then any that was required and absent.
  void finish() const;

 private:
  std::optional<val> find(const char* name);

  val options_;
  std::vector<const char*> known_;
  const char* missing_ = nullptr;
};

// `{ code, message }`.
val to_js(const Error& error);

// What `body` returns, or its refusal. No exception crosses into JavaScript.
val answer(std::string_view name, const auto& body) {
  const Result<val> result = guarded(name, body);
  return result ? *result : to_js(result.error());
}

// The value, or else the error thrown again, less the operator's name that answer() adds.
template <typename T>
T unwrap(Result<T> result) {
  if (result) return *std::move(result);
  const auto& [code, message] = result.error();
  const size_t colon = message.find(": ");
  throw Error{code, colon == std::string::npos ? message : message.substr(colon + 2)};
}

}  // namespace tensorwarp::bindings
