// The copy engine: stages that move runs of bytes, and know nothing of types or axes.
// None of them takes an empty run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "stream/stage.h"

namespace tensorwarp {

// From this length on, a run is worth a transfer of its own.
inline constexpr size_t kLongRun = 4096;
// What moving a byte costs, roughly.
inline constexpr double kCyclesPerByte = 0.08;

// A source, and how many of its bytes belong to each output row.
struct Part {
  StagePtr stage;
  size_t run;
};

// Each run, `times` times in a row.
StagePtr repeated(Part source, size_t times);

// From each `length` runs, those that `indices` lists.
StagePtr picked(Part source, size_t length, std::span<const uint32_t> indices);

// From each run, `size` bytes starting at `offset`.
StagePtr sliced(const Part& source, size_t offset, size_t size);

// One run from each part in turn.
StagePtr joined(std::vector<Part> parts);

// `size` bytes of one element, which has at most kBlockBytes.
StagePtr filled(std::span<const std::byte> element, uint64_t size);

// Each run between two runs of `element`, whose lengths are in bytes.
StagePtr padded(Part source, size_t before, size_t after, std::span<const std::byte> element);

// Rows of `row` bytes, each of which is some byte of the same row of one of a few parts.
// They move in aligned groups of `unit`.
struct Origin {
  size_t part;
  size_t offset;
};
std::shared_ptr<Stage> shuffled(std::span<const Part> parts, size_t row, size_t unit,
                                const std::function<Origin(size_t byte)>& origin_of);

}  // namespace tensorwarp
