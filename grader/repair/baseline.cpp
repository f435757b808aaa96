#include "grader/repair/baseline.h"

#include <algorithm>

#include "grader/base/pool.h"
#include "grader/base/stopwatch.h"

namespace grader::repair {

namespace {

// Slow cases are left to the confirmation, as long as a few others remain.
void drop_slow_runs(std::vector<Baseline::Run>& runs, double noise) {
  constexpr size_t kFewest = 4;
  if (runs.size() <= kFewest) return;
  std::vector<double> times(runs.size());
  std::ranges::transform(runs, times.begin(), &Baseline::Run::seconds);
  std::ranges::sort(times);
  const double longest = noise + 2 * times[kFewest - 1];
  runs.erase(std::remove_if(runs.begin() + 1, runs.end(),
                            [&](const Baseline::Run& run) { return run.seconds > longest; }),
             runs.end());
}

}  // namespace

void Baseline::build() {
  const bool python = builder_.dialect == source::Dialect::kPython;
  if (python) traceable_ = builder_.ordinary(outline_.text()).judge;
  if (allows_schemas_) {
    runner_ =
        builder_.for_screening(python ? unedited_.text() : source::with_probes(outline_)).judge;
  }
  allows_schemas_ = allows_schemas_ && runner_ != nullptr;
  if (!allows_schemas_) runner_ = builder_.ordinary(outline_.text()).judge;
}

Baseline::Run Baseline::run(const Case& test, bool traced) const {
  judge::Judgement judgement =
      allows_schemas_ ? run_schema(*runner_, unedited_, source::kNone, test, cases_.ample_seconds)
                      : runner_->screen_with(test, cases_.ample_seconds, {});
  Run result{&test, judgement.verdict, std::move(judgement.output), judgement.cpu_seconds};
  if (allows_schemas_ && !traceable_) {
    result.lines_not_run = source::lines_not_run(outline_, judgement.errors);
  } else if (traced && traceable_ && !judge::is_overrun(result.verdict)) {
    const Tracer& tracer = *traceable_->tracer();
    if (const std::optional<Trace> trace = tracer.trace(test.input)) {
      const std::vector<int> all = tracer.lines();
      std::set<int>& lines = result.lines_not_run.emplace(all.begin(), all.end());
      for (const int line : trace->lines) lines.erase(line);
    }
  }
  return result;
}

void Baseline::update(int jobs, double seconds) {
  // Tracing Python takes a run of its own.
  constexpr size_t kTracedEvery = 3;
  const Stopwatch clock;
  const bool first = cases_met_ == 0;
  if (first) build();
  if (runner_ == nullptr) return;
  std::vector<const ScreeningSet::Entry*> due;
  std::vector<size_t> turns;
  size_t counts[2] = {};
  for (; cases_met_ < cases_.entries.size(); ++cases_met_) {
    due.push_back(&cases_.entries[cases_met_]);
    turns.push_back(counts[due.back()->failing ? 1 : 0]++);
  }
  // Failures and passes take turns, so that a slow program meets some of both.
  std::vector<size_t> order(due.size());
  for (size_t i = 0; i < order.size(); ++i) order[i] = i;
  std::ranges::stable_sort(order, {}, [&](size_t i) { return turns[i]; });
  std::vector<std::optional<Run>> runs(due.size());
  const double deadline = clock.seconds() + seconds;
  run_each(jobs, due.size(), [&](size_t place) {
    const size_t i = order[place];
    const bool early = turns[i] < kTracedEvery;
    if (early || clock.seconds() < deadline)
      runs[i] = run(due[i]->test, early || turns[i] % kTracedEvery == 0);
  });
  for (size_t i = 0; i < due.size(); ++i) {
    std::optional<Run>& done = runs[i];
    if (!done || (judge::is_overrun(done->verdict) && !due[i]->failing)) continue;
    done->reported = due[i]->reported;
    if (done->verdict == judge::Verdict::kAC) passes_.push_back(*done);
    if (judge::is_failure(done->verdict)) failures_.push_back(*done);
  }
  if (!first) return;
  if (failures_.empty() && allows_schemas_) {
    allows_schemas_ = false;
    passes_.clear();
    cases_met_ = 0;
    return update(jobs, seconds);
  }
  const double noise = builder_.dialect == source::Dialect::kJava ? 0.15 : 0.03;
  drop_slow_runs(failures_, noise);
  drop_slow_runs(passes_, noise);
  std::vector<double> times;
  times.reserve(passes_.size());
  for (const Run& pass : passes_) times.push_back(pass.seconds);
  std::ranges::sort(times);
  if (!times.empty()) usual_seconds_ = times[times.size() / 2];
}

double Baseline::seconds_for(const Run& run, const source::Edit& edit) const {
  constexpr double kTimesAsLong = 4;
  constexpr size_t kLongInput = 2000;
  const bool ran_to_end = run.verdict <= judge::Verdict::kWA;
  if (edit.kind == source::Edit::Kind::kArraySize ||
      (!ran_to_end && run.test->input.size() > kLongInput))
    return cases_.ample_seconds;
  const double least = builder_.dialect == source::Dialect::kJava ? 0.1 : 0.02;
  return std::min(cases_.ample_seconds,
                  least + kTimesAsLong * (ran_to_end ? run.seconds : usual_seconds_));
}

EditBatch Baseline::build_together(const std::vector<const source::Edit*>& edits) const {
  return builder_.dialect == source::Dialect::kPython
             ? EditBatch::loaded(runner_, outline_, edits)
             : EditBatch::shared(builder_, outline_, edits);
}

std::optional<SuspectLine> Baseline::line_of_failures_only() const {
  constexpr int kFewestFailures = 3;
  constexpr int kFewestPasses = 10;
  SuspectLine suspect{.reason = SuspectLine::Reason::kOnlyFailuresRun};
  std::set<int> lines;
  for (const Run& pass : passes_) {
    if (!pass.lines_not_run) continue;
    if (suspect.of++ == 0) lines = *pass.lines_not_run;
    std::erase_if(lines, [&](int line) { return !pass.lines_not_run->contains(line); });
  }
  for (const Run& failure : failures_) {
    if (!failure.lines_not_run) continue;
    ++suspect.failures;
    std::erase_if(lines, [&](int line) { return failure.lines_not_run->contains(line); });
  }
  if (lines.empty() || suspect.failures < kFewestFailures || suspect.of < kFewestPasses)
    return std::nullopt;
  suspect.line = *lines.begin();
  return suspect;
}

}  // namespace grader::repair
