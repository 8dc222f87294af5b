#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace tensorwarp {

// The threads of a ThreadPool.
class Crew {
 public:
  using Job = std::function<void(size_t seat)>;

  explicit Crew(size_t helpers);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  size_t threads() const { return helpers_.size() + 1; }

  // Runs job(0) here, and job(1) to job(seats - 1) on whichever helpers wake before job(0) returns.
  // So each must take work from a common queue until none is left.
  void share(size_t seats, const Job& job);

 private:
  void serve();

  std::atomic_flag busy_;
  std::mutex mutex_;
  std::condition_variable wake_;
  const Job* job_ = nullptr;
  size_t free_seats_ = 0;
  bool stopping_ = false;
  std::atomic<size_t> jobs_ = 0;  // How many there have been.
  std::atomic<size_t> working_ = 0;
  std::vector<std::thread> helpers_;
};

}  // namespace tensorwarp
