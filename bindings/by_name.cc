// The five operators by name, for programs that use the Embind module without the package.
// Each takes tensors `{ type, dims, data }` and options, and returns a tensor or a refusal.
#include <emscripten/bind.h>

#include "operators.h"

namespace tensorwarp::bindings {
namespace {

val heap_view(std::span<const std::byte> bytes) {
  return val(
      emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const uint8_t*>(bytes.data())));
}

val class_name(const val& data) { return data[val::global("Symbol")["toStringTag"]]; }

// Whether an array of that class holds elements of `type`, or their bits.
bool holds(const val& data, Type type) {
  const bool half = type == Type::float16 || type == Type::bfloat16;
  const std::string_view own = name_of(type);
  const std::string pattern = sentence({"^(big)?(", own,
                                        half                    ? "|uint16"
                                        : type == Type::boolean ? "|uint8"
                                                                : "",
                                        ")"});
  return val::global("RegExp")
      .new_(val(pattern.c_str()), val("i"))
      .call<bool>("test", class_name(data));
}

Tensor copy_in(const val& tensor) {
  const val data = tensor["data"];
  require(val::global("ArrayBuffer").call<bool>("isView", data), "data is ", shown(data),
          "; it must be a typed array");
  const val bytes =
      val::global("Uint8Array").new_(data["buffer"], data["byteOffset"], data["byteLength"]);
  Tensor copy = unwrap(Tensor::uninitialized(read_spec(tensor)));
  require(holds(data, copy.spec().type), "data is a ", shown(class_name(data)),
          ", which cannot hold ", copy.spec());
  const auto size = bytes["length"].as<double>();
  require(size == copy.bytes().size(), "data has ", size, " bytes; ", copy.spec(), " needs ",
          copy.bytes().size());
  heap_view(copy.bytes()).call<void>("set", bytes);
  return copy;
}

val call(const char* name, const val& tensors, const val& options) {
  return answer(name, [&] {
    std::vector<Tensor> copies;
    for (size_t i = 0, count = list_length("xs", tensors); i < count; ++i) {
      const val tensor = tensors[i];
      require(!tensor.isNull() && !tensor.isUndefined(), "a tensor is ", shown(tensor));
      copies.push_back(copy_in(tensor));
    }
    const Plan plan = plan_for(operator_named(val(name)), tensors, options);
    const Tensor y = unwrap(plan.run(std::vector<TensorView>(copies.begin(), copies.end())));
    const val array_class = val::global()[class_name(tensors[0]["data"])];
    val result = to_js(y.spec());
    result.set("data", array_class.new_(heap_view(y.bytes()).call<val>("slice")["buffer"]));
    return result;
  });
}

val list_of(const auto&... tensors) { return val::global("Array").call<val>("of", tensors...); }

val resize(const val& x, const val& options) { return call("resize", list_of(x), options); }
val tile(const val& x, const val& options) { return call("tile", list_of(x), options); }
val concat(const val& xs, const val& options) { return call("concat", xs, options); }

val grid_sample(const val& x, const val& grid, const val& options) {
  return call("grid_sample", list_of(x, grid), options);
}

val nearest_upsample(const val& x, const val& options) {
  return call("nearest_upsample", list_of(x), options);
}

}  // namespace

EMSCRIPTEN_BINDINGS(by_name) {
  emscripten::function("resize", resize);
  emscripten::function("grid_sample", grid_sample);
  emscripten::function("nearest_upsample", nearest_upsample);
  emscripten::function("tile", tile);
  emscripten::function("concat", concat);
}

}  // namespace tensorwarp::bindings
