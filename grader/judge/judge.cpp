#include "grader/judge/judge.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/lazy.h"
#include "grader/base/pool.h"
#include "grader/judge/crash.h"
#include "grader/judge/file_use.h"
#include "grader/judge/recent_failures.h"
#include "grader/judge/verdict.h"
#include "grader/judge/wording_check.h"
#include "grader/problem/layout.h"
#include "grader/program/program_tracer.h"
#include "grader/sandbox/run_gate.h"

namespace grader::judge {
namespace {

// CPU time between these shares of the limit could fall on either side of it in company.
constexpr double kNearLimitFrom = 0.9;
constexpr double kNearLimitTo = 1.3;
// A case that needs more than this gains little from a warm start, and is left to a fresh process.
constexpr double kWarmShareOfLimit = 0.5;
constexpr double kLongestWarmSeconds = 0.5;
// So does a longer input, whose pass would have to be repeated afresh as one of the slowest.
constexpr size_t kLongestWarmInput = 128 << 10;
// One warm pass in this many is checked in a fresh process.
constexpr size_t kSuiteSampling = 64;
constexpr size_t kSearchSampling = 1024;
// Repeats of a failure: cheap warm ones, then fresh ones, more of them if a warm one passed.
constexpr int kWarmRepeats = 6;
constexpr int kFreshRepeatsInDoubt = 8;
constexpr double kSecondsForRepeats = 0.1;

sandbox::Limits limits_for(const ProblemInfo& info, const program::Toolchain& toolchain,
                           const program::Build& build, const LimitOverrides& overrides) {
  const sandbox::Limits base = toolchain.base_limits();
  sandbox::Limits limits{info.time_limit.value_or(base.cpu_seconds),
                         info.memory_limit_mb.value_or(base.memory_mb),
                         info.output_limit_mb.value_or(base.output_mb)};
  if (info.language_allowances) limits = toolchain.with_allowance(limits, build.source.language);
  if (build.sanitized) limits = program::sanitizer_limits(limits);
  return {overrides.time_limit.value_or(limits.cpu_seconds),
          overrides.memory_limit_mb.value_or(limits.memory_mb), limits.output_mb};
}

// By content, so that the sample does not depend on the order of runs.
bool in_fresh_sample(const Case& test) {
  const size_t one_in = test.origin == Origin::kSearched ? kSearchSampling : kSuiteSampling;
  return std::hash<std::string>()(test.input) % one_in == 0;
}

bool same_outcome(const Judgement& one, const Judgement& other) {
  return one.verdict == other.verdict && one.credit == other.credit;
}

Judgement as_flaky(Judgement failure) {
  failure.flaky = true;
  failure.notes.push_back(
      {"flaky",
       phrase("The program failed on this input in one run and passed in another. Likely causes: "
              "an uninitialised variable, an index out of range, random numbers, the clock, "
              "threads, or running close to a limit.")});
  return failure;
}

// Without optimisation it compiles sooner, and no faulty step is optimised away.
std::vector<std::string> inspection_flags(Fill fill) {
  return {"-O0",
          fill == Fill::kZero ? "-ftrivial-auto-var-init=zero" : "-ftrivial-auto-var-init=pattern"};
}

}  // namespace

struct Judge::State {
  // A case with its answer, which is worked out once however often the case is run.
  struct Question {
    const Case& test;
    std::optional<std::string> expected;
  };

  Question question(const Case& test) const { return {test, problem.answer_to(test)}; }

  // Every run of a case goes through here, but for the probes for files.
  program::Interaction execute(const program::Program& program, const Question& asked,
                               const sandbox::Invocation& request, bool transcribes = false) const {
    if (interactor == nullptr) return {program.run(request)};
    return interactor->conduct(program, request, asked.test, {asked.expected, transcribes});
  }

  sandbox::Invocation invocation(const Case& test, double seconds, const FileUse& use) const {
    sandbox::Invocation result = use.invocation(build, test, limits);
    result.limits.cpu_seconds = seconds;
    return result;
  }

  FileUse file_use(const Case& test) {
    if (interactor != nullptr || (build.input_files.empty() && build.output_files.empty()))
      return {};
    const std::lock_guard lock(probe_mutex);
    if (!probed_use) probed_use = probe_for_files(problem, build, limits, test);
    return *probed_use;
  }

  sandbox::Run run_probe(const Case& probe, double seconds, bool may_be_warm) {
    sandbox::Run run = run_once({probe}, seconds, may_be_warm && warm_usable()).run;
    if (run.ending != sandbox::Run::Ending::kExited) return run;
    return with_output_from(file_use(probe).output, std::move(run), limits);
  }

  Ruling check(const Case& test, const std::string& answer, std::string_view output) const {
    return original != nullptr ? original->wording.check_edited(test, answer, output)
                               : wording.check(test, answer, output);
  }

  // Why a failure on it must not count, if so.
  std::optional<Phrase> doubt_about(const Question& asked) const {
    if (withheld && withheld(asked.test.input)) return phrase("This input is not for practice.");
    return interactor != nullptr ? std::nullopt : problem.doubt(asked.test, asked.expected);
  }

  Judgement conclude(const Question& asked, program::Interaction done, bool doubts = true) {
    const FileUse use = file_use(asked.test);
    Judgement result =
        interactor != nullptr
            ? judge_interaction(problem, asked.expected, limits, std::move(done))
            : judge_run(problem, std::bind_front(&State::check, this, std::cref(asked.test)),
                        asked.expected, limits,
                        with_output_from(use.output, std::move(done.run), limits));
    if (auto doubt = doubts && result.failed() ? doubt_about(asked) : std::nullopt) {
      result.verdict = Verdict::kUnchecked;
      result.kind.clear();
      std::erase_if(result.notes, [](const Note& note) { return is_lesser_fault(note.id); });
      result.judges_message.clear();
      result.reason = std::move(*doubt);
    }
    if (interactor != nullptr) return result;
    for (Note& note : use.notes(build)) result.notes.push_back(std::move(note));
    return result;
  }

  bool warm_usable() const {
    return !discredited && interactor == nullptr && build.program->starts_warm();
  }

  program::Interaction run_once(const Question& asked, double seconds, bool warm,
                                const std::map<std::string, std::string>& files = {}) {
    sandbox::Invocation request = invocation(asked.test, seconds, file_use(asked.test));
    request.files.insert(files.begin(), files.end());
    request.warm = warm;
    return execute(*build.program, asked, request);
  }

  double warm_seconds() const {
    return std::min(limits.cpu_seconds * kWarmShareOfLimit, kLongestWarmSeconds);
  }

  // Nothing if there is no warm start, or if this case or the last is too slow for one.
  std::optional<Judgement> judge_warm(const Question& asked) {
    if (!warm_usable() || last_run_was_slow || asked.test.input.size() > kLongestWarmInput)
      return std::nullopt;
    Judgement result = conclude(asked, run_once(asked, warm_seconds(), true));
    if (result.verdict == Verdict::kTLE) return std::nullopt;
    return result;
  }

  // Where company may come, a run may overshoot the limit, to show whether it is far beyond it.
  program::Interaction run_fairly(const Question& asked) {
    sandbox::Invocation request = invocation(asked.test, limits.cpu_seconds, file_use(asked.test));
    {
      const sandbox::RunGate::Pass pass(sandbox::RunGate::shared(), false);
      const bool overshoots = has_fellow_workers() || pass.had_company();
      if (overshoots) request.limits.cpu_seconds *= kNearLimitTo;
      program::Interaction done = execute(*build.program, asked, request);
      const sandbox::Run& run = done.run;
      const bool far_beyond = overshoots && run.ending == sandbox::Run::Ending::kCpuLimit;
      const bool near = run.cpu_seconds >= kNearLimitFrom * limits.cpu_seconds && !far_beyond;
      // Company may have come while it ran.
      const bool alone_under_true_limit = !overshoots && !pass.had_company();
      if (!near || alone_under_true_limit) return done;
    }
    request.limits = limits;
    const sandbox::RunGate::Pass pass(sandbox::RunGate::shared(), true);
    return execute(*build.program, asked, request);
  }

  Judgement judge_fresh(const Question& asked) {
    program::Interaction done = run_fairly(asked);
    last_run_was_slow = done.run.cpu_seconds > warm_seconds();
    return conclude(asked, std::move(done));
  }

  // Transcribing slows a conversation down, so the run that gives the verdict goes without, and
  // is repeated. A program that draws random numbers may need several tries to do the same.
  Judgement transcribed(const Question& asked, Judgement judgement) {
    constexpr double kSecondsOfAnOverrun = 0.3;
    constexpr int kTries = 4;
    const bool overran = judgement.verdict == Verdict::kTLE;
    const double seconds =
        overran ? std::min(kSecondsOfAnOverrun, limits.cpu_seconds) : limits.cpu_seconds;
    for (int tries = 0; tries < kTries && judgement.conversation == ""; ++tries) {
      Judgement again = conclude(
          asked, execute(*build.program, asked, invocation(asked.test, seconds, {}), true));
      if (again.verdict != judgement.verdict) continue;
      if (overran) {
        judgement.conversation = std::move(again.conversation);
        return judgement;
      }
      again.cpu_seconds = judgement.cpu_seconds;
      return again;
    }
    return judgement;
  }

  // A case that has failed once has failed, however its later runs go.
  Judgement verdict_from(const Question& asked, Judgement fresh) {
    if (fresh.failed()) {
      fresh = transcribed(asked, std::move(fresh));
      failures.add(asked.test, fresh);
    } else if (std::optional<Judgement> earlier = failures.find(asked.test)) {
      return as_flaky(std::move(*earlier));
    }
    return fresh;
  }

  bool passes_fresh_within(const Question& asked, int runs) {
    while (runs-- > 0) {
      if (!judge_fresh(asked).failed()) return true;
    }
    return false;
  }

  // Whether a case that failed in a fresh process passes in another.
  bool is_flaky(const Question& asked, const Judgement& failure, bool seen_before) {
    if (failure.verdict == Verdict::kTLE) return !seen_before && passes_fresh_within(asked, 1);
    const int affordable = static_cast<int>(kSecondsForRepeats / (failure.cpu_seconds + 1e-3));
    if (!warm_usable()) {
      return passes_fresh_within(asked, std::clamp(affordable, 1, kFreshRepeatsInDoubt));
    }
    for (int left = std::clamp(affordable * 4, 1, kWarmRepeats); left > 0; --left) {
      const std::optional<Judgement> warm = judge_warm(asked);
      if (!warm || same_outcome(*warm, failure)) continue;
      discredited = true;
      return passes_fresh_within(asked, kFreshRepeatsInDoubt);
    }
    return passes_fresh_within(asked, 1);
  }

  // Null if the sanitizers do not apply or the program does not compile with them.
  std::shared_ptr<const program::Program> sanitized(const std::vector<std::string>& flags) {
    std::unique_lock lock(sanitized_mutex);
    const auto& program = sanitized_programs[flags];
    lock.unlock();
    return program.get([&] {
      return toolchain.build_sanitized(build.source, flags).value_or(program::Build()).program;
    });
  }

  std::optional<program::Interaction> run_sanitized(const Question& asked,
                                                    const std::vector<std::string>& flags) {
    sandbox::Invocation request = invocation(asked.test, 0, file_use(asked.test));
    request.limits = program::sanitizer_limits(limits);
    try {
      if (const auto program = sanitized(flags)) return execute(*program, asked, request);
    } catch (const HarnessError&) {
      // The sanitizers cannot run here, and the verdict stands without them.
    }
    return std::nullopt;
  }

  std::string sanitizer_report(const sandbox::Run& run) const {
    return sanitizer_summary(run.errors, build.source.file.filename().string());
  }

  const Problem& problem;
  const program::Toolchain& toolchain;
  const program::Build build;
  const sandbox::Limits limits;
  const Withheld withheld;
  State* original = nullptr;
  const WordingCheck wording{problem, limits, std::bind_front(&State::run_probe, this)};
  std::atomic<bool> discredited{false};
  std::atomic<bool> last_run_was_slow{false};
  RecentFailures failures;
  std::mutex probe_mutex;
  std::optional<FileUse> probed_use;
  std::mutex sanitized_mutex;
  std::map<std::vector<std::string>, Lazy<std::shared_ptr<const program::Program>>>
      sanitized_programs;
  const program::Interactor* const interactor = problem.interactor();
  const program::ProgramTracer tracer{build.source, toolchain, interactor};
};

Judge::Judge(const Problem& problem, const program::Toolchain& toolchain, program::Build build,
             LimitOverrides overrides, Withheld withheld) {
  const sandbox::Limits limits = limits_for(problem.info(), toolchain, build, overrides);
  state_.reset(new State{problem, toolchain, std::move(build), limits, std::move(withheld)});
}

Judge::Judge(const Judge& original, program::Build build) {
  State& model = *original.state_;
  build.input_files = model.build.input_files;
  build.output_files = model.build.output_files;
  state_.reset(new State{model.problem, model.toolchain, std::move(build), model.limits});
  state_->original = &model;
  const std::lock_guard lock(model.probe_mutex);
  state_->probed_use = model.probed_use;
}

Judge::~Judge() = default;

const sandbox::Limits& Judge::limits() const { return state_->limits; }

const program::Build& Judge::build() const { return state_->build; }

const Tracer* Judge::tracer() { return &state_->tracer; }

bool Judge::warm_runs_discredited() const { return state_->discredited; }

Judgement Judge::judge(const Case& test) {
  const State::Question asked = state_->question(test);
  std::optional<Judgement> warm = state_->judge_warm(asked);
  if (warm && !warm->failed() && !in_fresh_sample(test)) return std::move(*warm);
  Judgement fresh = state_->judge_fresh(asked);
  if (warm && !warm->fresh && !same_outcome(*warm, fresh)) state_->discredited = true;
  return state_->verdict_from(asked, std::move(fresh));
}

Judgement Judge::judge_afresh(const Case& test) {
  const State::Question asked = state_->question(test);
  return state_->verdict_from(asked, state_->judge_fresh(asked));
}

Judgement Judge::repeat_afresh(const Trial& warm) {
  Judgement fresh = state_->judge_fresh({warm.test, warm.judgement.expected});
  if (!same_outcome(warm.judgement, fresh)) state_->discredited = true;
  if (fresh.failed()) state_->failures.add(warm.test, fresh);
  return fresh;
}

Judgement Judge::screen(const Case& test, double time_share) {
  const State::Question asked = state_->question(test);
  return state_->conclude(
      asked, state_->run_once(asked, time_limit() * time_share, state_->warm_usable()));
}

Judgement Judge::screen_with(const Case& test, double seconds,
                             const std::map<std::string, std::string>& files) {
  const State::Question asked = state_->question(test);
  return state_->conclude(asked, state_->run_once(asked, seconds, state_->warm_usable(), files),
                          /*doubts=*/false);
}

Judgement Judge::confirm(const Case& test) {
  const State::Question asked = state_->question(test);
  const std::optional<Judgement> earlier = state_->failures.find(test);
  Judgement fresh = state_->judge_fresh(asked);
  if (fresh.failed() || fresh.cpu_seconds < kSecondsForRepeats)
    fresh = state_->transcribed(asked, std::move(fresh));
  if (fresh.failed()) {
    const bool flaky = state_->is_flaky(asked, fresh, earlier.has_value());
    return flaky ? as_flaky(std::move(fresh)) : fresh;
  }
  if (earlier) return as_flaky(*earlier);
  const std::optional<Judgement> warm = state_->judge_warm(asked);
  if (warm && !same_outcome(*warm, fresh)) state_->discredited = true;
  return fresh;
}

std::string Judge::locate_crash(const Case& test) {
  const auto done = state_->run_sanitized({test, test.answer}, {});
  return done ? state_->sanitizer_report(done->run) : "";
}

std::optional<source::Profile> Judge::profile(const Case& test, double seconds) {
  program::Source sampled = state_->build.source;
  const std::optional<source::Dialect> dialect = state_->toolchain.dialect_of(sampled);
  if (!dialect || state_->interactor != nullptr) return std::nullopt;
  try {
    const source::Outline outline(
        sampled.text ? *sampled.text : decode_text(read_file(sampled.file)), *dialect);
    const source::SampledSource made = source::with_sampling(outline);
    sampled.text = made.text;
    const program::Build build = state_->toolchain.build_for_screening(sampled);
    if (build.program == nullptr) return std::nullopt;
    sandbox::Invocation request = state_->invocation(test, seconds, state_->file_use(test));
    request.files.insert(made.files.begin(), made.files.end());
    return source::read_profile(outline, build.program->run(request).errors);
  } catch (const HarnessError&) {
    return std::nullopt;  // The verdict stands without it.
  }
}

void Judge::prepare_inspection(Fill fill) { state_->sanitized(inspection_flags(fill)); }

std::optional<SanitizedRun> Judge::inspect(const Case& test, Fill fill) {
  const State::Question asked = state_->question(test);
  auto done = state_->run_sanitized(asked, inspection_flags(fill));
  // GCC before 12 cannot fill variables.
  if (!done) done = state_->run_sanitized(asked, {"-O0"});
  if (!done) return std::nullopt;
  std::string report = state_->sanitizer_report(done->run);
  return SanitizedRun{state_->conclude(asked, std::move(*done)), std::move(report)};
}

}  // namespace grader::judge
