// The tests that start threads, which are also the ones to run under ThreadSanitizer.
#include <gtest/gtest.h>

#include <functional>
#include <thread>
#include <vector>

#include "native/support/random_calls.h"

namespace tensorwarp::test {
namespace {

void on_four_threads(const std::function<void()>& work) {
  std::vector<std::thread> threads;
  for (int i = 0; i < 4; ++i) threads.emplace_back(work);
  for (std::thread& thread : threads) thread.join();
}

bool gives(const Result<Tensor>& result, const Array& expected) {
  return result && Array(result->view()) == expected;
}

TEST(Threads, GiveTheSameBitsInAnyNumber) {
  ThreadPool pools[] = {ThreadPool(1), ThreadPool(2), ThreadPool(5), ThreadPool(16)};
  Dice dice(1);
  for (int repeat = 0; repeat < 40; ++repeat) {
    const Call call = random_call(dice, kLarge);
    const Plan plan = *call.plan();
    const Array expected(call.run().value().view());
    for (ThreadPool& pool : pools) {
      EXPECT_TRUE(gives(plan.run(call.views(), &pool), expected))
          << call.text << " on " << pool.threads();
    }
  }
}

TEST(Threads, CanShareOnePlanAndOnePool) {
  ThreadPool pool(3);
  Dice dice(2);
  for (int repeat = 0; repeat < 60; ++repeat) {
    const Call call = random_call(dice, repeat % 3 == 0 ? kLarge : kSmall);
    const Plan plan = *call.plan();
    const Array expected(call.run().value().view());
    on_four_threads([&] {
      EXPECT_TRUE(gives(plan.run(call.views()), expected)) << call.text;
      EXPECT_TRUE(gives(plan.run(call.views(), &pool), expected)) << call.text;
    });
  }
}

TEST(Threads, CanPlanAtTheSameTime) {
  on_four_threads([] {
    Dice dice(3);
    for (int repeat = 0; repeat < 30; ++repeat) {
      EXPECT_EQ(discrepancy(random_call(dice, kSmall)), "");
    }
  });
}

TEST(Threads, CountTheCaller) {
  EXPECT_EQ(ThreadPool(0).threads(), 1U);
  EXPECT_EQ(ThreadPool(1).threads(), 1U);
  EXPECT_EQ(ThreadPool(4).threads(), 4U);
}

}  // namespace
}  // namespace tensorwarp::test
