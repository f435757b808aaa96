#include "grader/check/survey.h"

#include <algorithm>
#include <limits>

#include "grader/base/text.h"
#include "grader/judge/pool.h"

namespace grader {
namespace {

// Passing runs beyond this many are forgotten, so that a long search needs no more memory.
constexpr size_t kMostRemembered = 20'000;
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

void StopIfHopeless::record(size_t /*index*/, const Trial& trial) {
  const std::pair way{trial.judgement.verdict, trial.judgement.kind};
  if (!first_) first_ = way;
  alike_ = alike_ >= 0 && trial.judgement.failed() && way == first_ ? alike_ + 1 : -1;
}

Survey::Survey(Bench& bench, Findings& findings, SteeredSource* steered)
    : bench_(bench),
      findings_(findings),
      steered_(steered),
      default_rules_(bench.problem),
      run_(bench.judge, bench.plan.suite,
           bench.plan.rules != nullptr ? *bench.plan.rules : default_rules_,
           {bench.plan.jobs, bench.plan.most_overruns, bench.plan.cases.value_or(kEndless)}) {}

void Survey::run_until_failure() {
  run_replays();
  if (!failure()) run_suite(true);
  if (!failure()) run_search(true, kEndless);
  if (!failure()) run_.confirm_passes();
}

void Survey::run_rest() {
  run_suite(false);
  if (!failed_a_sample() && !default_rules_.hopeless())
    run_search(false, bench_.plan.cases_after_failure);
}

void Survey::run_whole_suite() {
  run_suite(false);
  if (!failure()) run_search(true, kEndless);
  run_.confirm_passes();
}

void Survey::run_single(const Case& test) {
  single_ = true;
  findings_.replayed.push_back({test, bench_.judge.confirm(test)});
  count_beyond_suite(findings_.replayed.back());
  bench_.report_run(std::nullopt);
}

void Survey::screen_suite() {
  std::vector<std::string> inputs;
  for (Case& test : all_cases(bench_.plan.suite)) inputs.push_back(std::move(test.input));
  Budget budget(inputs.size(), bench_.plan.minimise_seconds);
  bench_.probe({.inputs = inputs, .time_share = bench_.short_time_share()}, budget);
}

void Survey::conclude() {
  findings_.cases_run = cases_run();
  if (!single_) {
    findings_.samples = run_.samples();
    findings_.suite = run_.others();
  }
  findings_.peak_memory_kb = run_.peak_memory_kb();
  if (failure()) {
    findings_.verdict = failure()->judgement.verdict;
  } else if (run_.slowest() != nullptr) {
    findings_.slowest = *run_.slowest();
    if (findings_.unchecked == findings_.cases_run) findings_.verdict = Verdict::kUnchecked;
  }
  if (run_.cases_counted() > 0 || searched_ > 0 || bench_.plan.minimise_runs > 0) {
    for (const Note& note : source().notes()) {
      if (failure() || note.id != kNotMinimisedNote) add_note(findings_.notes, note);
    }
  }
  if (const auto cause = plain_cause(bench_.ledger))
    findings_.notes.insert(findings_.notes.begin(), *cause);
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
        count_beyond_suite(trial);
        bench_.report_run(std::nullopt);
        return true;
      };
    };
  });
}

void Survey::run_suite(bool stop_at_failure) {
  bench_.progress.stage = Progress::Stage::kSuite;
  const Stopwatch clock;
  size_t done = 0;
  run_.resume([&](const Trial& trial) {
    observe(trial);
    bench_.report_run(clock.seconds() / ++done * run_.cases_left());
    return !(stop_at_failure && trial.judgement.failed());
  });
}

void Survey::run_search(bool stop_at_failure, uint64_t most_cases) {
  const HuntPlan& plan = bench_.plan;
  const uint64_t planned = plan.cases ? *plan.cases - run_.cases_counted() - searched_ : kEndless;
  const uint64_t wanted = std::min(planned, most_cases);
  const Stopwatch clock;
  const auto seconds_left = [&]() -> std::optional<double> {
    if (plan.search_seconds) return *plan.search_seconds - search_seconds_ - clock.seconds();
    return std::nullopt;
  };
  if (wanted == 0 || seconds_left().value_or(1) <= 0 || run_.overran_enough()) return;

  bench_.progress.stage = Progress::Stage::kSearch;
  uint64_t started = 0;
  uint64_t delivered = 0;
  const auto deliver = [&](const std::optional<Trial>& trial) {
    undelivered_.pop_front();
    ++delivered;
    if (trial) count_beyond_suite(*trial);
    findings_.covered_size = bench_.progress.covered_size =
        std::clamp<int64_t>(smallest_unchecked_ - 1, 0, source().covered_size(++searched_));
    if (!trial) return true;
    const double by_count = clock.seconds() / delivered * (wanted - delivered);
    bench_.report_run(wanted == kEndless ? seconds_left()
                                         : std::min(by_count, seconds_left().value_or(by_count)));
    return !run_.overran_enough() && !(stop_at_failure && trial->judgement.failed());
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

void Survey::count_beyond_suite(const Trial& trial) {
  ++beyond_suite_;
  run_.add(trial);
  observe(trial);
}

void Survey::observe(const Trial& trial) {
  const Judgement& judgement = trial.judgement;
  ++observed_;
  for (const Note& note : judgement.notes) add_note(findings_.notes, note);
  if (judgement.failed() || bench_.ledger.observations().size() < kMostRemembered) {
    bench_.ledger.record(trial.test, judgement).surveyed = true;
  }
  if (judgement.failed()) {
    if (findings_.first_failure_at == 0) findings_.first_failure_at = cases_run();
    bench_.progress.failure = failure().value().judgement.verdict;
    return;
  }
  bench_.progress.slowest_seconds = run_.slowest()->judgement.cpu_seconds;
  if (steered_ != nullptr) steered_->learn(trial);
  if (judgement.passed()) return;
  ++findings_.unchecked;
  smallest_unchecked_ =
      std::min(smallest_unchecked_, bench_.problem.size(trial.test.input).front());
}

}  // namespace grader
