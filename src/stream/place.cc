#include "stream/place.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "kernels/kernels.h"

namespace tensorwarp {
namespace {

class SpacedStore final : public Store {
 public:
  SpacedStore(std::byte* memory, Spacing spacing) : memory_(memory), spacing_(spacing) {}

  void read(size_t offset, size_t size, std::byte* to) override {
    for_runs(offset, size, [&](std::byte* spaced, size_t done, size_t run, size_t count) {
      kernels().repeat({spaced, spacing_.pitch, to + done, run, count}, run, 1);
    });
  }

  void write(size_t offset, size_t size, const std::byte* from) override {
    for_runs(offset, size, [&](std::byte* spaced, size_t done, size_t run, size_t count) {
      kernels().repeat({from + done, run, spaced, spacing_.pitch, count}, run, 1);
    });
  }

 private:
  // Splits a range into the end of a run, whole runs and the start of one.
  void for_runs(size_t offset, size_t size, const auto& copy) const {
    for (size_t done = 0; done < size;) {
      const size_t within = (offset + done) % spacing_.run;
      const size_t run = std::min(spacing_.run - within, size - done);
      const size_t count = run == spacing_.run ? (size - done) / run : 1;
      copy(memory_ + (offset + done) / spacing_.run * spacing_.pitch + within, done, run, count);
      done += run * count;
    }
  }

  std::byte* memory_;
  Spacing spacing_;
};

}  // namespace

Place::Place(const std::byte* memory, Spacing spacing, Scratch& scratch) : Place(memory) {
  if (!spacing.packed()) store_ = scratch.make<SpacedStore>(memory_, spacing);
}

void transfer(Place from, size_t size, Place to) {
  if (size == 0) return;
  if (from.addressable() && to.addressable()) {
    std::memcpy(to.address(), from.address(), size);
  } else if (from.addressable()) {
    to.store_->write(to.offset_, size, from.address());
  } else if (to.addressable()) {
    from.store_->read(from.offset_, size, to.address());
  } else if (!from.store_->send(from.offset_, size, *to.store_, to.offset_)) {
    alignas(kAlignment) std::array<std::byte, 16384> strip;
    for (size_t done = 0; done < size; done += strip.size()) {
      const size_t piece = std::min(strip.size(), size - done);
      from.store_->read(from.offset_ + done, piece, strip.data());
      to.store_->write(to.offset_ + done, piece, strip.data());
    }
  }
}

}  // namespace tensorwarp
