#pragma once

#include <expected>
#include <string>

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

template <typename T>
using Result = std::expected<T, Error>;

// The result of a call that has no value to give.
using Status = Result<void>;

}  // namespace tensorwarp
