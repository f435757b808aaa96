#include "grader/base/deadline.h"

#include <gtest/gtest.h>
#include <poll.h>

#include <cmath>

#include "grader/base/error.h"
#include "grader/base/pool.h"

namespace grader {
namespace {

void wait_for_interrupt() {
  pollfd interrupt{.fd = interrupt_descriptor(), .events = POLLIN};
  ::poll(&interrupt, 1, -1);
  throw_if_interrupted();
}

TEST(Deadline, EndsTheWorkOfEveryWorkerAndNothingAfterIt) {
  const Deadline deadline(0.02, Deadline::Clock::kWall);
  EXPECT_FALSE(deadline.run([] { run_each(3, 3, [](size_t) { wait_for_interrupt(); }); }));
  EXPECT_FALSE(interrupted());
  EXPECT_TRUE(std::isinf(seconds_to_deadline()));
}

TEST(Deadline, AnOuterOneEndsTheWorkOfAnInnerOne) {
  const Deadline outer(0.02, Deadline::Clock::kWall);
  EXPECT_FALSE(outer.run([] {
    Deadline(3600, Deadline::Clock::kWall).run([] {
      EXPECT_LT(seconds_to_deadline(), 1);
      wait_for_interrupt();
    });
    ADD_FAILURE() << "the inner deadline took the interrupt for its own";
  }));
}

TEST(Deadline, PassesOnAnInterruptThatIsNotItsOwn) {
  EXPECT_THROW(Deadline(3600, Deadline::Clock::kWall).run([] { throw Interrupted(); }),
               Interrupted);
}

TEST(Deadline, OnTheWorkClockWaitsForCompilations) {
  std::optional<WorkClock::Pause> compiling(std::in_place);
  const Deadline deadline(0.001, Deadline::Clock::kWork);
  EXPECT_FALSE(Deadline(0.05, Deadline::Clock::kWall).run(wait_for_interrupt));
  EXPECT_TRUE(deadline.run(throw_if_interrupted));
  compiling.reset();
  EXPECT_FALSE(deadline.run(wait_for_interrupt));
}

}  // namespace
}  // namespace grader
