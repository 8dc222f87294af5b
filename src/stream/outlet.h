#pragma once

#include <array>
#include <cstddef>

#include "core/memory.h"
#include "kernels/kernels.h"
#include "stream/place.h"

namespace tensorwarp {

// The output of an operation that writes several planes at a time, and so is not one stream.
// Kernels write to the tensor itself if they can, and otherwise to a strip that is then converted
// and copied. Adjacent claims share a copy.
class Outlet {
 public:
  struct Claim {
    std::byte* memory;
    size_t pitch;  // In bytes.
  };

  // Kernels write elements of type `written`, at most `capacity` of them for each claim.
  Outlet(Place to, Type written, Type stored, size_t capacity, const Kernels& kernels,
         Scratch& scratch);

  // Where to write `rows` rows of `width` elements, which belong `pitch` elements apart from
  // element `first` on. Write them before the next call.
  Claim claim(size_t first, size_t width, size_t pitch, size_t rows);
  // Needed after the last claim.
  void flush();

 private:
  struct Pending {
    size_t first = 0;
    size_t width = 0;
    size_t pitch = 0;
    size_t rows = 0;
  };

  Place to_;
  size_t written_bytes_;
  size_t stored_bytes_;
  size_t capacity_;
  std::array<ConvertKernel*, 2> conversions_ = {};
  std::array<std::byte*, 2> strips_ = {};
  Pending pending_;
};

}  // namespace tensorwarp
