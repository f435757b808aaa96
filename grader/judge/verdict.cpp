#include "grader/judge/verdict.h"

#include "grader/base/text.h"
#include "grader/judge/crash.h"

namespace grader {
namespace {

constexpr size_t kRunawayOutputKept = 64 << 10;

struct Fault {
  Verdict verdict;
  std::string kind;
  Phrase reason;
};

Fault crash_fault(const Run& run) {
  Crash crash = explain_crash(run);
  if (!crash.out_of_memory) return {Verdict::kRE, std::move(crash.kind), std::move(crash.reason)};
  return {Verdict::kMLE, "memory", phrase("out of memory: {}", "메모리 부족: {}", crash.reason)};
}

Fault output_fault(const Run& run, const Limits& limits) {
  if (!run.scratch_full) {
    return {Verdict::kOLE, "output",
            phrase("printed more than {} MB", "출력이 {} MB를 넘었습니다", limits.output_mb)};
  }
  return {Verdict::kOLE, "files",
          phrase("wrote too many files, or more than {} MB to them",
                 "파일을 너무 많이 만들었거나 {} MB 넘게 썼습니다", limits.scratch_mb())};
}

std::optional<Fault> fault_of(const Run& run, const Limits& limits) {
  switch (run.ending) {
    case Run::Ending::kCpuLimit:
      return Fault{Verdict::kTLE, "time",
                   phrase("used more than {:g} s of CPU time", "CPU 시간이 {:g}초를 넘었습니다",
                          limits.cpu_seconds)};
    case Run::Ending::kWallLimit:
      return Fault{Verdict::kTLE, "waiting",
                   phrase("was asleep or blocked, and did not end in time",
                          "대기 상태에 머물러 제한 시간 안에 끝나지 않았습니다")};
    case Run::Ending::kMemoryLimit:
      return Fault{Verdict::kMLE, "memory",
                   phrase("used more than {} MB of memory", "메모리 사용량이 {} MB를 넘었습니다",
                          limits.memory_mb)};
    case Run::Ending::kOutputLimit:
      return output_fault(run, limits);
    default:
      return run.succeeded() ? std::nullopt : std::optional(crash_fault(run));
  }
}

}  // namespace

Judgement judge_run(const Problem& problem, const Case& test,
                    const std::optional<std::string>& expected, const Limits& limits, Run run) {
  Judgement result{.expected = expected,
                   .cpu_seconds = run.cpu_seconds,
                   .peak_memory_kb = run.peak_memory_kb,
                   .fresh = !run.warm};
  std::optional<Fault> fault = fault_of(run, limits);
  if (!fault && expected) {
    Ruling ruling = problem.check(test, *expected, run.output);
    result.credit = ruling.credit;
    if (ruling.accepted) {
      result.reason = std::move(ruling.reason);
    } else if (reports_exception(run.errors)) {
      fault = crash_fault(run);
    } else {
      fault = {Verdict::kWA, std::move(ruling.kind), std::move(ruling.reason)};
    }
  }
  if (fault) {
    result.verdict = fault->verdict;
    result.kind = std::move(fault->kind);
    result.reason = std::move(fault->reason);
    result.credit = 0;
  } else if (!expected) {
    result.verdict = Verdict::kUnchecked;
    result.reason = {
        "The reference gave no answer within its limits, so nothing checked the output.",
        "정답 코드가 제한 안에 답을 내지 못해 출력을 확인하지 못했습니다."};
    result.credit = 0;
  }
  const bool cut_short = result.verdict == Verdict::kOLE || result.verdict == Verdict::kTLE;
  result.output = cut_short ? clip(run.output, kRunawayOutputKept) : std::move(run.output);
  result.errors = std::move(run.errors);
  return result;
}

}  // namespace grader
