// Each row of an affine grid is a blend of two or three fixed rows, weighted 1, y and z.
#include <array>
#include <cstring>

#include "core/shape.h"
#include "resize/filter_stages.h"
#include "stream/convert.h"
#include "stream/operation.h"
#include "tensorwarp/tensorwarp.h"

namespace tensorwarp {
namespace {

double position(size_t index, size_t length, bool align_corners) {
  const auto n = static_cast<double>(length);
  return length == 1 ? 0 : (2 * static_cast<double>(index) + 1 - n) / (align_corners ? n - 1 : n);
}

// From each theta, the fixed rows: the points at y = z = 0, then what y and z add to each of them.
template <typename T>
class BasisStage final : public RowStage {
 public:
  BasisStage(StagePtr theta, size_t rank, size_t width, bool align_corners)
      : RowStage("basis", std::move(theta), rank * (rank + 1) * sizeof(T),
                 checked_row(uint64_t{width} * rank * rank * sizeof(T))),
        rank_(rank),
        xs_(width) {
    for (size_t i = 0; i < width; ++i) xs_[i] = position(i, width, align_corners);
    table_bytes = width * sizeof(double);
  }

 private:
  void map(const std::byte* from, size_t rows, std::byte* to) const override {
    const auto* theta = reinterpret_cast<const T*>(from);
    auto* basis = reinterpret_cast<T*>(to);
    const size_t row = xs_.size() * rank_;
    for (size_t item = 0; item < rows; ++item, basis += row * rank_) {
      for (size_t component = 0; component < rank_; ++component, theta += rank_ + 1) {
        for (size_t i = 0; i < xs_.size(); ++i) {
          T* point = basis + i * rank_ + component;
          *point = static_cast<T>(xs_[i] * theta[0] + theta[rank_]);
          for (size_t axis = 1; axis < rank_; ++axis) point[axis * row] = theta[axis];
        }
      }
    }
  }

  size_t rank_;
  std::vector<double> xs_;
};

OperationPtr affine_operation(const TensorSpec& theta, const AffineGridOptions& options) {
  const Dims& size = options.size;
  checked_bytes("theta", theta);
  require(is_float(theta.type), "theta is ", theta, "; it must have a float type");
  require(size.size() == 4 || size.size() == 5, "size is ", size,
          "; it must be [N, C, H, W] or [N, C, D, H, W]");
  for (const int64_t length : size)
    require(length >= 0, "size is ", size, "; each must be 0 or more");
  const size_t rank = size.size() - 2;
  const Dims expected = {size[0], static_cast<int64_t>(rank), static_cast<int64_t>(rank) + 1};
  require(theta.dims == expected, "theta has dims ", theta.dims, "; for size ", size,
          " they must be ", expected);
  TensorSpec output = {theta.type, size};
  output.dims.erase(output.dims.begin() + 1);
  output.dims.push_back(static_cast<int64_t>(rank));
  if (checked_bytes("the output", output) == 0) return drain(nullptr, output);

  const auto width = static_cast<size_t>(size[rank + 1]);
  const auto height = static_cast<size_t>(size[rank]);
  const size_t depth = rank == 3 ? static_cast<size_t>(size[2]) : 1;
  const bool align = options.align_corners;
  const Type type = working_type(theta.type);
  Weights rows = {type == Type::float32 ? Arithmetic::f32 : Arithmetic::f64, Taps(rank)};
  rows.taps.reserve(depth * height);
  for (size_t z = 0; z < depth; ++z) {
    for (size_t y = 0; y < height; ++y) {
      rows.taps.add(0, std::array{1.0, position(y, height, align), position(z, depth, align)});
    }
  }

  StagePtr stage = converted(input_stage(0, theta), theta.type, type);
  if (type == Type::float32) {
    stage = std::make_shared<BasisStage<float>>(stage, rank, width, align);
  } else {
    stage = std::make_shared<BasisStage<double>>(stage, rank, width, align);
  }
  return drain(converted(filtered(stage, rows, uint64_t{width} * rank), type, theta.type), output);
}

}  // namespace

Result<Plan> plan_affine_grid(const TensorSpec& theta, const AffineGridOptions& options) {
  return make_plan("affine_grid", {&theta, 1}, [&] { return affine_operation(theta, options); });
}

}  // namespace tensorwarp
