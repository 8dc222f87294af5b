#include "core/crew.h"

#include <chrono>
#include <system_error>

#include "tensorwarp/plan.h"

namespace tensorwarp {
namespace {

constexpr std::chrono::microseconds kPatience(200);

}  // namespace

Crew::Crew(size_t helpers) {
  try {
    while (helpers_.size() < helpers) helpers_.emplace_back([this] { serve(); });
  } catch (const std::system_error&) {
    // The system has no more threads to give. threads() tells how many it gave.
    return;
  }
}

Crew::~Crew() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void Crew::share(size_t seats, const Job& job) {
  if (busy_.test_and_set()) return job(0);
  {
    const std::lock_guard lock(mutex_);
    job_ = &job;
    free_seats_ = seats - 1;
    ++jobs_;
  }
  wake_.notify_all();
  job(0);
  {
    const std::lock_guard lock(mutex_);
    free_seats_ = 0;
  }
  // What is left is one short piece for each helper, and a page's main thread may not sleep.
  while (working_ > 0) std::this_thread::yield();
  busy_.clear();
}

void Crew::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    wake_.wait(lock, [this] { return free_seats_ > 0 || stopping_; });
    if (stopping_) return;
    const size_t seat = free_seats_--;
    const Job& job = *job_;
    const size_t served = jobs_;
    ++working_;
    lock.unlock();
    job(seat);
    --working_;
    // Jobs come in bursts, and waking from sleep takes as long as many of them.
    const auto patience = std::chrono::steady_clock::now() + kPatience;
    while (jobs_ == served && std::chrono::steady_clock::now() < patience)
      std::this_thread::yield();
    lock.lock();
  }
}

ThreadPool::ThreadPool(size_t threads)
    : crew_(std::make_unique<Crew>(threads > 0 ? threads - 1 : 0)) {}

ThreadPool::~ThreadPool() = default;

size_t ThreadPool::threads() const { return crew_->threads(); }

}  // namespace tensorwarp
