#include "grid_sample/planes.h"

#include <algorithm>
#include <utility>

#include "core/shape.h"
#include "kernels/tables.h"

namespace tensorwarp {
namespace {

// Parts grow by whole steps, so that each copy is worth its call.
constexpr size_t kStepBytes = 8UZ << 10;
// Smaller planes arrive whole, a group in one piece.
constexpr size_t kLargePlaneBytes = 8 * kStepBytes;

bool is_in_memory(const Stage& x, std::span<const Place> inputs) {
  return x.input && inputs[*x.input].addressable();
}

}  // namespace

Planes::Planes(const Stage& x, Shape shape, std::span<const Place> inputs, Scratch& scratch)
    : plane_bytes_(shape.plane_bytes),
      copy_(plane_bytes_ < kLargePlaneBytes || is_in_memory(x, inputs)
                ? nullptr
                : scratch.take(uint64_t{shape.group} * plane_bytes_ + kSlack)),
      prefetches_(!copy_ && 2 * x.size > kCachedBytes),
      stream_(x,
              copy_ ? Demand{.skips = true}
                    : Demand{.reach = uint64_t{shape.group} * plane_bytes_,
                             .overreads = shape.overreads},
              inputs, scratch) {}

void Planes::aim(size_t first, size_t count, Range part, size_t points) {
  memory_ = copy_ ? copy_ : stream_.read({uint64_t{first} * plane_bytes_, count * plane_bytes_});
  const bool is_new = std::exchange(first_, first) != first;
  if (!wants_part()) return;

  size_t begin = static_cast<size_t>(part.begin) / kStepBytes * kStepBytes;
  size_t end = std::min(round_up(static_cast<size_t>(part.end()), kStepBytes), plane_bytes_);
  if (is_new) reached_ = {begin, 0};
  const auto old_begin = static_cast<size_t>(reached_.begin);
  const size_t old_end = old_begin + reached_.size;
  begin = std::min(begin, old_begin);
  end = std::max(end, old_end);
  fresh_ = {{{begin, old_begin - begin}, {old_end, end - old_end}}};
  // Fetching ahead pays only if there are a few points for each cache line.
  if (prefetches_ && (end - begin - reached_.size) / (kAlignment / 2) > points) fresh_ = {};
  reached_ = {begin, end - begin};
}

const std::byte* Planes::read(size_t first, size_t count) {
  for (const Range& fresh : fresh_) {
    for (size_t plane = first; plane < first + count && fresh.size > 0; ++plane) {
      const size_t at = (plane - first_) * plane_bytes_ + static_cast<size_t>(fresh.begin);
      if (copy_) {
        stream_.write({uint64_t{first_} * plane_bytes_ + at, fresh.size}, copy_ + at);
      } else {
        prefetch(memory_ + at, fresh.size);  // Hardware cannot foresee the order of a grid's reads.
      }
    }
  }
  return memory_ + (first - first_) * plane_bytes_;
}

}  // namespace tensorwarp
