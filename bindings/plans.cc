// The package's path: it keeps plans by handle, and runs them on operands in or outside the heap.
#include "plans.h"

#include <emscripten/bind.h>
#include <malloc.h>

#include "api/operands.h"
#include "operators.h"
#include "stream/operation.h"

namespace tensorwarp::bindings {
namespace {

ThreadPool* pool = nullptr;

val plan(const val& name, const val& tensors, const val& options) {
  return answer("plan", [&] {
    auto held = std::make_unique<HeldPlan>(plan_for(operator_named(name), tensors, options));
    const Operation& operation = held->plan.operation();
    held->operands.resize(operation.inputs.size() + 1);
    val made = to_js(operation.output);
    made.set("operands", reinterpret_cast<size_t>(held->operands.data()));
    made.set("bytes", operation.table_bytes);
    made.set("handle", reinterpret_cast<size_t>(held.release()));
    return made;
  });
}

val run(size_t handle) {
  const auto& [plan, operands] = plan_at(handle);
  return answer("run", [&] {
    const size_t count = operands.size() - 1;
    Scratch scratch;
    auto* places = scratch.take_for<Place>(count + 1);
    for (size_t i = 0; i <= count; ++i) {
      if (i < count) require_apart(operands[i].memory(), operands[count].memory());
      new (places + i) Place(operands[i].place(static_cast<int>(i), scratch));
    }
    plan.operation().run({places, count}, places[count], pool, scratch);
    return val::undefined();
  });
}

void free_plan(size_t handle) { delete &plan_at(handle); }

val target_name() { return val(std::string(target()).c_str()); }

size_t heap_bytes_in_use() { return mallinfo().uordblks; }

#ifdef __EMSCRIPTEN_PTHREADS__
void start_threads(size_t threads) { pool = new ThreadPool(threads); }
#endif

}  // namespace

EMSCRIPTEN_BINDINGS(plans) {
  emscripten::function("plan", plan);
  emscripten::function("run", run);
  emscripten::function("free_plan", free_plan);
  emscripten::function("target", target_name);
  emscripten::function("heap_bytes_in_use", heap_bytes_in_use);
#ifdef __EMSCRIPTEN_PTHREADS__
  emscripten::function("start_threads", start_threads);
#endif
}

}  // namespace tensorwarp::bindings
