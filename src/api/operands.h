#pragma once

#include <span>
#include <string_view>

#include "stream/place.h"
#include "tensorwarp/tensor.h"

namespace tensorwarp {

// Refuses a view whose memory does not fit its spec. `what` names it in the message.
void check_view(std::string_view what, const TensorSpec& spec, std::span<const std::byte> bytes,
                Spacing spacing);

// Refuses an output that shares memory with an input.
void require_apart(std::span<const std::byte> input, std::span<const std::byte> out);

// The private side of Tensor, for callers whose data may be behind a Store. These throw.
class Growth {
 public:
  static Tensor make(TensorSpec spec, Dims room);
  static void reserve(Tensor& tensor, int64_t axis, int64_t capacity);
  static void append(Tensor& tensor, const TensorSpec& x, Place from, int64_t axis,
                     Scratch& scratch);

 private:
  static Tensor moved(const Tensor& tensor, size_t axis, int64_t capacity, Scratch& scratch);
  static void measure(Tensor& tensor);
};

}  // namespace tensorwarp
