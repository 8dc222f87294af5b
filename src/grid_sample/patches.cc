#include "grid_sample/patches.h"

#include <algorithm>

#include "core/shape.h"

namespace tensorwarp {

bool Patches::can_hold(Type stored, Type sampled, size_t piece_lanes, const Kernels& kernels) {
  return piece_lanes * size_of(stored) <= sizeof(uint64_t) && kernels.convert(stored, sampled);
}

Patches::Patches(const Shape& shape, const Kernels& kernels, Scratch& scratch)
    : shape_(shape),
      piece_bytes_(shape.piece_lanes * size_of(shape.stored)),
      gather_lanes_(kernels.block_outputs(piece_bytes_)),
      gather_(kernels.gather(piece_bytes_)),
      convert_(kernels.convert(shape.stored, shape.sampled)),
      masks_(scratch.take_for<int32_t>(2 * shape.points)),
      offsets_(scratch.take_for<uint32_t>(shape.points)),
      step_offsets_(scratch.take_for<uint32_t>(shape.step_offsets.size())),
      stored_(scratch.take(shape.planes * shape.points * piece_bytes_ + kSlack)) {
  const size_t steps = shape.step_offsets.size();
  const size_t piece = shape.piece_lanes * size_of(shape.sampled);
  sampled_ = scratch.take(shape.planes * steps * shape.points * piece);
  std::fill_n(std::fill_n(masks_, shape.points, -1), shape.points, 0);
  for (size_t i = 0; i < shape.points; ++i) offsets_[i] = static_cast<uint32_t>(i * piece);
  for (size_t step = 0; step < steps; ++step) {
    step_offsets_[step] = static_cast<uint32_t>(step * shape.points * piece);
  }
}

Rows Patches::take(Rows rows, const uint32_t* offsets, size_t points) {
  const size_t padded = round_up(points, kMaxLanes);
  const size_t steps = shape_.step_offsets.size();
  const size_t stored_pitch = shape_.points * piece_bytes_;
  const size_t pitch = steps * shape_.points * shape_.piece_lanes * size_of(shape_.sampled);
  for (size_t step = 0; step < steps; ++step) {
    const std::byte* from = rows.from + shape_.step_offsets[step];
    gather_({offsets, masks_, masks_ + shape_.points, 0}, {0, padded / gather_lanes_},
            {from, rows.from_pitch, stored_, stored_pitch, rows.count});
    for (size_t plane = 0; plane < rows.count; ++plane) {
      convert_(stored_ + plane * stored_pitch, padded * shape_.piece_lanes,
               sampled_ + plane * pitch + step_offsets_[step]);
    }
  }
  return {sampled_, pitch, rows.to, rows.to_pitch, rows.count};
}

}  // namespace tensorwarp
