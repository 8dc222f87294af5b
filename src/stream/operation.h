#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/memory.h"
#include "core/refusal.h"
#include "stream/place.h"
#include "stream/stage.h"
#include "tensorwarp/plan.h"

namespace tensorwarp {

// What a Plan holds: work that comes in independent units, which threads may share.
class Operation {
 public:
  // One thread's working memory for one run.
  class Worker {
   public:
    // Cannot fail, and gives the same bits however the units are divided.
    virtual void run(size_t first_unit, size_t end_unit) = 0;

   protected:
    ~Worker() = default;
  };

  virtual ~Operation() = default;

  // Trusts the places to fit the specs. Throws std::bad_alloc, if at all, before it writes.
  void run(std::span<const Place> from, Place to, ThreadPool* pool, Scratch& scratch) const;

  virtual std::string describe() const = 0;

  std::string_view name;
  std::vector<TensorSpec> inputs;
  TensorSpec output;
  size_t units = 0;
  double cycles = 0;  // A rough cost, which decides whether threads pay.
  size_t table_bytes = 0;

 private:
  virtual Worker* start(std::span<const Place> from, Place to, Scratch& scratch) const = 0;
  void run_shared(std::span<const Place> from, Place to, Crew& crew, size_t seats,
                  Scratch& scratch) const;
};

using OperationPtr = std::shared_ptr<Operation>;

// The operation whose output is a stage's bytes. An empty output needs no stage.
OperationPtr drain(StagePtr stage, TensorSpec output);

// The plan for the operation that `make` returns, or the reason why it refused.
Result<Plan> make_plan(std::string_view name, std::span<const TensorSpec> inputs,
                       const auto& make) {
  return guarded(name, [&] {
    const OperationPtr operation = make();
    operation->name = name;
    operation->inputs.assign(inputs.begin(), inputs.end());
    return Plan(operation);
  });
}

}  // namespace tensorwarp
