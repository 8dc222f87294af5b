// Small cases whose answers came from other implementations. They check the reference too.
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>

#include "core/names.h"
#include "native/support/call.h"

namespace tensorwarp::test {
namespace {

using Json = nlohmann::json;

template <typename T>
T parse(const Json& json) {
  if constexpr (Named<T>) {
    const auto all = names(T{});
    const auto found = std::find(all.begin(), all.end(), json.get<std::string>());
    if (found == all.end()) throw std::invalid_argument(json.dump());
    return static_cast<T>(found - all.begin());
  } else {
    return json.get<T>();
  }
}

template <typename T>
std::optional<T> option(const Json& options, const char* name) {
  if (!options.contains(name)) return {};
  return parse<T>(options[name]);
}

TensorSpec spec_of(const Json& tensor) {
  return {parse<Type>(tensor["type"]), parse<Dims>(tensor["dims"])};
}

// JSON has no NaN or infinity, so those are strings.
std::vector<double> values_of(const Json& tensor) {
  std::vector<double> values;
  for (const Json& value : tensor["data"]) {
    values.push_back(value.is_string() ? std::stod(parse<std::string>(value))
                                       : parse<double>(value));
  }
  return values;
}

ResizeOptions resize_options(const Json& o) {
  return {
      .sizes = o.value("sizes", Dims{}),
      .scales = o.value("scales", std::vector<double>{}),
      .axes = o.value("axes", Dims{}),
      .mode = option<Mode>(o, "mode"),
      .antialias = option<bool>(o, "antialias"),
      .roi = o.value("roi", std::vector<double>{}),
      .coordinate_transformation_mode = option<CoordinateMode>(o, "coordinateTransformationMode"),
      .nearest_mode = option<NearestMode>(o, "nearestMode"),
      .cubic_coeff_a = option<double>(o, "cubicCoeffA"),
      .exclude_outside = option<bool>(o, "excludeOutside"),
      .extrapolation_value = option<double>(o, "extrapolationValue"),
      .keep_aspect_ratio_policy = option<AspectRatioPolicy>(o, "keepAspectRatioPolicy"),
  };
}

Call call_of(const Json& entry) {
  std::vector<Array> in;
  for (const Json& tensor : entry["inputs"]) in.emplace_back(spec_of(tensor), values_of(tensor));
  const auto op = parse<std::string>(entry["op"]);
  const Json& o = entry["options"];
  if (op == "resize") return resize_call(in[0], resize_options(o));
  if (op == "tile") return tile_call(in[0], {parse<Dims>(o["repeats"])});
  if (op == "nearestUpsample") return nearest_upsample_call(in[0], {parse<Dims>(o["scales"])});
  if (op == "concat") return concat_call(in, {parse<int64_t>(o["axis"])});
  return grid_sample_call(in[0], in.at(1),
                          {option<Mode>(o, "mode").value_or(Mode::linear),
                           option<PaddingMode>(o, "paddingMode").value_or(PaddingMode::zeros),
                           o.value("alignCorners", false)});
}

// The rounding of an integer result is part of `atol` in the file, and not part of a slack.
reference::Estimates expected_of(const Json& entry) {
  reference::Estimates expected{spec_of(entry["expected"]), {}};
  const double rounding = reference::is_floating(expected.spec.type) ? 0 : 0.5;
  const double slack = std::max(0.0, parse<double>(entry["atol"]) - rounding);
  for (const double value : values_of(entry["expected"])) {
    expected.elements.push_back({value, slack});
  }
  return expected;
}

Array rounded(const reference::Answer& answer) {
  if (const auto* array = std::get_if<Array>(&answer)) return *array;
  const auto& [spec, elements] = std::get<reference::Estimates>(answer);
  Array array(spec);
  for (size_t i = 0; i < elements.size(); ++i) array.set(i, elements[i].exact);
  return array;
}

Json edge_cases() {
  Json entries = Json::parse(std::ifstream(TENSORWARP_TESTS_DIR "/data/edge-cases.json"));
  // A fraction does not fit the C++ type of these scales.
  std::erase_if(entries.get_ref<Json::array_t&>(), [](const Json& entry) {
    return entry["name"] == "throws-nearest-upsample-fraction";
  });
  return entries;
}

TEST(EdgeCases, PinTheReference) {
  for (const Json& entry : edge_cases()) {
    const Call call = call_of(entry);
    const auto answer = call.reference(call.inputs);
    ASSERT_EQ(!answer, entry.contains("throws")) << entry["name"];
    if (!answer) continue;
    EXPECT_EQ(reference::mismatch(rounded(*answer), expected_of(entry)), "") << entry["name"];
  }
}

TEST(EdgeCases, PinTheLibrary) {
  for (const Json& entry : edge_cases()) {
    const Result<Tensor> result = call_of(entry).run();
    ASSERT_EQ(!result, entry.contains("throws")) << entry["name"];
    if (!result) continue;
    EXPECT_EQ(reference::mismatch(Array(result->view()), expected_of(entry)), "") << entry["name"];
  }
}

}  // namespace
}  // namespace tensorwarp::test
