#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "reference/array.h"

namespace tensorwarp::test {

enum class Placement {
  at_end,    // The last element touches the fence.
  at_start,  // The first one does.
  spaced,    // At the end, with spare capacity along one axis.
};

// A tensor between two pages that fault when touched. That catches what AddressSanitizer does not
// see: gathers, masked loads and every access under an emulator. WebAssembly cannot protect pages,
// so only stray writes show there.
class Fenced {
 public:
  Fenced(const TensorSpec& spec, Placement placement);
  Fenced(const Fenced&) = delete;
  Fenced& operator=(const Fenced&) = delete;
  ~Fenced();

  const MutableTensorView& view() const { return view_; }
  void assign(const reference::Array& array) const;
  // Whether the elements are those of `array`, and no byte around or between them was written.
  bool holds(const reference::Array& array) const;

 private:
  std::vector<std::byte> image_of(const reference::Array& array) const;

  std::span<std::byte> mapping_;
  std::span<std::byte> inside_;
  MutableTensorView view_;
};

}  // namespace tensorwarp::test
