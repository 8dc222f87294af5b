#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "tensorwarp/result.h"
#include "tensorwarp/tensor.h"

namespace tensorwarp {

class Crew;
class Operation;

// Threads that share a large job with the caller's. They sleep between jobs, and results are the
// same, bit for bit, on any number of them. A pool that is busy leaves a job to its caller alone.
class ThreadPool {
 public:
  // `threads` counts the caller's own.
  explicit ThreadPool(size_t threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  size_t threads() const;

 private:
  friend class Operation;
  std::unique_ptr<Crew> crew_;
};

// An operator with its shapes, options and tables worked out. It never changes, so it is cheap to
// copy and safe to run from several threads at once.
class Plan {
 public:
  explicit Plan(std::shared_ptr<const Operation> operation) : operation_(std::move(operation)) {}

  const TensorSpec& output() const;
  const Operation& operation() const { return *operation_; }  // For the library's own bindings.
  // The passes and kernels chosen, for people to read. The wording may change in any release.
  std::string describe() const;

  // Fills `out`, which may not overlap an input.
  Status run(std::span<const TensorView> inputs, const MutableTensorView& out,
             ThreadPool* pool = nullptr) const;
  Status run(std::initializer_list<TensorView> inputs, const MutableTensorView& out,
             ThreadPool* pool = nullptr) const {
    return run(std::span(inputs), out, pool);
  }

  // Fills a new tensor.
  Result<Tensor> run(std::span<const TensorView> inputs, ThreadPool* pool = nullptr) const;
  Result<Tensor> run(std::initializer_list<TensorView> inputs, ThreadPool* pool = nullptr) const {
    return run(std::span(inputs), pool);
  }

 private:
  std::shared_ptr<const Operation> operation_;
};

// The instruction set that new plans use: "AVX-512", "AVX2", "SSE4", "NEON" or "WASM SIMD128".
// It starts as the best that this processor has.
std::string_view target();
// Makes new plans use another instruction set, to test or time it.
Status set_target(std::string_view name);

}  // namespace tensorwarp
