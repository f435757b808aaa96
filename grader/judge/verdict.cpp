#include "grader/judge/verdict.h"

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/judge/crash.h"
#include "grader/problem/layout.h"
#include "grader/program/causes.h"

namespace grader::judge {
namespace {

constexpr size_t kRunawayOutputKept = 64 << 10;

Fault crash_fault(const sandbox::Run& run) {
  Crash crash = explain_crash(run);
  if (!crash.out_of_memory) return {Verdict::kRE, std::move(crash.kind), std::move(crash.reason)};
  return {Verdict::kMLE, "memory", phrase("out of memory: {}", crash.reason)};
}

Fault output_fault(const sandbox::Run& run, const sandbox::Limits& limits) {
  if (!run.scratch_full) {
    return {Verdict::kOLE, "output", phrase("printed more than {} MB", limits.output_mb)};
  }
  return {Verdict::kOLE, "files",
          phrase("wrote too many files, or more than {} MB to them", limits.scratch_mb())};
}

// For a run that ended itself with a status other than 0, and reported no exception: the notes on
// its faults if a penalty could stand in for each, and otherwise none.
std::vector<Note> exit_status_notes(const OutputCheck& check, const std::string& expected,
                                    const sandbox::Run& run) {
  Ruling ruling;
  try {
    ruling = check(expected, run.output);
  } catch (const HarnessError&) {
    return {};  // The case has failed whatever the checker makes of it.
  }
  const bool near_miss = std::ranges::any_of(ruling.notes, is_lesser_fault, &Note::id);
  if (ruling.accepted ? ruling.credit < 1 : !near_miss) return {};
  const Phrase advice = phrase(
      "A program must end with status 0. In C and C++, write 'int main' and end it with "
      "'return 0;'.");
  ruling.notes.push_back(
      {kExitStatusFault,
       ruling.accepted
           ? phrase(
                 "On at least one case the output is right, and only the exit status fails it. {}",
                 advice)
           : advice});
  return std::move(ruling.notes);
}

// A run that failed by itself has no ruling, and nor has one whose output nothing could check.
Judgement judgement_of(const Problem& problem, const std::optional<std::string>& expected,
                       sandbox::Run run, std::optional<Fault> fault, std::optional<Ruling> ruling) {
  Judgement result{.expected = expected,
                   .credit = 0,
                   .cpu_seconds = run.cpu_seconds,
                   .peak_memory_kb = run.peak_memory_kb,
                   .fresh = !run.warm};
  if (ruling) {
    if (ruling->accepted || ruling->kind == kPartlyRight) result.credit = ruling->credit;
    const Verdict verdict = ruling->kind == kSeveralAnswers ? Verdict::kUnchecked : Verdict::kWA;
    if (!ruling->accepted) fault = {verdict, std::move(ruling->kind), ruling->reason};
    result.reason = std::move(ruling->reason);
    result.notes = std::move(ruling->notes);
    result.judges_message = std::move(ruling->judges_message);
  }
  if (fault) {
    result.verdict = fault->verdict;
    result.kind = std::move(fault->kind);
    result.reason = std::move(fault->reason);
    if (auto obstacle = program::obstacle_in(run)) result.notes.push_back(std::move(*obstacle));
  } else if (!ruling) {
    result.verdict = Verdict::kUnchecked;
    result.reason =
        !problem.info().has_reference
            ? phrase("There is no reference, so nothing checked the output.")
            : phrase(
                  "The reference gave no answer within its limits, so nothing checked the output.");
  }
  const bool cut_short = result.verdict == Verdict::kOLE || result.verdict == Verdict::kTLE;
  result.output = cut_short ? clip(run.output, kRunawayOutputKept) : std::move(run.output);
  result.errors = std::move(run.errors);
  return result;
}

}  // namespace

std::optional<Fault> fault_of(const sandbox::Run& run, const sandbox::Limits& limits) {
  switch (run.ending) {
    case sandbox::Run::Ending::kCpuLimit:
      return Fault{Verdict::kTLE, "time",
                   phrase("used more than {:g} s of CPU time", limits.cpu_seconds)};
    case sandbox::Run::Ending::kWallLimit:
      if (run.deadlocked) {
        return Fault{Verdict::kTLE, "deadlock",
                     phrase("The program and the interactor were both waiting to read. The program "
                            "may not have flushed its output, or may have left out a line end.")};
      }
      return Fault{Verdict::kTLE, "waiting",
                   phrase("was asleep or blocked, and did not end in time")};
    case sandbox::Run::Ending::kMemoryLimit:
      return Fault{Verdict::kMLE, "memory",
                   phrase("used more than {} MB of memory", limits.memory_mb)};
    case sandbox::Run::Ending::kOutputLimit:
      return output_fault(run, limits);
    default:
      return run.succeeded() ? std::nullopt : std::optional(crash_fault(run));
  }
}

Judgement judge_run(const Problem& problem, const OutputCheck& check,
                    const std::optional<std::string>& expected, const sandbox::Limits& limits,
                    sandbox::Run run) {
  std::optional<Fault> fault = fault_of(run, limits);
  std::vector<Note> notes;
  if (fault && expected && fault->kind == fmt::format("exit {}", run.code))
    notes = exit_status_notes(check, *expected, run);
  std::optional<Ruling> ruling;
  if (!fault && expected) ruling = check(*expected, run.output);
  if (ruling && !ruling->accepted && reports_exception(run.errors)) {
    fault = crash_fault(run);
    ruling.reset();
  }
  Judgement result =
      judgement_of(problem, expected, std::move(run), std::move(fault), std::move(ruling));
  result.notes.insert(result.notes.begin(), notes.begin(), notes.end());
  return result;
}

Judgement judge_interaction(const Problem& problem, const std::optional<std::string>& expected,
                            const sandbox::Limits& limits, program::Interaction done) {
  std::optional<Fault> fault = done.ruling ? std::nullopt : fault_of(done.run, limits);
  if (!expected) done.ruling.reset();
  Judgement result = judgement_of(problem, expected, std::move(done.run), std::move(fault),
                                  std::move(done.ruling));
  result.conversation = std::move(done.transcript);
  if (result.kind == "waiting") {
    result.notes.push_back(
        {"maybe-unflushed",
         phrase("If the program was waiting for a reply, it may not have flushed its output.")});
  }
  return result;
}

}  // namespace grader::judge
