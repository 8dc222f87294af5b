#include "values.h"

#include <algorithm>
#include <cmath>

namespace tensorwarp::bindings {
namespace {

// Longer than any palette, and far longer than any list with an entry for each axis.
constexpr double kMaxListLength = 1 << 18;

bool is(const val& value, const char* type) { return value.typeOf().strictlyEquals(val(type)); }

bool is_unset(const val& value) { return value.isUndefined() || value.isNull(); }

bool is_list(const val& value) {
  return is(value, "object") && !value.isNull() && value["length"].isNumber();
}

std::string listed(std::span<const char* const> words, const char* quote) {
  std::string all;
  for (const char* word : words) all += sentence({all.empty() ? "" : ", ", quote, word, quote});
  return all;
}

void read_field(const char* name, const val& object, const char* key, auto& to) {
  require(!is_unset(object), name, " is missing");
  read(sentence({name, ".", key}).c_str(), object[key], to);
}

}  // namespace

std::string shown(const val& value) {
  if (is_list(value)) return "a list";
  if (is(value, "function")) return "a function";
  if (is(value, "object") && !value.isNull()) return "an object";
  const auto start = val::global("String")(value).call<val>("slice", 0, 60).as<std::string>();
  return value.isString() ? "'" + start + "'" : start;
}

void read(const char* name, const val& value, bool& flag) {
  flag = value.isTrue();
  if (!flag && !value.isFalse()) {
    refuse(ErrorCode::invalid_argument, {name, " is ", shown(value), "; it must be true or false"});
  }
}

void read(const char* name, const val& value, double& number) {
  if (value.isNumber()) {
    number = value.as<double>();
  } else if (is(value, "bigint")) {
    number = val::global("Number")(value).as<double>();
  } else {
    refuse(ErrorCode::invalid_argument, {name, " is ", shown(value), "; it must be a number"});
  }
}

void read(const char* name, const val& value, int64_t& integer) {
  double number = 0;
  read(name, value, number);
  require(std::isfinite(number) && number == std::floor(number), name, " is ", number,
          "; it must be an integer");
  if (std::abs(number) > 0x1p53) {
    refuse(number > 0 ? ErrorCode::too_large : ErrorCode::invalid_argument,
           {name, " is ", number, "; it must be a safe integer"});
  }
  integer = static_cast<int64_t>(number);
}

void read(const char* name, const val& value, Size& size) {
  read_field(name, value, "width", size.width);
  read_field(name, value, "height", size.height);
}

void read(const char* name, const val& value, Rectangle& area) {
  read_field(name, value, "x", area.x);
  read_field(name, value, "y", area.y);
  read_field(name, value, "width", area.width);
  read_field(name, value, "height", area.height);
}

void read(const char* name, const val& value, Placement& placement) {
  read_field(name, value, "image", placement.image);
  read_field(name, value, "tensor", placement.tensor);
  read_field(name, value, "crop", placement.crop);
  read_field(name, value, "content", placement.content);
}

void read(const char* name, const val& value, Color& color) {
  std::vector<int64_t> levels;
  read(name, value, levels);
  bool valid = levels.size() == 3 || levels.size() == 4;
  for (size_t i = 0; valid && i < color.size(); ++i) {
    const int64_t level = i < levels.size() ? levels[i] : 255;
    color[i] = static_cast<uint8_t>(level);
    valid = color[i] == level;
  }
  require(valid, name, " is ", levels, "; it must be [r, g, b] or [r, g, b, a], from 0 to 255");
}

size_t read_word(const char* name, const val& value, std::span<const char* const> allowed) {
  for (size_t i = 0; i < allowed.size(); ++i) {
    if (value.strictlyEquals(val(allowed[i]))) return i;
  }
  refuse(ErrorCode::invalid_argument,
         {name, " is ", shown(value), "; it must be one of ", listed(allowed, "'")});
}

size_t list_length(const char* name, const val& value) {
  if (!is_list(value)) {
    refuse(ErrorCode::invalid_argument,
           {name, " is ", shown(value), "; it must be an array or a typed array"});
  }
  const auto length = value["length"].as<double>();
  require(length >= 0 && length <= kMaxListLength, name, " has ", length, " entries; the limit is ",
          kMaxListLength);
  return static_cast<size_t>(length);
}

TensorSpec read_spec(const val& tensor) {
  TensorSpec spec;
  read("type", tensor["type"], spec.type);
  read("dims", tensor["dims"], spec.dims);
  return spec;
}

val to_js(const TensorSpec& spec) {
  val dims = val::array();
  for (size_t i = 0; i < spec.dims.size(); ++i) dims.set(i, static_cast<double>(spec.dims[i]));
  val object = val::object();
  object.set("type", val(name_of(spec.type)));
  object.set("dims", dims);
  return object;
}

val to_js(const Error& error) {
  val refusal = val::object();
  refusal.set("code", val(name_of(error.code)));
  refusal.set("message", val::u8string(error.message.c_str()));
  return refusal;
}

OptionReader::OptionReader(val options)
    : options_(is_unset(options) ? val::object() : std::move(options)) {
  if (!is(options_, "object") || is_list(options_)) {
    refuse(ErrorCode::invalid_argument, {"options is ", shown(options_), "; it must be an object"});
  }
}

std::optional<val> OptionReader::find(const char* name) {
  if (known_.empty() || known_.back() != name) known_.push_back(name);
  val value = options_[name];
  if (is_unset(value)) return std::nullopt;
  return value;
}

void OptionReader::finish() const {
  const val keys = val::global("Object").call<val>("keys", options_);
  for (size_t i = 0, count = keys["length"].as<size_t>(); i < count; ++i) {
    const val key = keys[i];
    const auto matches = [&](const char* name) { return key.strictlyEquals(val(name)); };
    if (options_[key].isUndefined() || std::ranges::any_of(known_, matches)) continue;
    refuse(ErrorCode::invalid_argument,
           {"there is no option ", shown(key), "; the options are ", listed(known_, ""), ", out"});
  }
  if (missing_) refuse(ErrorCode::invalid_argument, {"the option ", missing_, " is required"});
}

}  // namespace tensorwarp::bindings
