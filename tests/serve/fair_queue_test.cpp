#include "grader/serve/fair_queue.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace grader::serve {
namespace {

using testing::ElementsAre;

TEST(FairQueue, AddressesTakeTurns) {
  FairQueue queue(10);
  for (const char* job : {"a1", "a2", "a3", "b1", "c1", "b2"}) queue.push(job, {job[0]});
  queue.remove("c1");
  EXPECT_THAT(queue.order(), ElementsAre("a1", "b1", "a2", "b2", "a3"));
}

TEST(FairQueue, AFloodLosesItsOwnPlaces) {
  FairQueue queue(3);
  for (const char* job : {"a1", "a2", "a3"}) EXPECT_EQ(queue.push(job, "a"), std::nullopt);
  EXPECT_EQ(queue.push("a4", "a"), "a4");
  EXPECT_EQ(queue.push("b1", "b"), "a3");
  EXPECT_THAT(queue.order(), ElementsAre("a1", "b1", "a2"));
}

TEST(FairQueue, ANewAddressWaitsForOneJobOfEachOther) {
  EXPECT_TRUE(rc::check([](const std::vector<uint8_t>& arrivals) {
    constexpr int kAddresses = 4;
    FairQueue queue(20);
    for (size_t i = 0; i < arrivals.size(); ++i) {
      queue.push(std::to_string(i), std::to_string(arrivals[i] % kAddresses));
      if (arrivals[i] % 7 == 0) queue.pop();
    }
    RC_ASSERT(queue.push("late", "new") != "late");
    const std::vector<std::string> order = queue.order();
    RC_ASSERT(order.size() <= size_t{20});
    RC_ASSERT(std::ranges::find(order, "late") - order.begin() <= kAddresses);
  }));
}

}  // namespace
}  // namespace grader::serve
