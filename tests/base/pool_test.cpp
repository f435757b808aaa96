#include "grader/base/pool.h"

#include <gtest/gtest.h>

#include <atomic>
#include <numeric>
#include <stdexcept>
#include <thread>

#include "grader/base/cores.h"

namespace grader {
namespace {

// Runs tasks 0 to count - 1, of uneven length, and gives the order in which they were delivered.
std::vector<int> deliveries(int jobs, int count, int stop_at, int throw_at = -1) {
  std::vector<int> delivered;
  int next = 0;
  run_in_order(jobs, [&]() -> Task {
    if (next == count) return {};
    return [&, index = next++]() -> Delivery {
      std::this_thread::sleep_for(std::chrono::microseconds(index % 7 == 0 ? 300 : 0));
      if (index == throw_at) throw std::runtime_error("task failed");
      return [&, index] {
        delivered.push_back(index);
        return index != stop_at;
      };
    };
  });
  return delivered;
}

std::vector<int> first_numbers(int count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

TEST(Pool, DeliversInOrderWhateverTheJobs) {
  for (const int jobs : {1, 2, 8}) EXPECT_EQ(deliveries(jobs, 500, -1), first_numbers(500));
}

TEST(Pool, DeliversNothingAfterAStop) { EXPECT_EQ(deliveries(8, 500, 140), first_numbers(141)); }

TEST(Pool, AnExceptionCountsOnlyIfItsTurnComes) {
  EXPECT_EQ(deliveries(8, 500, 14, 15), first_numbers(15));
  EXPECT_THROW(deliveries(8, 500, 16, 15), std::runtime_error);
}

TEST(Pool, PinsAWorkerToEachCoreAndThenLetsTheCallerGo) {
  const std::vector<int> cores = allowed_cores();
  run_each(available_cores(), cores.size(), [](size_t) { EXPECT_EQ(allowed_cores().size(), 1U); });
  EXPECT_EQ(allowed_cores(), cores);
}

TEST(Pool, RunsEachIndexOnce) {
  std::vector<std::atomic<int>> runs(300);
  run_each(4, runs.size(), [&](size_t index) { ++runs[index]; });
  for (const std::atomic<int>& count : runs) EXPECT_EQ(count, 1);
}

}  // namespace
}  // namespace grader
