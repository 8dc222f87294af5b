#pragma once

#include <cstddef>
#include <vector>

#include "core/memory.h"
#include "kernels/kernels.h"
#include "stream/stage.h"

namespace tensorwarp {

// A pass along an axis with long rows inside it: [planes][length][row] to [planes][windows][row].
// Each output row is made from a window of input rows, by a blend or a pick.
class WindowStage final : public Stage {
 public:
  struct Shape {
    size_t length;      // Input rows in a plane.
    size_t source_row;  // In bytes.
    size_t row;         // In bytes.
    size_t width;       // As the kernel counts it.
  };

  WindowStage(const char* kind, StagePtr source, Shape shape, BlendKernel* kernel,
              std::vector<BlendTable::Window> windows, Buffer weights = {}, Rescale rescale = {});

  void produce(Stream* streams, Range range, Place to) const override;

 private:
  struct Band {
    size_t outputs;
    size_t first_row;
    size_t end_row;
  };

  Band band_from(size_t first, size_t max_outputs) const;

  Shape shape_;
  BlendKernel* kernel_;
  std::vector<BlendTable::Window> windows_;
  Buffer weights_;
  BlendTable table_;
  size_t band_rows_;
};

}  // namespace tensorwarp
