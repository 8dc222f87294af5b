// Moving bytes: nearest resize, nearest_upsample, tile and concat.
#include <cstring>

#include "kernels/simd.h"

HWY_BEFORE_NAMESPACE();
namespace tensorwarp::TENSORWARP_TARGET {
namespace {

using Bytes = Block<uint8_t>;

// From here on the call to memcpy pays, as a wasm engine's has the machine's widest vectors.
constexpr size_t kWorthMemcpy = 512;

// Copies kBytes to 2 * kBytes bytes, in two moves that may overlap.
template <size_t kBytes>
struct CopyEnds {
  HWY_INLINE void operator()(const std::byte* from, std::byte* to, size_t run) const {
    const hn::FixedTag<uint8_t, kBytes> d;
    store(load(d, from), d, to);
    store(load(d, from + run - kBytes), d, to + run - kBytes);
  }
};

template <size_t kBytes>
struct CopyVectors {
  HWY_INLINE void operator()(const std::byte* from, std::byte* to, size_t run) const {
    for (size_t x = 0; x + 2 * kBytes < run; x += 2 * kBytes) {
      CopyEnds<kBytes>()(from + x, to + x, 2 * kBytes);
    }
    CopyEnds<kBytes>()(from + run - 2 * kBytes, to + run - 2 * kBytes, 2 * kBytes);
  }
};

struct CopyLong {
  HWY_INLINE void operator()(const std::byte* from, std::byte* to, size_t run) const {
    std::memcpy(to, from, run);
  }
};

// Calls Loop::run with the cheapest exact copy for runs of this length.
template <class Loop, typename... Arguments>
HWY_INLINE void with_copy(const Rows rows, size_t run, Arguments... arguments) {
  if (run >= kWorthMemcpy) return Loop::run(CopyLong(), rows, run, arguments...);
  if (run >= 2 * HWY_MAX_BYTES)
    return Loop::run(CopyVectors<HWY_MAX_BYTES>(), rows, run, arguments...);
  if (run > 32) return Loop::run(CopyVectors<16>(), rows, run, arguments...);
  if (run >= 16) return Loop::run(CopyEnds<16>(), rows, run, arguments...);
  if (run >= 8) return Loop::run(CopyEnds<8>(), rows, run, arguments...);
  if (run >= 4) return Loop::run(CopyEnds<4>(), rows, run, arguments...);
  if (run >= 2) return Loop::run(CopyEnds<2>(), rows, run, arguments...);
  Loop::run(CopyEnds<1>(), rows, run, arguments...);
}

struct RepeatLoop {
  template <class Copy>
  static HWY_INLINE void run(Copy copy, const Rows& rows, size_t run, size_t times) {
    const std::byte* from = rows.from;
    std::byte* to = rows.to;
    if (times == 1) {
      for (size_t row = 0; row < rows.count; ++row, from += rows.from_pitch, to += rows.to_pitch) {
        copy(from, to, run);
      }
      return;
    }
    for (size_t row = 0; row < rows.count; ++row, from += rows.from_pitch, to += rows.to_pitch) {
      for (size_t i = 0; i < times; ++i) copy(from, to + i * run, run);
    }
  }
};

struct PickLoop {
  template <class Copy>
  static HWY_INLINE void run(Copy copy, const Rows& rows, size_t run,
                             const BlendTable::Window* windows, size_t origin) {
    for (size_t row = 0; row < rows.count; ++row) {
      copy(rows.from + (windows[row].first - origin) * rows.from_pitch,
           rows.to + row * rows.to_pitch, run);
    }
  }
};

// Repeats runs of up to a block from a register. Needs run * times >= kBlockBytes.
void repeat_from_register(const Rows rows, size_t run, size_t times) {
  const size_t total = run * times;
  const size_t stride = kBlockBytes / run * run;
  const size_t last = total - kBlockBytes;
  std::array<uint8_t, 2 * kBlockBytes> cycle;
  for (size_t i = 0, byte = 0; i < cycle.size(); ++i, byte = byte + 1 == run ? 0 : byte + 1) {
    cycle[i] = static_cast<uint8_t>(byte);
  }
  const auto from_start = load(Bytes(), cycle.data());
  const auto from_last = load(Bytes(), cycle.data() + last % run);
  for (size_t row = 0; row < rows.count; ++row) {
    const auto bytes = load(Bytes(), rows.from + row * rows.from_pitch);
    const auto pattern = shuffle_bytes(bytes, from_start);
    std::byte* to = rows.to + row * rows.to_pitch;
    size_t x = 0;
    for (; x + 3 * stride < last; x += 4 * stride) {
      for (size_t i = 0; i < 4; ++i) store(pattern, Bytes(), to + x + i * stride);
    }
    for (; x < last; x += stride) store(pattern, Bytes(), to + x);
    store(shuffle_bytes(bytes, from_last), Bytes(), to + last);
  }
}

class ByteShuffle {
 public:
  using D = Bytes;

  ByteShuffle() = default;
  HWY_INLINE explicit ByteShuffle(const uint8_t* indices) : indices_(load(D(), indices)) {}

  HWY_INLINE hn::Vec<D> operator()(const std::byte* from) const {
    return shuffle_bytes(load(D(), from), indices_);
  }

 private:
  hn::Vec<D> indices_;
};

class WordShuffle {
 public:
  using D = Wide<int32_t>;

  WordShuffle() = default;
  HWY_INLINE explicit WordShuffle(const uint8_t* indices) {
    const auto all = hn::PromoteTo(D(), load(hn::Rebind<int8_t, D>(), indices));
    indices_ = hn::ZeroIfNegative(all);
    unwanted_ = hn::BroadcastSignBit(all);
  }

  HWY_INLINE hn::Vec<D> operator()(const std::byte* from) const {
    return hn::AndNot(unwanted_,
                      hn::TableLookupLanes(load(D(), from), hn::IndicesFromVec(D(), indices_)));
  }

 private:
  hn::Vec<D> indices_;
  hn::Vec<D> unwanted_;
};

template <class Shuffle, size_t kSources>
void shuffle(const ShuffleTable& shared_table, Blocks blocks, const std::byte* const* first_rows,
             const Rows& shared_rows) {
  const typename Shuffle::D d;
  const ShuffleTable table = shared_table;
  const Rows rows = own(shared_rows);
  const ShuffleTable::Load* loads = table.loads + blocks.first * kSources;
  const uint32_t origin = loads->to;
  for (; loads != table.loads + blocks.end * kSources; loads += kSources) {
    std::array<Shuffle, kSources> shuffles;
    std::array<const std::byte*, kSources> from;
    for (size_t i = 0; i < kSources; ++i) {
      shuffles[i] = Shuffle(loads[i].shuffle.data());
      from[i] = first_rows[i] + loads[i].from;
    }
    std::byte* to = rows.to + (loads->to - origin);
    for (size_t left = rows.count; left > 0; --left, to += rows.to_pitch) {
      auto block = hn::Zero(d);
      for (size_t i = 0; i < kSources; from[i] += table.source_pitches[i], ++i) {
        block = hn::Or(block, shuffles[i](from[i]));
      }
      store(block, d, to);
    }
  }
}

template <class Shuffle>
constexpr std::array<ShuffleKernel*, ShuffleTable::kMaxSources> kShuffles = {
    shuffle<Shuffle, 1>, shuffle<Shuffle, 2>, shuffle<Shuffle, 3>, shuffle<Shuffle, 4>};

// Writes kRows copies of one doubled row. The last vector overlaps the one before it.
template <size_t kRows, class D>
HWY_INLINE void double_row(D d, const std::byte* from, size_t bytes, std::byte* to) {
  const auto write = [&](size_t x) HWY_ATTR {
    const auto runs = load(d, from + x);
    for (size_t row = 0; row < kRows; ++row) {
      std::byte* at = to + 2 * (row * bytes + x);
      store(hn::InterleaveWholeLower(d, runs, runs), d, at);
      store(hn::InterleaveWholeUpper(d, runs, runs), d, at + d.MaxBytes());
    }
  };
  const size_t last = bytes - d.MaxBytes();
  for (size_t x = 0; x < last; x += d.MaxBytes()) write(x);
  write(last);
}

template <class D>
void double_rows(const Rows& shared_rows, size_t times) {
  const size_t bytes = shared_rows.from_pitch;
  if constexpr (D().MaxBytes() > kBlockBytes) {
    // Vectors that straddle cache lines are no gain.
    if (bytes < D().MaxBytes() || (bytes % D().MaxBytes() != 0 && D().MaxBytes() > 32)) {
      return double_rows<hn::Half<D>>(shared_rows, times);
    }
  }
  for (Rows rows = own(shared_rows); rows.count > 0; rows.advance(1)) {
    std::byte* to = rows.to;
    TENSORWARP_ROLLED
    for (size_t left = times; left > 1; left -= 2, to += 4 * bytes)
      double_row<2>(D(), rows.from, bytes, to);
    if (times % 2 == 1) double_row<1>(D(), rows.from, bytes, to);
  }
}

}  // namespace

ShuffleKernel* shuffle_kernel(size_t sources, [[maybe_unused]] size_t lane_bytes) {
  if constexpr (HWY_MAX_BYTES > kBlockBytes) {
    if (lane_bytes > 1) return kShuffles<WordShuffle>[sources - 1];
  }
  return kShuffles<ByteShuffle>[sources - 1];
}

DoubleKernel* double_kernel(size_t run) {
  if (run == 1) return double_rows<Wide<uint8_t>>;
  if (run == 2) return double_rows<Wide<uint16_t>>;
  return run == 4 ? double_rows<Wide<uint32_t>> : double_rows<Wide<uint64_t>>;
}

void repeat_runs(const Rows& rows, size_t run, size_t times) {
  if (run <= kBlockBytes && run * times > kBlockBytes) {
    repeat_from_register(own(rows), run, times);
  } else {
    with_copy<RepeatLoop>(own(rows), run, times);
  }
}

void pick_rows(const BlendTable& table, size_t first, size_t origin, size_t width,
               const Rows& rows) {
  with_copy<PickLoop>(own(rows), width, table.windows + first, origin);
}

}  // namespace tensorwarp::TENSORWARP_TARGET
HWY_AFTER_NAMESPACE();
