#include "grader/base/background.h"

#include <gtest/gtest.h>
#include <poll.h>

#include "grader/base/error.h"

namespace grader {
namespace {

TEST(Background, IsInterruptedAtItsEndAndNoOtherThreadIs) {
  bool stopped = false;
  {
    const Background waiting([&] {
      pollfd interrupt{.fd = interrupt_descriptor(), .events = POLLIN};
      ::poll(&interrupt, 1, 60'000);
      stopped = interrupted();
      throw_if_interrupted();
    });
  }
  EXPECT_TRUE(stopped);
  EXPECT_FALSE(interrupted());
}

}  // namespace
}  // namespace grader
