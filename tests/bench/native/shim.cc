// The public C++ API, as far as the benchmark's Python needs it.
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "core/names.h"
#include "tensorwarp/tensorwarp.h"

namespace py = pybind11;

namespace tensorwarp {
namespace {

template <typename T>
T value_of(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

template <typename T>
void assign(T& field, py::handle value) {
  if constexpr (Named<T>) {
    const auto all = names(T{});
    field = static_cast<T>(std::ranges::find(all, value.cast<std::string>()) - all.begin());
  } else {
    field = value.cast<T>();
  }
}

template <typename T>
void assign(std::optional<T>& field, py::handle value) {
  assign(field.emplace(), value);
}

Result<Plan> plan_row(const std::string& op, const std::vector<TensorSpec>& xs,
                      const py::dict& options) {
  const auto read = [&](const char* name, auto& field) {
    if (options.contains(name)) assign(field, options[name]);
  };
  if (op == "resize") {
    ResizeOptions resize;
    read("sizes", resize.sizes);
    read("axes", resize.axes);
    read("roi", resize.roi);
    read("mode", resize.mode);
    read("antialias", resize.antialias);
    read("coordinateTransformationMode", resize.coordinate_transformation_mode);
    read("nearestMode", resize.nearest_mode);
    read("cubicCoeffA", resize.cubic_coeff_a);
    read("excludeOutside", resize.exclude_outside);
    return plan_resize(xs[0], resize);
  }
  if (op == "gridSample") {
    GridSampleOptions sample;
    read("mode", sample.mode);
    read("paddingMode", sample.padding_mode);
    read("alignCorners", sample.align_corners);
    return plan_grid_sample(xs[0], xs[1], sample);
  }
  if (op == "tile") return plan_tile(xs[0], {options["repeats"].cast<Dims>()});
  if (op == "concat") return plan_concat(xs, {options["axis"].cast<int64_t>()});
  return plan_nearest_upsample(xs[0], {options["scales"].cast<Dims>()});
}

// A row's plan, bound to its inputs, which the caller keeps alive.
class Job {
 public:
  Job(const py::dict& row, const std::vector<py::array>& arrays) {
    std::vector<TensorSpec> specs(arrays.size());
    for (size_t i = 0; i < arrays.size(); ++i) {
      const py::dict tensor = row["tensors"][py::int_(i)];
      assign(specs[i].type, tensor["type"]);
      assign(specs[i].dims, tensor["dims"]);
      const auto* bytes = static_cast<const std::byte*>(arrays[i].data());
      inputs_.emplace_back(specs[i], std::span(bytes, static_cast<size_t>(arrays[i].nbytes())));
    }
    plan_ = value_of(plan_row(row["op"].cast<std::string>(), specs, row["options"]));
  }

  Tensor run(ThreadPool* pool) const { return value_of(plan_.run(inputs_, pool)); }

 private:
  std::vector<TensorView> inputs_;
  Plan plan_{nullptr};
};

}  // namespace

PYBIND11_MODULE(shim, module) {
  py::class_<ThreadPool>(module, "ThreadPool").def(py::init<size_t>());
  py::class_<Tensor>(module, "Tensor", py::buffer_protocol()).def_buffer([](const Tensor& tensor) {
    const auto bytes = tensor.view().bytes;
    return py::buffer_info(reinterpret_cast<const uint8_t*>(bytes.data()), std::ssize(bytes));
  });
  py::class_<Job>(module, "Job")
      .def(py::init<const py::dict&, const std::vector<py::array>&>())
      .def("run", &Job::run, py::arg("pool") = nullptr);
  module.def("target", &target);
  module.def("set_target", [](const std::string& name) { return bool{set_target(name)}; });
  module.def("describe", [] { return "C++ on " + std::string(target()) + " (" COMPILER ")"; });
}

}  // namespace tensorwarp
