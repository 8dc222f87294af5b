// Locates a block of grid points once, into the table of a dot or gather kernel, and then runs that
// kernel with the channels as its rows.
#include "grid_sample/sampler.h"

#include <algorithm>
#include <cstring>

#include "core/shape.h"
#include "grid_sample/patches.h"
#include "grid_sample/planes.h"
#include "kernels/kernels.h"
#include "stream/columns.h"
#include "stream/convert.h"
#include "stream/outlet.h"
#include "stream/stream.h"

namespace tensorwarp {
namespace {

// A block's table stays in the first-level cache. But if the second can hold the table of all the
// points, each plane is visited only once.
constexpr size_t kBlockTableBytes = 24UZ << 10;
constexpr size_t kWholeTableBytes = 320UZ << 10;
// Channels that share the kernel's loads of the table.
constexpr size_t kChannelsTogether = 4;
// Gathering and converting a sample costs as much as converting this many in a row.
constexpr uint64_t kGatherCost = 2;
// Past this length, float32 cannot tell an index's neighbours apart as the kernels need.
constexpr int64_t kMaxFloat32Length = int64_t{1} << 22;

uint64_t nan_bits(Type type) {
  if (type == Type::float64) return 0x7FF8000000000000;
  if (type == Type::float32) return 0x7FC00000;
  if (type == Type::float16) return 0x7E00;
  return type == Type::bfloat16 ? 0x7FC0 : 0;
}

class Sampler final : public Operation {
 public:
  Sampler(const TensorSpec& x, const TensorSpec& grid, TensorSpec result, size_t taps,
          const GridSampleOptions& options)
      : kernels_(kernels()),
        channels_(static_cast<size_t>(x.dims[1])),
        points_(product(result.dims, 2)) {
    output = std::move(result);
    const bool precise = grid.type == Type::float64 ||
                         (taps > 1 && working_type(x.type) == Type::float64) ||
                         *std::max_element(x.dims.begin() + 2, x.dims.end()) > kMaxFloat32Length;
    const Type real = precise ? Type::float64 : Type::float32;
    sampled_ = taps == 1 ? x.type : real;
    piece_lanes_ = std::min(taps, kernels_.vector_bytes / size_of(sampled_));
    uint64_t samples_read = points_;
    for (size_t axis = 2; axis < x.dims.size(); ++axis) samples_read *= taps;
    const bool sparse = kGatherCost * samples_read < product(x.dims, 2) &&
                        Patches::can_hold(x.type, sampled_, piece_lanes_, kernels_);
    held_ = sparse ? x.type : sampled_;
    x_ = converted(input_stage(0, x), x.type, held_);
    grid_ = converted(input_stage(1, grid), grid.type, real);

    geometry_ = {.axes = {},
                 .rank = x.dims.size() - 2,
                 .taps = taps,
                 .padding = options.padding_mode,
                 .align_corners = options.align_corners,
                 .float32_steps = grid.type != Type::float64};
    measure_planes(x.dims);
    point_bytes_ = geometry_.rank * size_of(real);
    locate_ = kernels_.locate(real, geometry_);
    if (taps == 1) {
      gather_ = kernels_.gather(size_of(sampled_));
      weight_bytes_ = 2 * sizeof(int32_t);
      window_bytes_ = size_of(sampled_);
    } else {
      choose_dot_kernel();
    }
    divide_work(static_cast<size_t>(x.dims[0]));
  }

  std::string describe() const override {
    return sentence({"(", x_->describe(), ", ", grid_->describe(), " > locate) > ",
                     reads_patches() ? "patches > " : "", gather_ ? "gather" : "dot",
                     " in blocks of ", block_points_, " points"});
  }

 private:
  class Sweeper;

  bool reads_patches() const { return held_ != sampled_; }

  void measure_planes(const Dims& dims) {
    uint64_t pitch = size_of(held_);
    for (size_t axis = 0; axis < geometry_.rank; ++axis) {
      const int64_t length = dims[dims.size() - 1 - axis];
      geometry_.axes[axis] = {length, static_cast<uint32_t>(pitch)};
      pitch *= static_cast<uint64_t>(length);
    }
    constexpr uint64_t kMaxPlaneBytes = uint64_t{1} << 31;  // Tables hold 32-bit offsets.
    if (pitch > kMaxPlaneBytes) {
      refuse(ErrorCode::too_large, {"one channel of x takes ", pitch, " bytes as ", name_of(held_),
                                    "; the limit is ", kMaxPlaneBytes});
    }
    plane_bytes_ = static_cast<size_t>(pitch);
  }

  // A step loads adjacent taps of the innermost axis. The steps go through the other axes' taps.
  void choose_dot_kernel() {
    const size_t element = size_of(held_);
    for (size_t tap = 0; tap < geometry_.taps; tap += piece_lanes_) {
      step_offsets_.push_back(static_cast<uint32_t>(tap * element));
    }
    for (size_t axis = 1; axis < geometry_.rank; ++axis) {
      const auto [length, pitch] = geometry_.axes[axis];
      const size_t inner_steps = step_offsets_.size();
      for (size_t tap = 1; tap < geometry_.taps; ++tap) {
        // A tap past the end of a short axis has no weight, but must still be readable.
        const auto row =
            static_cast<uint32_t>(std::min<int64_t>(static_cast<int64_t>(tap), length - 1));
        for (size_t i = 0; i < inner_steps; ++i)
          step_offsets_.push_back(step_offsets_[i] + row * pitch);
      }
    }
    weight_bytes_ = step_offsets_.size() * piece_lanes_ * size_of(sampled_);
    window_bytes_ = std::ranges::max(step_offsets_) + piece_lanes_ * element;
    dot_ = kernels_.dot(sampled_ == Type::float32 ? Arithmetic::f32 : Arithmetic::f64, piece_lanes_,
                        step_offsets_.size(), {});
  }

  // A unit is one block of points in one group of channels of one item.
  void divide_work(size_t items) {
    const size_t table_bytes_per_point = weight_bytes_ + sizeof(uint32_t);
    size_t table = kBlockTableBytes;
    if (reads_patches()) {
      table /= 2;  // The patches need room too.
    } else if (channels_ > kChannelsTogether &&
               points_ <= kWholeTableBytes / table_bytes_per_point) {
      table = kWholeTableBytes;
    }
    block_points_ = round_up(std::min(points_, divide_up(table, table_bytes_per_point)), kMaxLanes);
    blocks_ = divide_up(points_, block_points_);

    // Each group locates every block anew, unless there is only one. And a group's planes must all
    // be in memory, which matters if they come from a store or a conversion.
    const size_t wanted = blocks_ == 1
                              ? 2 * kBandBytes / std::max(plane_bytes_, points_ * size_of(sampled_))
                              : std::min<size_t>(24, (16UZ << 20) / plane_bytes_);
    group_channels_ =
        std::min(channels_, std::max<size_t>(wanted / kChannelsTogether, 1) * kChannelsTogether);
    if (channels_ == kChannelsTogether + 1) group_channels_ = channels_;
    groups_ = divide_up(channels_, group_channels_);

    units = items * groups_ * blocks_;
    cycles = static_cast<double>(items * points_) * static_cast<double>(channels_ + 2) *
             (0.5 + 0.06 * static_cast<double>(weight_bytes_));
  }

  Worker* start(std::span<const Place> from, Place to, Scratch& scratch) const override;

  const Kernels& kernels_;
  size_t channels_;
  size_t points_;
  Type sampled_;  // What the kernel reads and writes.
  Type held_;     // What the planes hold: the same, unless the kernel reads patches of them.
  size_t piece_lanes_;
  StagePtr x_;
  StagePtr grid_;
  GridGeometry geometry_ = {};
  size_t plane_bytes_ = 0;
  size_t point_bytes_ = 0;
  size_t weight_bytes_ = 0;  // For each point.
  size_t window_bytes_ = 0;  // From the start of a point's first tap to the end of its last.
  std::vector<uint32_t> step_offsets_;
  LocateKernel* locate_ = nullptr;
  DotKernel* dot_ = nullptr;
  GatherKernel* gather_ = nullptr;
  size_t block_points_ = 0;
  size_t blocks_ = 0;
  size_t group_channels_ = 0;
  size_t groups_ = 0;
};

class Sampler::Sweeper final : public Worker {
 public:
  Sweeper(const Sampler& plan, std::span<const Place> from, Place to, Scratch& scratch)
      : plan_(plan),
        x_(*plan.x_,
           {.plane_bytes = plan.plane_bytes_,
            .group = plan.group_channels_,
            .overreads = plan.geometry_.axes[0].length < static_cast<int64_t>(plan.geometry_.taps)},
           from, scratch),
        grid_(*plan.grid_, {.reach = plan.block_points_ * plan.point_bytes_, .overreads = true},
              from, scratch),
        outlet_(to, plan.sampled_, plan.output.type, kChannelsTogether * plan.block_points_,
                plan.kernels_, scratch),
        offsets_(scratch.take_for<uint32_t>(plan.block_points_)),
        weights_(scratch.take(plan.block_points_ * plan.weight_bytes_ + kSlack)) {
    if (plan.reads_patches()) {
      const Patches::Shape shape = {plan.held_,         plan.sampled_,      plan.piece_lanes_,
                                    plan.step_offsets_, plan.block_points_, kChannelsTogether};
      patches_ = scratch.make<Patches>(shape, plan.kernels_, scratch);
    }
    // The gather kernel may have more lanes than the one that locates.
    if (plan.gather_ || patches_) std::fill_n(offsets_, plan.block_points_, 0);
  }

  void run(size_t first_unit, size_t end_unit) override {
    const Sampler& plan = plan_;
    for (size_t unit = first_unit; unit < end_unit; ++unit) {
      const size_t item = unit / plan.blocks_ / plan.groups_;
      const size_t channel = unit / plan.blocks_ % plan.groups_ * plan.group_channels_;
      const size_t point = unit % plan.blocks_ * plan.block_points_;
      const size_t points = std::min(plan.block_points_, plan.points_ - point);
      locate(item * plan.points_ + point, points);
      sample(item * plan.channels_ + channel,
             std::min(plan.group_channels_, plan.channels_ - channel), point, points);
    }
    outlet_.flush();
  }

 private:
  void locate(size_t first_point, size_t points) {
    if (std::exchange(located_, first_point) == first_point) return;
    const Range range = {uint64_t{first_point} * plan_.point_bytes_, points * plan_.point_bytes_};
    plan_.locate_(plan_.geometry_, grid_.read(range), points, offsets_, weights_);
    if (!x_.wants_part()) return;
    const auto [least, most] = plan_.kernels_.extremes(offsets_, points);
    part_ = {least, most - least + plan_.window_bytes_};
  }

  void sample(size_t first_plane, size_t planes, size_t first_point, size_t points) {
    const Sampler& plan = plan_;
    x_.aim(first_plane, planes, part_, points);
    const size_t element = size_of(plan.sampled_);
    const size_t lanes = plan.kernels_.block_outputs(element);
    const Columns columns = Columns::packed(lanes * element, points * element, plan.kernels_);
    for (size_t done = 0; done < planes; done += kChannelsTogether) {
      const size_t count = std::min(kChannelsTogether, planes - done);
      const Outlet::Claim claim = outlet_.claim((first_plane + done) * plan.points_ + first_point,
                                                points, plan.points_, count);
      const Rows rows = {x_.read(first_plane + done, count), plan.plane_bytes_, claim.memory,
                         claim.pitch, count};
      if (plan.gather_) {
        const auto* keep = reinterpret_cast<const int32_t*>(weights_);
        columns.write(
            rows, plan.gather_,
            {offsets_, keep, keep + round_up(points, kMaxLanes), nan_bits(plan.sampled_)});
      } else if (patches_) {
        columns.write(patches_->take(rows, offsets_, points), plan.dot_, patches_->table(weights_));
      } else {
        columns.write(
            rows, plan.dot_,
            {offsets_, plan.step_offsets_.data(), weights_, plan.step_offsets_.size(), {}});
      }
    }
  }

  const Sampler& plan_;
  Planes x_;
  Stream grid_;
  Outlet outlet_;
  uint32_t* offsets_;
  std::byte* weights_;
  Patches* patches_ = nullptr;
  size_t located_ = SIZE_MAX;
  Range part_ = {};  // Of a plane, which holds all that the located points read.
};

Operation::Worker* Sampler::start(std::span<const Place> from, Place to, Scratch& scratch) const {
  return scratch.make<Sweeper>(*this, from, to, scratch);
}

}  // namespace

OperationPtr sampler(const TensorSpec& x, const TensorSpec& grid, TensorSpec output, size_t taps,
                     const GridSampleOptions& options) {
  return std::make_shared<Sampler>(x, grid, std::move(output), taps, options);
}

}  // namespace tensorwarp
