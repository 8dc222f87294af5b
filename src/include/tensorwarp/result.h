#pragma once

#include <string>
#include <utility>
#include <variant>

namespace tensorwarp {

enum class ErrorCode {
  invalid_argument,
  unsupported,  // Meaningful, but not something that this library computes.
  too_large,
  out_of_memory,
};

// Why a call was refused. The message names the operator, the argument, its value and what is
// allowed. A refused call has written nothing.
struct Error {
  ErrorCode code;
  std::string message;
};

// A value or an Error. Test it before reading either.
template <typename T>
class [[nodiscard]] Result {
 public:
  Result(T value) : state_(std::move(value)) {}
  Result(Error error) : state_(std::move(error)) {}

  explicit operator bool() const { return std::holds_alternative<T>(state_); }
  const Error& error() const { return std::get<Error>(state_); }

  T& operator*() & { return std::get<T>(state_); }
  const T& operator*() const& { return std::get<T>(state_); }
  T operator*() && { return std::get<T>(std::move(state_)); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }

 private:
  std::variant<T, Error> state_;
};

// The result of a call that has no value to give.
using Status = Result<std::monostate>;

}  // namespace tensorwarp
