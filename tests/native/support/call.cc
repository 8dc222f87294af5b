#include "native/support/call.h"

#include <iomanip>
#include <list>
#include <sstream>

#include "core/names.h"
#include "native/support/fenced.h"
#include "reference/reference.h"

namespace tensorwarp::test {
namespace {

// Writes options as " name=value", leaving out those that are unset.
class Text {
 public:
  explicit Text(const std::string& start) { stream_ << std::setprecision(17) << start; }

  template <typename T>
  Text& add(const char* name, const T& value) {
    stream_ << ' ' << name << '=';
    if constexpr (Named<T>) {
      stream_ << name_of(value);
    } else {
      stream_ << value;
    }
    return *this;
  }

  template <typename T>
  Text& add(const char* name, const std::optional<T>& value) {
    return value ? add(name, *value) : *this;
  }

  template <typename T>
  Text& add(const char* name, const std::vector<T>& list) {
    if (list.empty()) return *this;
    add(name, list[0]);
    for (size_t i = 1; i < list.size(); ++i) stream_ << ',' << list[i];
    return *this;
  }

  Text& add(const ResizeOptions& o) {
    add("like", o.like).add("mode", o.mode).add("antialias", o.antialias);
    add("sizes", o.sizes).add("scales", o.scales).add("axes", o.axes).add("roi", o.roi);
    add("coordinates", o.coordinate_transformation_mode).add("nearest_mode", o.nearest_mode);
    add("cubic_coeff_a", o.cubic_coeff_a).add("exclude_outside", o.exclude_outside);
    add("extrapolation_value", o.extrapolation_value).add("policy", o.keep_aspect_ratio_policy);
    add("align_corners", o.align_corners).add("half_pixel_centers", o.half_pixel_centers);
    return add("sampling_mode", o.sampling_mode);
  }

  operator std::string() const { return stream_.str(); }  // NOLINT(google-explicit-constructor)

 private:
  std::ostringstream stream_;
};

std::string report(const Call& call, const std::string& problem) {
  Text text(problem + " in " + call.text);
  for (const Array& x : call.inputs) text.add("type", x.spec.type).add("dims", x.spec.dims);
  if (const Result<Plan> plan = call.plan()) text.add("plan", plan->describe());
  return text;
}

std::string run_fenced(const Call& call, const Array& expected, Placement placement,
                       ThreadPool* pool) {
  const Result<Plan> plan = call.plan();
  if (!plan) return plan.error().message;
  if (plan->output() != expected.spec) return "the plan's output differs";

  std::list<Fenced> inputs;
  std::vector<TensorView> views;
  for (const Array& x : call.inputs) {
    inputs.emplace_back(x.spec, placement).assign(x);
    views.push_back(inputs.back().view());
  }
  const Fenced out(expected.spec, placement);
  const Status status = plan->run(views, out.view(), pool);
  if (!status) return status.error().message;
  if (out.holds(expected)) return "";
  const std::string wrong = reference::mismatch(Array(TensorView(out.view())), expected);
  return wrong.empty() ? "memory outside the output was written" : wrong;
}

std::string inconsistency(const Call& call, const Array& expected) {
  static ThreadPool pool(3);
  const auto check = [&](const char* how, Placement placement, ThreadPool* threads) {
    const std::string problem = run_fenced(call, expected, placement, threads);
    return problem.empty() ? "" : report(call, how + problem);
  };
  return check("with a plan, ", Placement::at_end, nullptr) +
         check("on threads, ", Placement::at_start, &pool) +
         check("with spare capacity, ", Placement::spaced, &pool);
}

}  // namespace

std::vector<TensorView> Call::views() const {
  std::vector<TensorView> all;
  for (const Array& x : inputs) all.push_back(x.view());
  return all;
}

Result<Plan> Call::plan() const {
  std::vector<TensorSpec> specs;
  for (const Array& x : inputs) specs.push_back(x.spec);
  return planner(specs);
}

Call resize_call(const Array& x, const ResizeOptions& options) {
  return {Text("resize").add(options),
          {x},
          [=](auto in) { return plan_resize(in[0], options); },
          [=](auto in) { return resize(in[0], options); },
          [=](const auto& in) { return reference::resize(in[0], options); }};
}

Call resize_grad_call(const Array& dy, const Dims& input_dims, const ResizeOptions& options) {
  return {Text("resize_grad").add("input_dims", input_dims).add(options),
          {dy},
          [=](auto in) { return plan_resize_grad(in[0], input_dims, options); },
          [=](auto in) { return resize_grad(in[0], input_dims, options); },
          [=](const auto& in) { return reference::resize_grad(in[0], input_dims, options); }};
}

Call grid_sample_call(const Array& x, const Array& grid, const GridSampleOptions& options) {
  return {Text("grid_sample")
              .add("mode", options.mode)
              .add("padding_mode", options.padding_mode)
              .add("align_corners", options.align_corners),
          {x, grid},
          [=](auto in) { return plan_grid_sample(in[0], in[1], options); },
          [=](auto in) { return grid_sample(in[0], in[1], options); },
          [=](const auto& in) { return reference::grid_sample(in[0], in[1], options); }};
}

Call affine_grid_call(const Array& theta, const AffineGridOptions& options) {
  return {Text("affine_grid").add("size", options.size).add("align_corners", options.align_corners),
          {theta},
          [=](auto in) { return plan_affine_grid(in[0], options); },
          [=](auto in) { return affine_grid(in[0], options); },
          [=](const auto& in) { return reference::affine_grid(in[0], options); }};
}

Call nearest_upsample_call(const Array& x, const NearestUpsampleOptions& options) {
  return {Text("nearest_upsample").add("scales", options.scales),
          {x},
          [=](auto in) { return plan_nearest_upsample(in[0], options); },
          [=](auto in) { return nearest_upsample(in[0], options); },
          [=](const auto& in) { return reference::nearest_upsample(in[0], options); }};
}

Call tile_call(const Array& x, const TileOptions& options) {
  return {Text("tile").add("repeats", options.repeats),
          {x},
          [=](auto in) { return plan_tile(in[0], options); },
          [=](auto in) { return tile(in[0], options); },
          [=](const auto& in) { return reference::tile(in[0], options); }};
}

Call concat_call(const std::vector<Array>& xs, const ConcatOptions& options) {
  return {Text("concat").add("axis", options.axis), xs,
          [=](auto in) { return plan_concat(in, options); },
          [=](auto in) { return concat(in, options); },
          [=](const auto& in) { return reference::concat(in, options); }};
}

std::string discrepancy(const Call& call) {
  const std::optional<reference::Answer> answer = call.reference(call.inputs);
  const Result<Tensor> result = call.run();
  if (!answer) return result || call.plan() ? report(call, "bad arguments were accepted") : "";
  if (!result) return report(call, result.error().message);
  const Array actual(result->view());
  const std::string wrong = reference::mismatch(actual, *answer);
  return wrong.empty() ? inconsistency(call, actual) : report(call, wrong);
}

std::string inconsistency(const Call& call) {
  const Result<Tensor> result = call.run();
  if (result) return inconsistency(call, Array(result->view()));
  return call.plan() ? report(call, "only the single call was refused") : "";
}

}  // namespace tensorwarp::test
