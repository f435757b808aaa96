#include "grader/sandbox/run_gate.h"

#include <gtest/gtest.h>

#include <future>

#include "grader/sandbox/sandbox.h"

namespace grader::sandbox {
namespace {

TEST(RunGate, NobodyJoinsARunThatIsAlone) {
  RunGate gate;
  std::vector<std::jthread> workers(4);
  for (std::jthread& worker : workers) {
    worker = std::jthread([&gate] {
      for (int run = 0; run < 200; ++run) {
        const bool alone = run % 7 == 0;
        const RunGate::Pass pass(gate, alone);
        std::this_thread::yield();
        EXPECT_FALSE(alone && pass.had_company());
      }
    });
  }
}

TEST(RunGate, RunThatIsAloneHoldsBackEverySandboxButItsOwn) {
  Sandbox compilers({.role = Confinement::Role::kCompiler});
  Sandbox programs({});
  std::optional<RunGate::Pass> alone(std::in_place, RunGate::shared(), true);
  auto compiled =
      std::async(std::launch::async, [&] { return compilers.run({{"/bin/true"}}, {}); });
  EXPECT_TRUE(programs.run({{"/bin/sleep", "0.2"}}, {})->succeeded());
  EXPECT_EQ(compiled.wait_for(std::chrono::seconds(0)), std::future_status::timeout);
  EXPECT_FALSE(alone->had_company());
  alone.reset();
  EXPECT_TRUE(compiled.get()->succeeded());
}

}  // namespace
}  // namespace grader::sandbox
