// Resident tensors, which JavaScript holds by handle.
#include <emscripten/bind.h>

#include "api/operands.h"
#include "core/shape.h"
#include "host.h"
#include "values.h"

namespace tensorwarp::bindings {
namespace {

Tensor& tensor_at(size_t handle) { return *reinterpret_cast<Tensor*>(handle); }

// Needs no memory, so a change that has been made is always reported.
val layout_of(const Tensor& tensor, int64_t axis) {
  val layout = to_js(tensor.spec());
  layout.set("handle", reinterpret_cast<size_t>(&tensor));
  layout.set("address", reinterpret_cast<size_t>(tensor.bytes().data()));
  layout.set("size", tensor.bytes().size());
  layout.set("run", tensor.spacing().run);
  layout.set("pitch", tensor.spacing().pitch);
  layout.set("capacity", static_cast<double>(tensor.capacity(axis)));
  return layout;
}

val alloc(const val& spec, bool zeroed) {
  return answer("alloc", [&] {
    const auto make = zeroed ? Tensor::zeros : Tensor::uninitialized;
    return layout_of(*new Tensor(unwrap(make(read_spec(spec)))), 0);
  });
}

val reserve(size_t handle, const val& room) {
  return answer("reserve", [&] {
    int64_t axis = 0;
    int64_t capacity = 0;
    OptionReader(room).required("axis", axis).required("capacity", capacity).finish();
    Growth::reserve(tensor_at(handle), axis, capacity);
    return layout_of(tensor_at(handle), axis);
  });
}

val append(size_t handle, const val& x, const val& options) {
  return answer("append", [&] {
    int64_t axis = 0;
    OptionReader(options).required("axis", axis).finish();
    const Operand operand = {
        .address = reinterpret_cast<const std::byte*>(x["address"].as<size_t>()),
        .size = 0,
        .spacing = {x["run"].as<size_t>(), x["pitch"].as<size_t>()}};
    Scratch scratch;
    Growth::append(tensor_at(handle), read_spec(x), operand.place(0, scratch), axis, scratch);
    return layout_of(tensor_at(handle), axis);
  });
}

// Into the current call's first plain array.
val read_packed(size_t handle) {
  return answer("data", [&] {
    const Tensor& tensor = tensor_at(handle);
    Scratch scratch;
    transfer(Place(tensor.bytes().data(), tensor.spacing(), scratch), bytes_of(tensor.spec()),
             Operand().place(0, scratch));
    return val::undefined();
  });
}

void dispose(size_t handle) { delete &tensor_at(handle); }

}  // namespace

EMSCRIPTEN_BINDINGS(tensors) {
  emscripten::function("alloc", alloc);
  emscripten::function("reserve", reserve);
  emscripten::function("append", append);
  emscripten::function("read_packed", read_packed);
  emscripten::function("dispose", dispose);
}

}  // namespace tensorwarp::bindings
