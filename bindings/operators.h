#pragma once

#include <span>

#include "tensorwarp/plan.h"
#include "values.h"

namespace tensorwarp::bindings {

using Specs = std::span<const TensorSpec>;

// An operator as JavaScript sees it.
struct Operator {
  const char* name;
  size_t input_count;  // 0 for a list of any length.
  Result<Plan> (*plan)(Specs inputs, OptionReader& options);
};

const Operator& operator_named(const val& name);

// From a list of objects with `type` and `dims`, and an object of options. Throws.
Plan plan_for(const Operator& op, const val& tensors, const val& options);

}  // namespace tensorwarp::bindings
