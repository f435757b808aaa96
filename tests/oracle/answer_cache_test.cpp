#include "grader/oracle/answer_cache.h"

#include <gtest/gtest.h>

#include <stdexcept>

namespace grader::oracle {
namespace {

TEST(AnswerCache, SolvesOnceUntilItIsFull) {
  AnswerCache cache(3000);
  int solved = 0;
  const auto solve = [&] { return Solution{.text = std::string(1000, 'a' + solved++)}; };
  EXPECT_EQ(cache.get("1", solve).value().text[0], 'a');
  EXPECT_EQ(cache.get("2", solve).value().text[0], 'b');
  EXPECT_EQ(cache.get("1", solve).value().text[0], 'a');
  EXPECT_EQ(cache.get("3", solve).value().text[0], 'c');
  EXPECT_EQ(cache.get("1", solve).value().text[0], 'd');
}

TEST(AnswerCache, ForgetsAnAttemptThatThrewOrGaveNothing) {
  AnswerCache cache(3000);
  EXPECT_FALSE(cache.get("1", [] { return std::nullopt; }));
  EXPECT_THROW(cache.get("1", []() -> Solution { throw std::runtime_error("full disk"); }),
               std::runtime_error);
  EXPECT_EQ(cache.get("1", [] { return Solution{.text = "2"}; }).value().text, "2");
}

}  // namespace
}  // namespace grader::oracle
