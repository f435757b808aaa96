#include "grader/oracle/reference.h"

#include <gtest/gtest.h>

#include "tests/support/workbench.h"

namespace grader::oracle {
namespace {

TEST(Reference, ASearchHurriesItOnceItHasTwiceRunOutOfTime) {
  const Workbench bench;
  // It spends as many milliseconds of CPU time as the input says.
  const fs::path file = bench.save("a.c", R"(#include <stdio.h>
    #include <time.h>
    int main() { long n; scanf("%ld", &n); while (clock() < n * 1000) {} puts("done"); })");
  const ProblemSpec spec{.reference_time_limit = 0.6};
  const Reference reference({file}, spec, bench.toolchain, nullptr);
  const auto answers = [&](const std::string& input) {
    return reference.solve(input, Asker::kSearch).outcome == Solution::Outcome::kAnswered;
  };
  EXPECT_TRUE(answers("0"));
  EXPECT_FALSE(answers("9001"));
  EXPECT_TRUE(answers("301"));
  EXPECT_FALSE(answers("9002"));
  EXPECT_FALSE(answers("302"));
  EXPECT_TRUE(answers("1"));
  EXPECT_EQ(reference.solve("302", Asker::kSuite).text, "done\n");
}

}  // namespace
}  // namespace grader::oracle
