#include "grader/packages/outside_program.h"

#include <gmock/gmock.h>

#include "tests/support/workbench.h"

namespace grader::packages {
namespace {

TEST(OutsideProgram, SanitizersFindWhatAPlainRunSurvives) {
  const Workbench bench;
  const fs::path file = bench.save("a.c", R"(#include <stdio.h>
    int main() { int n; scanf("%d", &n); printf("%d\n", n * n); })");
  const OutsideProgram square("reference", {file}, bench.toolchain);
  EXPECT_TRUE(square.run({.input = "100000"}).succeeded());
  EXPECT_EQ(square.run_sanitized({.input = "3"}).value().output, "9\n");
  const sandbox::Run overflow = square.run_sanitized({.input = "100000"}).value();
  EXPECT_FALSE(overflow.succeeded());
  EXPECT_THAT(overflow.errors, testing::HasSubstr("signed integer overflow"));

  const OutsideProgram script("reference", {bench.save("a.py", "print(1)")}, bench.toolchain);
  EXPECT_FALSE(script.run_sanitized({}));
}

}  // namespace
}  // namespace grader::packages
