// Resident tensors, which JavaScript holds by handle.
#include <emscripten/bind.h>

#include <array>

#include "api/operands.h"
#include "core/shape.h"
#include "plans.h"
#include "stream/operation.h"
#include "values.h"

namespace tensorwarp::bindings {
namespace {

// What a handle points to. JavaScript reads the words before the tensor straight from the heap.
struct Resident {
  Operand extent;
  size_t capacity;  // Along the axis that was last reserved or appended to.
  size_t rank;
  std::array<size_t, kMaxRank> dims;
  Tensor tensor;

  // Needs no memory, so a change that has been made is always reported.
  void publish(int64_t axis) {
    extent = {tensor.bytes().data(), tensor.bytes().size(), tensor.spacing()};
    capacity = static_cast<size_t>(tensor.capacity(axis));
    rank = tensor.spec().dims.size();
    for (size_t i = 0; i < rank; ++i) dims[i] = static_cast<size_t>(tensor.spec().dims[i]);
  }
};

Resident& resident_at(size_t handle) { return *reinterpret_cast<Resident*>(handle); }

val alloc(const val& spec, bool zeroed) {
  return answer("alloc", [&] {
    const auto make = zeroed ? Tensor::zeros : Tensor::uninitialized;
    auto* resident = new Resident{{}, 0, 0, {}, unwrap(make(read_spec(spec)))};
    resident->publish(0);
    return val(reinterpret_cast<size_t>(resident));
  });
}

val reserve(size_t handle, const val& room) {
  return answer("reserve", [&] {
    int64_t axis = 0;
    int64_t capacity = 0;
    OptionReader(room).required("axis", axis).required("capacity", capacity).finish();
    Growth::reserve(resident_at(handle).tensor, axis, capacity);
    resident_at(handle).publish(axis);
    return val::undefined();
  });
}

// Appends the first operand of a plan, so that a repeated step reads no JavaScript values.
val append(size_t handle, size_t plan_handle, int axis) {
  return answer("append", [&] {
    const auto& [plan, operands] = plan_at(plan_handle);
    Scratch scratch;
    Growth::append(resident_at(handle).tensor, plan.operation().inputs[0],
                   operands[0].place(0, scratch), axis, scratch);
    resident_at(handle).publish(axis);
    return val::undefined();
  });
}

// Into the current call's first plain array.
val read_packed(size_t handle) {
  return answer("data", [&] {
    const Tensor& tensor = resident_at(handle).tensor;
    Scratch scratch;
    transfer(Place(tensor.bytes().data(), tensor.spacing(), scratch), bytes_of(tensor.spec()),
             Operand().place(0, scratch));
    return val::undefined();
  });
}

void dispose(size_t handle) { delete &resident_at(handle); }

}  // namespace

EMSCRIPTEN_BINDINGS(tensors) {
  emscripten::function("alloc", alloc);
  emscripten::function("reserve", reserve);
  emscripten::function("append", append);
  emscripten::function("read_packed", read_packed);
  emscripten::function("dispose", dispose);
}

}  // namespace tensorwarp::bindings
