#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "stream/stream.h"

namespace tensorwarp {

// One thread's view of grid_sample's input, a group of channels at a time. Most grids read a small
// part of a large plane or work their way through it, so its bytes are copied or converted only
// when the points reach them, and are then still in the cache.
class Planes {
 public:
  struct Shape {
    size_t plane_bytes;
    size_t group;  // The most planes that are read together.
    bool overreads;
  };

  Planes(const Stage& x, Shape shape, std::span<const Place> inputs, Scratch& scratch);

  // Whether it pays to find out which part of a plane the points read.
  bool wants_part() const { return copy_ || prefetches_; }

  // Turns to the group of `count` planes that starts at plane `first`, of each of which `points`
  // points are about to read no more than `part`.
  void aim(size_t first, size_t count, Range part, size_t points);

  // Some planes of that group, which lie side by side.
  const std::byte* read(size_t first, size_t count);

 private:
  size_t plane_bytes_;
  std::byte* copy_;  // The group, unless the stream serves it.
  bool prefetches_;
  Stream stream_;
  const std::byte* memory_ = nullptr;
  size_t first_ = SIZE_MAX;
  Range reached_ = {};               // Of each plane, so far.
  std::array<Range, 2> fresh_ = {};  // What the last aim added to that, before and after.
};

}  // namespace tensorwarp
