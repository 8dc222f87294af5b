// JavaScript's typed arrays, which wasm cannot address, as stores.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "stream/place.h"

namespace tensorwarp::bindings {

// Where JavaScript says that an operand is. It writes these straight into the heap.
struct Operand {
  const std::byte* address;  // Null for a plain array.
  size_t size;
  Spacing spacing;

  std::span<const std::byte> memory() const { return {address, address ? size : 0}; }
  // A plain array is the one at index `slot` of the current call's.
  Place place(int slot, Scratch& scratch) const;
};

}  // namespace tensorwarp::bindings
