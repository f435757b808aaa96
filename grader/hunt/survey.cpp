#include "grader/hunt/survey.h"

#include <algorithm>
#include <limits>

#include "grader/base/text.h"
#include "grader/judge/pool.h"

namespace grader {
namespace {

// Passing runs beyond this many are forgotten, so that a long search needs no more memory.
constexpr size_t kMostRemembered = 20'000;
// Warm timings are noisy, so the slowest few are candidates for the slowest.
constexpr size_t kSlowestKept = 3;
constexpr uint64_t kEndless = std::numeric_limits<uint64_t>::max();

std::optional<Note> plain_cause(const Ledger& ledger) {
  constexpr int kFewestRuns = 5;
  std::optional<std::string_view> output;
  int runs = 0;
  int failures = 0;
  for (const Observation& observation : ledger.observations()) {
    if (!observation.surveyed) continue;
    if (observation.verdict > Verdict::kWA || (output && *output != trim(observation.output)))
      return std::nullopt;
    output = trim(observation.output);
    ++runs;
    failures += observation.failed();
  }
  if (!output || runs < kFewestRuns || failures < 2) return std::nullopt;
  if (output->empty()) {
    return Note{"no-output", phrase("It printed nothing on any of {} cases.",
                                    "{}개의 케이스 모두에서 아무것도 출력하지 않았습니다.", runs)};
  }
  return Note{"constant-output",
              phrase("It printed the same thing on all {} cases, whatever the input.",
                     "입력과 상관없이 {}개의 케이스 모두에서 같은 내용을 출력했습니다.", runs)};
}

}  // namespace

void add_note(std::vector<Note>& notes, const Note& note) {
  const auto same = [&](const Note& other) { return other.id == note.id; };
  if (std::none_of(notes.begin(), notes.end(), same)) notes.push_back(note);
}

Survey::Survey(Bench& bench, Findings& findings, SteeredSource* steered)
    : bench_(bench),
      findings_(findings),
      steered_(steered),
      suite_size_(
          std::min<uint64_t>(bench.plan.suite.size(), bench.plan.cases.value_or(kEndless))) {}

void Survey::run_until_failure() {
  for (const Case& test : bench_.plan.suite)
    ++(test.group == kSampleGroup ? findings_.samples : findings_.suite).total;
  run_replays();
  if (!first_failure_) run_suite(true);
  if (!first_failure_) run_search(true, kEndless);
  if (!first_failure_) confirm_extremes();
}

void Survey::run_rest() {
  run_suite(false);
  if (!failed_a_sample()) run_search(false, bench_.plan.cases_after_failure);
}

void Survey::run_single(const Case& test) {
  findings_.replayed.push_back({test, bench_.judge.confirm(test)});
  count(findings_.replayed.back());
  bench_.report_run(std::nullopt);
}

void Survey::screen_suite() {
  std::vector<std::string> inputs;
  for (const Case& test : bench_.plan.suite) inputs.push_back(test.input);
  Budget budget(inputs.size(), bench_.plan.minimise_seconds);
  bench_.probe({.inputs = inputs, .time_share = bench_.short_time_share()}, budget);
}

void Survey::conclude() {
  if (suite_size_ > 0 || searched_ > 0 || bench_.plan.minimise_runs > 0) {
    for (const Note& note : source().notes()) {
      if (first_failure_ || note.id != kNotMinimisedNote) add_note(findings_.notes, note);
    }
  }
  if (const auto cause = plain_cause(bench_.ledger))
    findings_.notes.insert(findings_.notes.begin(), *cause);
  if (!findings_.slowest && !slowest_.empty() && !first_failure_)
    findings_.slowest = slowest_.front();
}

CaseSource& Survey::source() {
  if (steered_ != nullptr) return *steered_;
  if (own_source_ == nullptr) own_source_ = bench_.problem.search(bench_.plan.seed);
  return *own_source_;
}

void Survey::run_replays() {
  const std::vector<Case>& cases = bench_.plan.replay;
  size_t next = 0;
  run_in_order(bench_.plan.jobs, [&]() -> Task {
    if (next == cases.size()) return {};
    return [this, &test = cases[next++]]() -> Delivery {
      return [this, trial = Trial{test, bench_.judge.judge(test)}] {
        findings_.replayed.push_back(trial);
        count(trial);
        bench_.report_run(std::nullopt);
        return true;
      };
    };
  });
}

Judgement Survey::judgement_of(const Case& test) const {
  for (const Trial& known : bench_.plan.known) {
    if (known.test.name == test.name && known.test.input == test.input) return known.judgement;
  }
  return bench_.judge.judge(test);
}

void Survey::run_suite(bool stop_at_failure) {
  bench_.progress.stage = Progress::Stage::kSuite;
  const Stopwatch clock;
  const size_t first = suite_done_;
  size_t next = first;
  run_in_order(bench_.plan.jobs, [&]() -> Task {
    if (next == suite_size_ || overran_enough()) return {};
    return [&, &test = bench_.plan.suite[next++]]() -> Delivery {
      return [&, trial = Trial{test, judgement_of(test)}] {
        Tally& tally = trial.test.group == kSampleGroup ? findings_.samples : findings_.suite;
        ++tally.run;
        tally.passed += !trial.judgement.failed();
        ++suite_done_;
        count(trial);
        bench_.report_run(clock.seconds() / (suite_done_ - first) * (suite_size_ - suite_done_));
        return !overran_enough() && !(stop_at_failure && trial.judgement.failed());
      };
    };
  });
}

void Survey::run_search(bool stop_at_failure, uint64_t most_cases) {
  const HuntPlan& plan = bench_.plan;
  const uint64_t planned = plan.cases ? *plan.cases - suite_size_ - searched_ : kEndless;
  const uint64_t wanted = std::min(planned, most_cases);
  const Stopwatch clock;
  const auto seconds_left = [&]() -> std::optional<double> {
    if (plan.search_seconds) return *plan.search_seconds - search_seconds_ - clock.seconds();
    return std::nullopt;
  };
  if (wanted == 0 || seconds_left().value_or(1) <= 0 || overran_enough()) return;

  bench_.progress.stage = Progress::Stage::kSearch;
  uint64_t started = 0;
  uint64_t delivered = 0;
  const auto deliver = [&](const std::optional<Trial>& trial) {
    undelivered_.pop_front();
    ++delivered;
    findings_.covered_size = bench_.progress.covered_size = source().covered_size(++searched_);
    if (!trial) return true;
    count(*trial);
    const double by_count = clock.seconds() / delivered * (wanted - delivered);
    bench_.report_run(wanted == kEndless ? seconds_left()
                                         : std::min(by_count, seconds_left().value_or(by_count)));
    return !overran_enough() && !(stop_at_failure && trial->judgement.failed());
  };
  run_in_order(plan.jobs, [&]() -> Task {
    if (started == wanted || seconds_left().value_or(1) <= 0) return {};
    if (started - delivered == undelivered_.size()) undelivered_.push_back(source().next());
    const PendingCase& pending = undelivered_[started - delivered];
    if (!pending) return {};
    ++started;
    return [&, pending]() -> Delivery {
      std::optional<Trial> trial;
      if (const std::optional<Case> test = pending())
        trial = Trial{*test, bench_.judge.judge(*test)};
      return [&, trial = std::move(trial)] { return deliver(trial); };
    };
  });
  search_seconds_ += clock.seconds();
}

void Survey::count(const Trial& trial) {
  ++findings_.cases_run;
  remember(trial);
  if (trial.judgement.failed()) return;
  track_extremes(trial);
  if (steered_ != nullptr) steered_->learn(trial);
}

void Survey::remember(const Trial& trial) {
  const Judgement& judgement = trial.judgement;
  for (const Note& note : judgement.notes) add_note(findings_.notes, note);
  if (judgement.failed() || bench_.ledger.observations().size() < kMostRemembered) {
    bench_.ledger.record(trial.test, judgement).surveyed = true;
  }
  if (judgement.fresh)
    findings_.peak_memory_kb = std::max(findings_.peak_memory_kb, judgement.peak_memory_kb);
  overruns_ += is_overrun(judgement.verdict);
  if (judgement.failed() && !first_failure_) {
    first_failure_ = trial;
    findings_.verdict = judgement.verdict;
    findings_.first_failure_at = findings_.cases_run;
  }
}

void Survey::track_extremes(const Trial& passed) {
  const double seconds = passed.judgement.cpu_seconds;
  const auto faster = [&](const Trial& kept) { return kept.judgement.cpu_seconds < seconds; };
  const auto place = std::find_if(slowest_.begin(), slowest_.end(), faster);
  if (place != slowest_.end() || slowest_.size() < kSlowestKept) slowest_.insert(place, passed);
  if (slowest_.size() > kSlowestKept) slowest_.pop_back();
  bench_.progress.slowest_seconds = slowest_.front().judgement.cpu_seconds;
  if (!largest_ || passed.test.input.size() > largest_->test.input.size()) largest_ = passed;
}

void Survey::confirm_extremes() {
  std::vector<Trial> extremes = slowest_;
  if (largest_) extremes.push_back(*largest_);
  run_each(bench_.plan.jobs, extremes.size(), [&](size_t index) {
    Trial& trial = extremes[index];
    if (!trial.judgement.fresh) trial.judgement = bench_.judge.confirm(trial.test);
  });
  for (const Trial& trial : extremes) {
    remember(trial);
    const bool slower = !findings_.slowest ||
                        trial.judgement.cpu_seconds > findings_.slowest->judgement.cpu_seconds;
    if (slower && !trial.judgement.failed()) findings_.slowest = trial;
  }
}

}  // namespace grader
