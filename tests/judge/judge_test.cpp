#include "grader/judge/judge.h"

#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "grader/base/error.h"
#include "grader/base/pool.h"
#include "grader/base/text.h"
#include "grader/judge/crash.h"
#include "grader/sandbox/run_gate.h"
#include "tests/support/workbench.h"

namespace grader::judge {
namespace {

using testing::HasSubstr;

const Case kCase{
    .name = "one", .group = kSearchGroup, .input = "21\n", .origin = Origin::kSearched};

class EchoProblem : public Problem {
 public:
  const ProblemInfo& info() const override { return info_; }
  std::string validate(std::string_view text, const std::string&) const override {
    return std::string(text);
  }
  std::optional<std::string> solve(const std::string& input) const override { return input; }
  Ruling check(const Case& test, const std::string& answer,
               std::string_view output) const override {
    ++checks;
    if (test.name == "breaks the checker") throw HarnessError("the checker crashed");
    return {split_tokens(answer) == split_tokens(output)};
  }
  Size size(const std::string&) const override { return {}; }
  bool agrees(const Case&, const std::string&, const std::string&) const override { return true; }
  Suite suite(uint64_t) const override { return suite_of({kCase}); }
  std::unique_ptr<CaseSource> search(uint64_t) const override { return nullptr; }
  Suite stored_cases() const override { return {}; }

  mutable std::atomic<int> checks{0};

 private:
  ProblemInfo info_;
};

// For behaviour that no real program shows on demand.
struct ScriptedProgram : program::Program {
  sandbox::Run run(const sandbox::Invocation& invocation) const override {
    sandbox::Run result = script(invocation);
    result.warm = invocation.warm;
    return result;
  }
  bool starts_warm() const override { return warm; }

  std::function<sandbox::Run(const sandbox::Invocation&)> script;
  bool warm = false;
};

class JudgeTest : public testing::Test {
 protected:
  Judge judge_of(const std::string& name, const std::string& text, LimitOverrides limits = {}) {
    return {problem_, bench_.toolchain, bench_.build(name, text), limits};
  }

  Judge scripted(bool warm,
                 std::function<::grader::sandbox::Run(const sandbox::Invocation&)> script) {
    auto program = std::make_shared<ScriptedProgram>();
    program->script = std::move(script);
    program->warm = warm;
    return {problem_, bench_.toolchain, {.source = {.language = "c"}, .program = program}, {}};
  }

  EchoProblem problem_;
  Workbench bench_;
};

TEST_F(JudgeTest, AllowancesApplyUnlessOverridden) {
  const sandbox::Limits usual = judge_of("a.py", "pass").limits();
  EXPECT_EQ(usual.cpu_seconds, 8);
  EXPECT_EQ(usual.memory_mb, 1056);
  EXPECT_EQ(judge_of("a.py", "pass", {.time_limit = 1}).limits().cpu_seconds, 1);
}

TEST_F(JudgeTest, GivesEachVerdictFromAFreshProcess) {
  for (const auto& [text, verdict, kind] :
       std::vector<std::tuple<std::string, Verdict, std::string>>{
           {"print(0)", Verdict::kWA, ""},
           {"[][int(input())]", Verdict::kRE, "IndexError"},
           {"import threading; threading.Thread(target=lambda: 1 / 0).start()", Verdict::kRE,
            "ZeroDivisionError"},
           {"exit(5)", Verdict::kRE, "exit 5"},
           {"bytes(1 << 60)", Verdict::kMLE, "memory"},
           {"while True: print('x' * 9999)", Verdict::kOLE, "output"},
           {"while True: pass", Verdict::kTLE, "time"}}) {
    const Judgement result = judge_of("a.py", text, {.time_limit = 0.6}).judge(kCase);
    EXPECT_EQ(result.verdict, verdict) << text;
    EXPECT_EQ(result.kind, kind);
    EXPECT_TRUE(result.fresh);
  }
  EXPECT_FALSE(judge_of("a.py", R"(print(input(), end=' \r\n'))").judge(kCase).failed());
}

TEST_F(JudgeTest, SuppliesInputTxtOnlyToProgramsThatNeedIt) {
  const Judgement needy = judge_of("a.py", "print(open('input.txt').read())").judge(kCase);
  EXPECT_FALSE(needy.failed());
  ASSERT_EQ(needy.notes.size(), 1U);
  EXPECT_EQ(needy.notes[0].id, "needs-input-txt");
  const std::string optional = "import os\nif not os.path.exists('input.txt'): print(input())";
  const Judgement content = judge_of("a.py", optional).judge(kCase);
  EXPECT_FALSE(content.failed());
  EXPECT_TRUE(content.notes.empty());
  EXPECT_TRUE(judge_of("a.py", "print(0)  # input.txt").judge(kCase).notes.empty());
}

TEST_F(JudgeTest, LocatesACrash) {
  Judge judge = judge_of("bug.c",
                         "#include <stdlib.h>\nint main() {\n  volatile int* a = malloc(4);\n"
                         "  free((int*)a);\n  return a[0];\n}");
  EXPECT_THAT(judge.locate_crash(kCase), AllOf(HasSubstr("use-after-free"), HasSubstr("bug.c:5")));
  EXPECT_EQ(judge_of("a.py", "1 / 0").locate_crash(kCase), "");
}

TEST_F(JudgeTest, CrashingCheckerIsOurErrorAndIsNotRetried) {
  EXPECT_THROW(judge_of("a.py", "pass").judge({"breaks the checker"}), HarnessError);
  EXPECT_EQ(problem_.checks, 1);
}

TEST_F(JudgeTest, WarmFailureThatIsNotFreshEndsWarmRuns) {
  Judge judge = scripted(true, [](const sandbox::Invocation& given) -> ::grader::sandbox::Run {
    return {.output = given.warm ? "0" : "21"};
  });
  EXPECT_FALSE(judge.judge(kCase).failed());
  EXPECT_TRUE(judge.warm_runs_discredited());
  EXPECT_TRUE(judge.screen(kCase, 1).fresh);
}

TEST_F(JudgeTest, SampledPassesExposeAWarmRunThatFlatters) {
  Judge judge = scripted(true, [](const sandbox::Invocation& given) -> ::grader::sandbox::Run {
    return {.output = given.warm ? std::string(given.input) : "wrong"};
  });
  for (int n = 0; n < 1000; ++n) judge.judge({"", "basics", std::to_string(n)});
  EXPECT_TRUE(judge.warm_runs_discredited());
}

TEST_F(JudgeTest, FailureThatShowsOnceIsFlaky) {
  for (const bool judged_first : {false, true}) {
    int runs = 0;
    Judge judge = scripted(false, [&runs](const sandbox::Invocation&) -> ::grader::sandbox::Run {
      return {.output = runs++ == 0 ? "0" : "21"};
    });
    if (judged_first) judge.judge(kCase);
    const Judgement result = judge.confirm(kCase);
    EXPECT_TRUE(result.flaky);
    EXPECT_EQ(result.output, "0");
  }
  EXPECT_FALSE(judge_of("a.py", "print(0)").confirm(kCase).flaky);
}

TEST_F(JudgeTest, ResultNearTheLimitIsRerunAlone) {
  std::optional<sandbox::RunGate::Pass> company(std::in_place, sandbox::RunGate::shared(), false);
  Judge judge = scripted(false, [&company](const sandbox::Invocation&) -> ::grader::sandbox::Run {
    const double seconds = company ? 2.2 : 1.7;
    company.reset();
    return {.output = "21", .cpu_seconds = seconds};
  });
  EXPECT_EQ(judge.judge(kCase).cpu_seconds, 1.7);
}

Verdict verdict_as_one_of_two_workers(Judge& judge) {
  Verdict verdict = Verdict::kAC;
  run_each(2, 2, [&](size_t index) {
    if (index == 0) verdict = judge.judge(kCase).verdict;
  });
  return verdict;
}

TEST_F(JudgeTest, HangThatAnotherWorkerJoinsLateIsNotRerun) {
  int runs = 0;
  Judge judge =
      scripted(false, [&runs](const sandbox::Invocation& asked) -> ::grader::sandbox::Run {
        if (++runs == 1) const sandbox::RunGate::Pass latecomer(sandbox::RunGate::shared(), false);
        return {.ending = ::grader::sandbox::Run::Ending::kCpuLimit,
                .cpu_seconds = asked.limits.cpu_seconds};
      });
  EXPECT_EQ(verdict_as_one_of_two_workers(judge), Verdict::kTLE);
  EXPECT_EQ(runs, 1);
}

TEST_F(JudgeTest, RunThatEndsDuringItsOvershootIsNotAccepted) {
  Judge judge = scripted(false, [](const sandbox::Invocation& asked) -> ::grader::sandbox::Run {
    constexpr double kNeeded = 2.2;
    if (asked.limits.cpu_seconds > kNeeded) return {.output = "21", .cpu_seconds = kNeeded};
    return {.ending = ::grader::sandbox::Run::Ending::kCpuLimit,
            .cpu_seconds = asked.limits.cpu_seconds};
  });
  EXPECT_EQ(verdict_as_one_of_two_workers(judge), Verdict::kTLE);
}

TEST(Crash, KindHasNoValuesAndReasonHasThePlace) {
  for (const auto& [errors, kind, reason] : std::vector<std::array<std::string, 3>>{
           {"Traceback (most recent call last):\n  File \"a.py\", line 3, in f\n    "
            "d[5]\nKeyError: 5",
            "KeyError", "KeyError: 5 (a.py:3)"},
           {"Exception in thread \"main\" java.util.NoSuchElementException\n"
            "\tat java.base/java.util.Scanner.next(Scanner.java:9)\n\tat Main.main(A.java:4)",
            "java.util.NoSuchElementException", "java.util.NoSuchElementException (A.java:4)"},
           {"terminate called after throwing an instance of 'std::out_of_range'\n  what():  n is 7",
            "std::out_of_range", "std::out_of_range: n is 7"},
           {"TypeError: x is not a function\n    at f (a.js:2:1)", "TypeError",
            "TypeError: x is not a function (a.js:2:1)"},
           {"thread 'main' panicked at a.rs:2:5:\nthe index is 9", "panic",
            "the index is 9 (a.rs:2:5)"},
           {"a.c:4:9: runtime error: index 12 out of bounds", "index",
            "index 12 out of bounds (a.c:4:9)"}}) {
    const Crash crash = explain_crash({.code = 1, .errors = errors});
    EXPECT_EQ(crash.kind, kind);
    EXPECT_EQ(crash.reason.english, reason);
  }
  EXPECT_EQ(explain_crash({::grader::sandbox::Run::Ending::kSignalled, SIGSEGV}).kind, "SIGSEGV");
}

}  // namespace
}  // namespace grader::judge
