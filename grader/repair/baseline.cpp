#include "grader/repair/baseline.h"

#include <algorithm>

#include "grader/base/pool.h"
#include "grader/problem/tracer.h"
#include "grader/source/schema.h"
#include "grader/source/schema_support.h"

namespace grader::repair {

namespace {

std::vector<double> sorted_seconds(const std::vector<Baseline::Run>& runs) {
  std::vector<double> times(runs.size());
  std::ranges::transform(runs, times.begin(), &Baseline::Run::seconds);
  std::ranges::sort(times);
  return times;
}

// Slow cases are left to the confirmation, as long as a few others remain.
void drop_slow_runs(std::vector<Baseline::Run>& runs, double noise, bool by_time) {
  constexpr size_t kFewest = 4;
  if (runs.size() <= kFewest) return;
  const double longest = noise + 2 * sorted_seconds(runs)[kFewest - 1];
  runs.erase(std::remove_if(runs.begin() + 1, runs.end(),
                            [&](const Baseline::Run& run) { return run.seconds > longest; }),
             runs.end());
  // If all are slow, a right edit must still get through them well within the search.
  constexpr double kSecondsInAll = 1.5;
  if (!by_time) return;
  const auto affordable =
      static_cast<size_t>(kSecondsInAll / (sorted_seconds(runs)[runs.size() / 2] + 1e-3));
  runs.resize(std::min(runs.size(), std::max<size_t>(affordable, 2)));
}

}  // namespace

void Baseline::build() {
  if (outline_.dialect() == source::Dialect::kPython) traceable_ = program_.build(outline_.text());
  if (allows_schemas_) run_ = program_.build_probed(outline_);
  allows_schemas_ = allows_schemas_ && run_ != nullptr;
  if (!allows_schemas_) run_ = program_.build_alone(outline_.text());
}

Baseline::Run Baseline::run(const Case& test, bool traced) const {
  judge::Judgement judgement = run_(test, cases_.ample_seconds);
  Run result{&test, judgement.verdict, std::move(judgement.output), judgement.cpu_seconds};
  if (allows_schemas_ && !traceable_) {
    if (judgement.errors.find(source::kProbeMark) != std::string::npos)
      result.lines_not_run = source::lines_not_run(outline_, judgement.errors);
  } else if (traced && traceable_ && traceable_->tracer() != nullptr &&
             !judge::is_overrun(result.verdict)) {
    const Tracer& tracer = *traceable_->tracer();
    if (const std::optional<Trace> trace = tracer.trace(test.input)) {
      const std::vector<int> all = tracer.lines();
      std::set<int>& lines = result.lines_not_run.emplace(all.begin(), all.end());
      for (const int line : trace->lines) lines.erase(line);
    }
  }
  return result;
}

void Baseline::update(int jobs, const RepairPlan& plan) {
  // Tracing Python takes a run of its own.
  constexpr size_t kTracedEvery = 3;
  const bool first = cases_met_ == 0;
  if (first) build();
  if (run_ == nullptr) return;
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
  const search::Budget budget = plan.for_step();
  run_each(jobs, due.size(), [&](size_t place) {
    const size_t i = order[place];
    const bool early = turns[i] < kTracedEvery;
    if (early || !budget.spent())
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
    return update(jobs, plan);
  }
  const double noise = outline_.dialect() == source::Dialect::kJava ? 0.15 : 0.03;
  for (auto* some : {&failures_, &passes_})
    drop_slow_runs(*some, noise, plan.limit == RepairPlan::Limit::kTime);
  if (!passes_.empty()) usual_seconds_ = sorted_seconds(passes_)[passes_.size() / 2];
}

double Baseline::seconds_for(const Run& run, const source::Edit& edit) const {
  constexpr double kTimesAsLong = 4;
  constexpr size_t kLongInput = 2000;
  const bool ran_to_end = run.verdict <= judge::Verdict::kWA;
  if (edit.kind == source::Edit::Kind::kArraySize || edit.for_speed ||
      (!ran_to_end && run.test->input.size() > kLongInput))
    return cases_.ample_seconds;
  const double least = outline_.dialect() == source::Dialect::kJava ? 0.1 : 0.02;
  return std::min(cases_.ample_seconds,
                  least + kTimesAsLong * (ran_to_end ? run.seconds : usual_seconds_));
}

double Baseline::straying_of(const Baseline& edited) const {
  double passes = 0;
  double changed = 0;
  std::optional<std::set<int>> dead;
  std::set<int> were_run;
  for (const Run& now : edited.passes_) {
    const auto pass = std::ranges::find(passes_, now.test, &Run::test);
    if (!now.lines_not_run) continue;
    if (!dead) dead = now.lines_not_run;
    std::erase_if(*dead, [&](int line) { return !now.lines_not_run->contains(line); });
    if (pass == passes_.end() || !pass->lines_not_run) continue;
    ++passes;
    changed += pass->lines_not_run != now.lines_not_run ? 1 : 0;
    std::ranges::set_difference(*now.lines_not_run, *pass->lines_not_run,
                                std::inserter(were_run, were_run.end()));
  }
  const bool kills = dead && std::ranges::find_first_of(*dead, were_run) != dead->end();
  return changed / std::max(passes, 1.0) + (kills ? 1 : 0);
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
