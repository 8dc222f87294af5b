#include "resize/filter_stages.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/shape.h"
#include "kernels/kernels.h"
#include "stream/columns.h"
#include "stream/window_stage.h"

namespace tensorwarp {
namespace {

using Kind = KernelChoice::Kind;

// Where a window padded to `taps` starts: slid inward, so that the padding stays within the row.
size_t padded_first(const Taps& table, size_t output, size_t taps) {
  return std::min(table[output].first, table.input_length() - std::min(taps, table.input_length()));
}

// How many samples one load of a lookup holds.
size_t lookup_window(const Format& format, size_t lanes) {
  const bool by_bytes = lanes * format.lane_bytes == kBlockBytes;
  return by_bytes ? kBlockBytes / format.in_bytes : lanes * format.taps_per_lane;
}

class LookupStage final : public RowStage {
 public:
  LookupStage(StagePtr source, const Weights& weights, size_t inner, KernelChoice choice,
              Format format)
      : RowStage("lookup", std::move(source), weights.taps.input_length() * inner * format.in_bytes,
                 weights.taps.output_length() * inner * format.out_bytes),
        format_(format),
        inner_(inner),
        lanes_(choice.lanes),
        outputs_(weights.taps.output_length() * inner),
        shuffles_lanes_(choice.kind == Kind::lookup) {
    table_.steps = divide_up(weights.taps.widest(), format.taps_per_lane);
    table_.step_bytes = format.taps_per_lane * inner * format.in_bytes;
    table_.rescale = weights.rescale;
    pack_blocks(weights.taps);
    fill_tables(weights);
    if (shuffles_lanes_ && weights.arithmetic == Arithmetic::f32 && lanes_ == 4) find_patterns();
    table_.blocks = blocks_.data();
    table_.shuffles = shuffles_.data();
    table_.weights = weights_.data();
    table_bytes = blocks_.size() * sizeof(blocks_[0]) + shuffles_.size() + weights_.size();
    kernel_ = kernels().lookup(weights.arithmetic, lanes_ * format.lane_bytes, table_);
    columns_ =
        Columns::of(blocks_, 1, format.out_bytes, lanes_ * format.out_bytes, grain, kernels());
  }

 private:
  void map(const std::byte* from, size_t rows, std::byte* to) const override {
    columns_.write({from, source_row_, to, grain, rows}, kernel_, table_);
  }

  size_t first_tap(const Taps& taps, size_t output) const {
    return padded_first(taps, output, table_.steps * format_.taps_per_lane);
  }

  // Gives each block as many outputs as one load can serve.
  void pack_blocks(const Taps& taps) {
    const size_t room = lookup_window(format_, lanes_) - (format_.taps_per_lane - 1) * inner_;
    blocks_.reserve(divide_up(outputs_, lanes_));
    size_t low = 0;
    size_t high = 0;
    for (size_t output = 0, element = 0; element < outputs_; ++output) {
      const size_t first = first_tap(taps, output) * inner_;
      for (size_t sample = first; sample < first + inner_; ++sample, ++element) {
        const size_t lane = blocks_.empty() ? lanes_ : element - blocks_.back().to;
        const bool in_place = sample == low + lane;
        low = std::min(low, sample);
        high = std::max(high, sample);
        if (lane == lanes_ || (shuffles_lanes_ ? high - low >= room : !in_place)) {
          low = high = sample;
          blocks_.push_back({.from = 0, .to = static_cast<uint32_t>(element)});
        }
        blocks_.back().from = static_cast<uint32_t>(low * format_.in_bytes);
      }
    }
  }

  void fill_tables(const Weights& weights) {
    const size_t vector_bytes = lanes_ * format_.lane_bytes;
    const size_t step_bytes = format_.words * vector_bytes;
    if (shuffles_lanes_) shuffles_ = Buffer::zeros(uint64_t{blocks_.size()} * vector_bytes);
    weights_ = Buffer::zeros(uint64_t{blocks_.size()} * table_.steps * step_bytes);
    for (size_t output = 0, element = 0, block = 0; element < outputs_; ++output) {
      const size_t first = first_tap(weights.taps, output);
      for (size_t sample = first * inner_; sample < (first + 1) * inner_; ++sample, ++element) {
        if (block + 1 < blocks_.size() && blocks_[block + 1].to == element) ++block;
        const size_t lane_offset = (element - blocks_[block].to) * format_.lane_bytes;
        if (shuffles_lanes_) {
          write_shuffle(sample - blocks_[block].from / format_.in_bytes,
                        shuffles_.data() + block * vector_bytes + lane_offset);
        }
        for (size_t step = 0; step < table_.steps; ++step) {
          weights.write(output, first + step * format_.taps_per_lane,
                        weights_.data() + (block * table_.steps + step) * step_bytes + lane_offset,
                        vector_bytes);
        }
      }
    }
  }

  void find_patterns() {
    for (size_t block = 0; block < blocks_.size(); ++block) {
      const size_t used =
          (block + 1 < blocks_.size() ? blocks_[block + 1].to : outputs_) - blocks_[block].to;
      const std::byte* shuffle = shuffles_.data() + block * kBlockBytes;
      const auto fits = [&](const auto& pattern) {
        size_t lane = 0;
        while (lane < used && static_cast<size_t>(shuffle[4 * lane]) == 4U * pattern[lane]) ++lane;
        return lane == used;
      };
      blocks_[block].pattern =
          static_cast<uint32_t>(std::ranges::find_if(kLanePatterns, fits) - kLanePatterns.begin());
    }
  }

  // One lane of a shuffle, for the taps that start at `sample` of the loaded vector.
  void write_shuffle(size_t sample, std::byte* lane) const {
    const size_t tap_bytes = format_.lane_bytes / format_.taps_per_lane;
    for (size_t tap = 0; tap < format_.taps_per_lane; ++tap, sample += inner_, lane += tap_bytes) {
      if (lanes_ * format_.lane_bytes > kBlockBytes) {
        lane[0] = static_cast<std::byte>(sample);
        continue;
      }
      for (size_t i = 0; i < tap_bytes; ++i) {
        lane[i] = static_cast<std::byte>(i < format_.in_bytes ? sample * format_.in_bytes + i
                                                              : ShuffleTable::kZero);
      }
    }
  }

  Format format_;
  size_t inner_;
  size_t lanes_;
  size_t outputs_;
  bool shuffles_lanes_;
  std::vector<LookupTable::Block> blocks_;
  Buffer shuffles_;
  Buffer weights_;
  LookupTable table_ = {};
  LookupKernel* kernel_;
  Columns columns_;
};

class DotStage final : public RowStage {
 public:
  DotStage(StagePtr source, const Weights& weights, size_t piece_lanes, Format format)
      : RowStage("dot", std::move(source), weights.taps.input_length() * format.in_bytes,
                 weights.taps.output_length() * format.out_bytes) {
    const size_t vector_bytes = kernels().vector_bytes;
    const size_t lanes = vector_bytes / format.lane_bytes;
    const size_t piece_taps = piece_lanes * format.taps_per_lane;
    const size_t steps = divide_up(weights.taps.widest(), piece_taps);
    const size_t outputs = weights.taps.output_length();
    const size_t step_bytes = format.words * vector_bytes;

    for (size_t step = 0; step < steps; ++step) {
      step_offsets_.push_back(static_cast<uint32_t>(step * piece_taps * format.in_bytes));
    }
    offsets_.resize(round_up(outputs, lanes));
    weights_ = Buffer::zeros(uint64_t{offsets_.size() / lanes} * piece_lanes * steps * step_bytes);
    for (size_t output = 0; output < outputs; ++output) {
      size_t sample = padded_first(weights.taps, output, steps * piece_taps);
      offsets_[output] = static_cast<uint32_t>(sample * format.in_bytes);
      const size_t vector =
          output / lanes * steps * piece_lanes + output % lanes * piece_lanes / lanes;
      const size_t first_lane = output % (lanes / piece_lanes) * piece_lanes;
      for (size_t step = 0; step < steps; ++step) {
        std::byte* to = weights_.data() + (vector + step * piece_lanes) * step_bytes;
        for (size_t lane = 0; lane < piece_lanes; ++lane, sample += format.taps_per_lane) {
          weights.write(output, sample, to + (first_lane + lane) * format.lane_bytes, vector_bytes);
        }
      }
    }
    table_ = {offsets_.data(), step_offsets_.data(), weights_.data(), steps, weights.rescale};
    columns_ = Columns::packed(lanes * format.out_bytes, grain, kernels());
    table_bytes = (offsets_.size() + steps) * sizeof(uint32_t) + weights_.size();
    kernel_ = kernels().dot(weights.arithmetic, piece_lanes, steps, weights.rescale);
  }

 private:
  void map(const std::byte* from, size_t rows, std::byte* to) const override {
    columns_.write({from, source_row_, to, grain, rows}, kernel_, table_);
  }

  std::vector<uint32_t> offsets_;
  std::vector<uint32_t> step_offsets_;
  Buffer weights_;
  DotTable table_ = {};
  DotKernel* kernel_;
  Columns columns_;
};

std::shared_ptr<Stage> blend_stage(StagePtr source, const Weights& weights, uint64_t inner,
                                   Format format) {
  const Taps& taps = weights.taps;
  const size_t step_bytes = format.words * format.lane_bytes;
  Buffer words((uint64_t{taps.weight_count()} + taps.output_length()) * step_bytes);
  std::vector<BlendTable::Window> windows;
  windows.reserve(taps.output_length());
  size_t steps = 0;
  for (size_t output = 0; output < taps.output_length(); ++output) {
    const auto [first, window] = taps[output];
    windows.push_back(
        {static_cast<uint32_t>(first), static_cast<uint32_t>(window.size()), steps * format.words});
    for (size_t tap = 0; tap < window.size(); tap += format.taps_per_lane) {
      weights.write(output, first + tap, words.data() + steps++ * step_bytes, format.lane_bytes);
    }
  }
  const WindowStage::Shape shape = {taps.input_length(), checked_row(inner * format.in_bytes),
                                    checked_row(inner * format.out_bytes),
                                    static_cast<size_t>(inner)};
  return std::make_shared<WindowStage>("blend", std::move(source), shape,
                                       kernels().blend(weights.arithmetic), std::move(windows),
                                       std::move(words), weights.rescale);
}

double ratio(auto top, auto bottom) {
  return static_cast<double>(top) / static_cast<double>(bottom);
}

// How many lanes of a lookup are put to use, on average. 0 if a step's taps do not fit in a load.
double useful_lanes(const Taps& taps, size_t inner, const Format& format, size_t lanes) {
  const double room = static_cast<double>(lookup_window(format, lanes)) -
                      static_cast<double>((format.taps_per_lane - 1) * inner);
  const auto channels = static_cast<double>(inner);
  const double most = std::min(room, static_cast<double>(lanes));
  if (room < channels) return most < 1 ? 0 : channels / std::ceil(channels / most);
  const double stride = ratio(taps.end_read() - taps.first_read(), taps.output_length());
  const double positions = std::floor(room / channels - 1) / stride + 1;
  return std::min(static_cast<double>(lanes),
                  channels * (stride > 1 ? std::floor(positions) : positions));
}

}  // namespace

// The constants are cycles, fitted to V8 and to native code on a Zen 5.
KernelChoice cheapest_kernel(const Taps& taps, uint64_t outer, uint64_t inner,
                             Arithmetic arithmetic) {
  const Format format = format_of(arithmetic);
  const bool floats = format.taps_per_lane == 1;
  const size_t all_lanes = kernels().vector_bytes / format.lane_bytes;
  const double step_cycles = floats ? 0.55 : 0.3 + 0.5 * ratio(format.words, 1);

  const double blend_steps =
      std::ceil(ratio(taps.weight_count(), taps.output_length() * format.taps_per_lane));
  const double vectors =
      std::ceil(ratio(inner, all_lanes * format.taps_per_lane)) * ratio(format.taps_per_lane, 1);
  KernelChoice best = {
      Kind::blend, all_lanes,
      ratio(16 + blend_steps + vectors * (0.5 + blend_steps * step_cycles), inner)};
  const auto consider = [&](Kind kind, size_t lanes, double cycles) {
    if (cycles < best.cycles) best = {kind, lanes, cycles};
  };

  // The other kernels hold 32-bit offsets, and weights for every element of a row.
  const uint64_t longest_row = std::max(taps.input_length(), taps.output_length()) * inner;
  if (arithmetic == Arithmetic::opencv || longest_row * format.lane_bytes > INT32_MAX ||
      inner > 64 || (inner > 4 && taps.weight_count() * inner > 32768)) {
    return best;
  }
  const size_t steps = divide_up(taps.widest(), format.taps_per_lane);
  // Storing a block, and its share of loading the table.
  const double block_cycles =
      0.7 + ratio(3 + steps, std::min<uint64_t>(outer, Columns::kLongRows / 2));
  for (const size_t lanes : {kBlockBytes / format.lane_bytes, all_lanes}) {
    const double width = lanes > 8 ? 1.5 : 1;  // The widest loads straddle cache lines.
    const double useful = useful_lanes(taps, static_cast<size_t>(inner), format, lanes);
    const bool by_pattern =
        arithmetic == Arithmetic::f32 && inner < 4 && (steps == 2 || steps == 4);
    const double shuffle_cycles =
        by_pattern ? kernels().shuffle_cycles / 2 : kernels().shuffle_cycles;
    const double shuffling = ratio(steps, 1) * (0.55 * ratio(format.words, 1) + shuffle_cycles);
    if (useful > 0) consider(Kind::lookup, lanes, width * (block_cycles + shuffling) / useful);
    if (!floats) continue;
    const double blocks = std::ceil(ratio(inner, lanes));
    consider(Kind::straight_lookup, lanes,
             width * (block_cycles + ratio(steps, 1) * step_cycles) * ratio(blocks, inner));
  }
  for (const size_t piece : {2UZ, 4UZ, all_lanes}) {
    if (inner > 1 || piece > all_lanes) continue;
    const size_t dot_steps = divide_up(steps, piece);
    const double vector_cycles =
        (dot_steps > 1 ? 0.45 : 0) + step_cycles + 0.6 * ratio(all_lanes / piece - 1, 1);
    const double sum_cycles = ratio(dot_steps, 1) * vector_cycles + 0.45;
    consider(Kind::dot, piece, ratio(ratio(piece, 1) * sum_cycles + block_cycles, all_lanes));
  }
  return best;
}

StagePtr filtered(StagePtr source, const Weights& weights, uint64_t inner) {
  const Format format = format_of(weights.arithmetic);
  const uint64_t outer = source->size / format.in_bytes / inner / weights.taps.input_length();
  const KernelChoice choice = cheapest_kernel(weights.taps, outer, inner, weights.arithmetic);
  std::shared_ptr<Stage> stage;
  if (choice.kind == Kind::lookup || choice.kind == Kind::straight_lookup) {
    stage = std::make_shared<LookupStage>(std::move(source), weights, static_cast<size_t>(inner),
                                          choice, format);
  } else if (choice.kind == Kind::dot) {
    stage = std::make_shared<DotStage>(std::move(source), weights, choice.lanes, format);
  } else {
    stage = blend_stage(std::move(source), weights, inner, format);
  }
  stage->cycles = choice.cycles * ratio(stage->size, format.out_bytes);
  return stage;
}

}  // namespace tensorwarp
