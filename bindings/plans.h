#pragma once

#include <cstddef>
#include <vector>

#include "host.h"
#include "tensorwarp/plan.h"

namespace tensorwarp::bindings {

// What the handle of a plan points to.
struct HeldPlan {
  Plan plan;
  std::vector<Operand> operands;  // The inputs, then the output.
};

inline const HeldPlan& plan_at(size_t handle) { return *reinterpret_cast<HeldPlan*>(handle); }

}  // namespace tensorwarp::bindings
