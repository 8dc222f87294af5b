#include "tensorwarp/tensor.h"

#include <algorithm>
#include <cstring>
#include <optional>

#include "api/operands.h"
#include "core/refusal.h"
#include "core/shape.h"

namespace tensorwarp {
namespace {

// Bytes from one index of the axis before `axis` to the next.
size_t span_of(Type type, const Dims& dims, size_t axis) {
  return product(dims, axis) * size_of(type);
}

Place place_of(const Tensor& tensor, Scratch& scratch) {
  return {tensor.bytes().data(), tensor.spacing(), scratch};
}

}  // namespace

Tensor Growth::make(TensorSpec spec, Dims room) {
  Tensor tensor;
  tensor.memory_.reset(allocate(checked_bytes("the tensor", {spec.type, room})));
  tensor.spec_ = std::move(spec);
  tensor.room_ = std::move(room);
  measure(tensor);
  return tensor;
}

void Growth::measure(Tensor& tensor) {
  const auto& [type, dims] = tensor.spec_;
  const auto axis =
      static_cast<size_t>(std::ranges::mismatch(dims, tensor.room_).in1 - dims.begin());
  tensor.size_ = bytes_of(tensor.spec_);
  tensor.spacing_ = {};
  const size_t runs = product(dims, 0, axis);
  if (axis == dims.size() || runs == 1 || tensor.size_ == 0) return;
  tensor.spacing_ = {span_of(type, dims, axis), span_of(type, tensor.room_, axis)};
  tensor.size_ = (runs - 1) * tensor.spacing_.pitch + tensor.spacing_.run;
}

Tensor Growth::moved(const Tensor& tensor, size_t axis, int64_t capacity, Scratch& scratch) {
  Dims room = tensor.spec_.dims;
  room[axis] = capacity;
  Tensor larger = make(tensor.spec_, std::move(room));
  transfer(place_of(tensor, scratch), bytes_of(tensor.spec_), place_of(larger, scratch));
  return larger;
}

void Growth::reserve(Tensor& tensor, int64_t signed_axis, int64_t capacity) {
  const size_t axis = checked_axis(signed_axis, tensor.spec_.dims.size());
  require(capacity >= 0, "capacity is ", capacity, "; it must be 0 or more");
  if (capacity <= tensor.room_[axis]) return;
  Scratch scratch;
  tensor = moved(tensor, axis, capacity, scratch);
}

void Growth::append(Tensor& tensor, const TensorSpec& x, Place from, int64_t signed_axis,
                    Scratch& scratch) {
  const size_t axis = checked_axis(signed_axis, tensor.spec_.dims.size());
  const size_t bytes = checked_bytes("x", x);
  require_joinable("x", x, tensor.spec_, axis);
  TensorSpec longer = tensor.spec_;
  longer.dims[axis] += x.dims[axis];
  checked_bytes("the result", longer);

  // The old memory outlives the copy, since `x` may be part of it.
  std::optional<Tensor> larger;
  if (longer.dims[axis] > tensor.room_[axis]) {
    const auto slice =
        static_cast<int64_t>(std::max<size_t>(bytes / static_cast<size_t>(x.dims[axis]), 1));
    const int64_t doubled = std::min(2 * tensor.room_[axis], kMaxBytes / slice);
    larger = moved(tensor, axis, std::max(longer.dims[axis], doubled), scratch);
  }
  Tensor& target = larger ? *larger : tensor;
  if (bytes > 0) {
    const Spacing slot = {span_of(x.type, x.dims, axis), span_of(x.type, target.room_, axis)};
    const std::byte* end = target.memory_.get() + span_of(x.type, target.spec_.dims, axis);
    transfer(from, bytes, Place(end, bytes == slot.run ? Spacing() : slot, scratch));
  }
  target.spec_ = std::move(longer);
  measure(target);
  if (larger) tensor = std::move(*larger);
}

void Tensor::Free::operator()(std::byte* memory) const { release(memory); }

Result<Tensor> Tensor::uninitialized(TensorSpec spec) {
  return guarded("alloc", [&] { return Growth::make(spec, spec.dims); });
}

Result<Tensor> Tensor::zeros(TensorSpec spec) {
  Result<Tensor> tensor = uninitialized(std::move(spec));
  if (tensor) std::memset(tensor->memory_.get(), 0, tensor->size_);
  return tensor;
}

int64_t Tensor::capacity(int64_t axis) const {
  const auto rank = static_cast<int64_t>(room_.size());
  return axis < -rank || axis >= rank ? 0 : room_[static_cast<size_t>((axis + rank) % rank)];
}

Status Tensor::reserve(int64_t axis, int64_t capacity) {
  return guarded("reserve", [&] { Growth::reserve(*this, axis, capacity); });
}

Status Tensor::append(const TensorView& x, int64_t axis) {
  return guarded("append", [&] {
    check_view("x", x.spec, x.bytes, x.spacing);
    Scratch scratch;
    Growth::append(*this, x.spec, Place(x.bytes.data(), x.spacing, scratch), axis, scratch);
  });
}

}  // namespace tensorwarp
