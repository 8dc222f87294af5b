#include "stream/stream.h"

#include <algorithm>
#include <cstring>

#include "kernels/tables.h"

namespace tensorwarp {

Stream::Stream(const Stage& stage, Demand demand, std::span<const Place> inputs, Scratch& scratch)
    : stage_(stage), sources_(scratch.take_for<Stream>(stage.sources.size())) {
  for (size_t i = 0; i < stage.sources.size(); ++i) {
    Demand inherited = stage.sources[i].demand;
    inherited.skips |= demand.skips;
    new (sources_ + i) Stream(*stage.sources[i].stage, inherited, inputs, scratch);
  }

  if (stage.input) input_ = inputs[*stage.input];
  const bool direct = stage.input && input_.addressable();
  if (direct) {
    if (demand.jumps && stage.size > kCachedBytes && demand.reach <= kCachedBytes / 8)
      fetched_end_ = 0;
    // A kernel that overreads gets the last bytes of a caller's buffer from the window.
    direct_end_ = stage.size - (demand.overreads ? std::min<uint64_t>(kSlack, stage.size) : 0);
    if (!demand.overreads) return;
  }
  if (demand.reach == 0) return;

  read_ahead_ = demand.skips || direct ? 0 : stage.batch;
  uint64_t capacity = demand.reach + stage.batch + 2 * uint64_t{stage.grain};
  // Room to slide, so that the overlap is seldom moved back to the front.
  if (demand.overlaps && !direct) {
    capacity += std::max(demand.reach / 2, std::min<uint64_t>(3 * demand.reach, 16 * kBandBytes));
  }
  capacity = std::min(capacity, stage.size);
  window_ = scratch.take(capacity + kWord + kSlack);
  capacity_ = static_cast<size_t>(capacity);
}

// From main memory, one sweep in order is quicker than the kernel's own reads.
void Stream::fetch(Range range) {
  const uint64_t begin = std::max(fetched_end_, range.begin);
  fetched_end_ = range.end();
  prefetch(input_.address() + begin, static_cast<size_t>(fetched_end_ - begin));
}

const std::byte* Stream::read_through_window(Range range) {
  const bool continues = range.begin >= held_.begin && range.begin <= held_.end();
  if (!continues || range.end() > held_.end()) {
    const size_t grain = stage_.grain;
    const uint64_t begin = range.begin - range.begin % grain;
    if (!continues) held_ = {begin, 0};
    const uint64_t wanted = std::max(range.end(), held_.end() + read_ahead_);
    const uint64_t end = std::min((wanted + grain - 1) / grain * grain, stage_.size);
    const auto fresh = static_cast<size_t>(end - held_.end());
    const auto kept = static_cast<size_t>(held_.end() - begin);
    // Starting again at the front also keeps the window in cache, which is worth a small move.
    if (held_.size + fresh > capacity_ || kept <= fresh / 8) {
      const std::byte* old = front() + (held_.size - kept);
      held_ = {begin, kept};
      if (kept > 0) std::memmove(front(), old, kept);
    }
    produce({held_.end(), fresh}, front() + held_.size);
    held_.size += fresh;
  }
  return front() + (range.begin - held_.begin);
}

void Stream::write(Range range, Place to) {
  const size_t grain = stage_.grain;
  const bool straight = stage_.forwards || to.addressable();
  for (size_t done = 0; done < range.size;) {
    Range piece = {range.begin + done, range.size - done};
    const auto within = static_cast<size_t>(piece.begin % grain);
    if (straight && within == 0 && piece.size >= grain) {
      piece.size -= piece.size % grain;
      produce(piece, to + done);
    } else {
      const size_t strip = straight ? grain : std::max(kBandBytes, stage_.batch) / grain * grain;
      piece.size = std::min(piece.size, std::max(strip, grain) - within);
      transfer(read(piece), piece.size, to + done);
    }
    done += piece.size;
  }
}

void Stream::produce(Range range, Place to) {
  if (stage_.input) {
    transfer(input_ + static_cast<size_t>(range.begin), range.size, to);
  } else {
    stage_.produce(sources_, range, to);
  }
}

}  // namespace tensorwarp
