#include "grader/search/search.h"

#include <algorithm>
#include <limits>

#include "grader/base/pool.h"
#include "grader/search/guided_source.h"
#include "grader/search/heavy_inputs.h"
#include "grader/search/slowest_source.h"

namespace grader::search {
namespace {

// Passing runs beyond this many are forgotten, so that a long search needs no more memory.
constexpr size_t kMostRemembered = 20'000;
constexpr uint64_t kEndless = std::numeric_limits<uint64_t>::max();

}  // namespace

void StopIfHopeless::record(size_t /*index*/, const judge::Trial& trial) {
  const std::pair way{trial.judgement.verdict, trial.judgement.kind};
  if (!first_) first_ = way;
  alike_ = alike_ >= 0 && trial.judgement.failed() && way == first_ ? alike_ + 1 : -1;
}

Search::Search(Executor& executor, const SearchPlan& plan)
    : executor_(executor),
      plan_(plan),
      default_rules_(executor.problem()),
      run_(executor.runner(), plan.suite, plan.rules != nullptr ? *plan.rules : default_rules_,
           {executor.jobs(), plan.most_overruns, plan.cases.value_or(kEndless)}) {}

void Search::run_until_failure() {
  run_replays();
  if (!failure() && plan_.required_cases && plan_.search_seconds > 0) {
    run_suite_on_budget(plan_.search_seconds.value());
  } else if (!failure()) {
    run_suite(true);
  }
  if (!failure()) run_in_spare_time([this] { search_until_failure(); });
  if (!failure()) run_.confirm_passes();
}

void Search::run_in_spare_time(const std::function<void()>& work) {
  if (!deadline_) return work();
  ran_out_of_time_ = ran_out_of_time_ || !deadline_->run(work);
}

// Starting a runtime takes a while, however short the limit is.
double Search::grace_seconds() const {
  return plan_.runs_of_grace * std::max(executor_.runner().time_limit(), 1.0);
}

void Search::charge(double seconds) {
  const double excused = std::min(seconds, grace_seconds() / 3 - excused_seconds_);
  excused_seconds_ += excused;
  search_seconds_ += seconds - excused;
}

void Search::run_suite_on_budget(double budget) {
  // The process has yet to report and to end.
  constexpr double kShareOfGrace = 0.9;
  const WorkClock required;
  run_suite(true, [this](size_t index) { return index < plan_.required_cases; });
  if (failure()) return;
  charge(required.seconds());
  // However slow the user's own tests are, new inputs get their turn.
  search_seconds_ = std::min(search_seconds_, budget / 2);
  deadline_.emplace(budget + kShareOfGrace * grace_seconds() - search_seconds_ - excused_seconds_,
                    Deadline::Clock::kWork);
  const double seconds = budget + grace_seconds() / 3 - search_seconds_ - excused_seconds_;
  const WorkClock others;
  run_in_spare_time([&] { run_suite(true, [&](size_t) { return others.seconds() < seconds; }); });
  charge(others.seconds());
}

std::optional<Note> Search::left_out_note() const {
  if (failure() || !deadline_) return std::nullopt;
  if (run_.cases_left() > 0 && (!plan_.cases || run_.cases_counted() < *plan_.cases)) {
    return Note{kOutOfTimeNote,
                phrase("The time ran out before the search, with {} of the suite's cases to go. A "
                       "longer --budget runs them.",
                       run_.cases_left())};
  }
  if (!ran_out_of_time_) return std::nullopt;
  return Note{kOutOfTimeNote, phrase("The time ran out during a slow step, so the last inputs were "
                                     "not judged. A longer --budget goes further.")};
}

void Search::search_until_failure() {
  if (tries_heavy_inputs()) {
    // Small inputs come first, as they make better counterexamples.
    constexpr double kShareBefore = 0.55;
    constexpr double kLongestBudget = 20;
    const double budget = std::min(plan_.search_seconds.value_or(kLongestBudget), kLongestBudget);
    run_search(true, kEndless, kShareBefore * budget);
    const double seconds = std::min((1 - kShareBefore) * budget,
                                    plan_.search_seconds.value_or(HUGE_VAL) - search_seconds_);
    if (!failure() && seconds > 0) run_heavy_inputs(seconds);
  }
  if (!failure()) run_search(true, kEndless);
}

void Search::run_rest() {
  // Under a deadline, minimising has more need of the time.
  constexpr double kShareOfTimeLeft = 0.2;
  const Budget for_suite(kEndless, kShareOfTimeLeft * seconds_to_deadline());
  run_suite(false, [&](size_t) { return !for_suite.spent(); });
  if (failed_a_sample() || default_rules_.hopeless()) return;
  if (plan_.search_seconds) {
    // With no catalogue, only a failure of another verdict or kind would be news.
    const double share = executor_.problem().catalogue() != nullptr ? 0.2 : 0.05;
    search_seconds_ = std::max(search_seconds_, (1 - share) * *plan_.search_seconds);
  }
  if (failure()) most_looseness_ = executor_.problem().looseness(failure()->test);
  run_search(false, plan_.cases_after_failure);
}

void Search::run_whole_suite() {
  run_suite(false);
  if (!failure()) run_search(true, kEndless);
  run_.confirm_passes();
}

void Search::run_single(const Case& test) {
  single_ = true;
  result_.replayed.push_back({test, executor_.runner().confirm(test)});
  count_beyond_suite(result_.replayed.back(), {});
  executor_.count_run();
}

void Search::screen_suite(double seconds) {
  std::vector<std::string> inputs;
  for (Case& test : all_cases(plan_.suite)) inputs.push_back(std::move(test.input));
  Budget budget(inputs.size(), seconds);
  executor_.run({.inputs = inputs, .time_share = executor_.short_time_share()}, budget);
}

std::vector<Case> Search::extreme_passes() const {
  if (run_.slowest() == nullptr) return {};
  return {run_.slowest()->test, run_.largest()->test};
}

SearchResult Search::result(bool remarks) {
  result_.cases_run = cases_run();
  result_.distinct_inputs = cases_run() - (observed_ - input_hashes_.size());
  result_.cases_drawn = run_.cases_counted() + searched_;
  if (!single_) {
    result_.samples = run_.samples();
    result_.suite = run_.others();
  }
  result_.peak_memory_kb = run_.peak_memory_kb();
  if (failure()) {
    result_.verdict = failure()->judgement.verdict;
  } else if (run_.slowest() != nullptr) {
    result_.slowest = *run_.slowest();
    if (searched_ > 0)
      result_.largest_size = executor_.problem().size(run_.largest()->test.input).front();
    if (steered_ != nullptr) result_.unreached_lines = steered_->unreached_lines();
    if (result_.unchecked == result_.cases_run) result_.verdict = judge::Verdict::kUnchecked;
  }
  if (run_.cases_counted() > 0 || searched_ > 0 || remarks) {
    for (const Note& note : source().notes()) {
      if (failure() || note.id != kNotMinimisedNote) add_note(result_.notes, note);
    }
  }
  if (const std::optional<Note> note = left_out_note()) {
    add_note(result_.notes, *note);
    if (result_.cases_run == 0) result_.verdict = judge::Verdict::kUnchecked;
  }
  if (result_.looseness > 0) {
    add_note(
        result_.notes,
        {"beyond-samples",
         phrase("The first guessed inputs kept every rule and range of the samples. Later ones "
                "dropped the rules that may be chance, and went beyond the ranges.")});
  }
  return result_;
}

CaseSource& Search::source() {
  if (source_ != nullptr) return *source_;
  const Problem& problem = executor_.problem();
  if (plan_.steering == SearchPlan::Steering::kTowardsSlow) {
    source_ = std::make_unique<SlowestSource>(problem, executor_.seed());
  } else {
    source_ = problem.search(executor_.seed());
    if (plan_.steering == SearchPlan::Steering::kTowardsNew && problem.mutator() != nullptr) {
      source_ = std::make_unique<GuidedSource>(problem, executor_.runner(), std::move(source_),
                                               executor_.seed(), executor_.jobs(), plan_.aim);
    }
  }
  steered_ = dynamic_cast<SteeredSource*>(source_.get());
  return *source_;
}

SteeredSource::Lesson Search::lesson_of(const judge::Trial& trial) {
  return steered_ == nullptr || trial.judgement.failed() ? SteeredSource::Lesson()
                                                         : steered_->study(trial);
}

void Search::run_replays() {
  const std::vector<Case>& cases = plan_.replay;
  size_t next = 0;
  run_in_order(executor_.jobs(), [&]() -> Task {
    if (next == cases.size()) return {};
    return [this, &test = cases[next++]]() -> Delivery {
      return [this, trial = judge::Trial{test, executor_.runner().judge(test)}] {
        result_.replayed.push_back(trial);
        count_beyond_suite(trial, {});
        executor_.count_run();
        return true;
      };
    };
  });
}

void Search::run_suite(bool stop_at_failure, const std::function<bool(size_t)>& may_start) {
  executor_.progress().stage = Progress::Stage::kSuite;
  const Stopwatch clock;
  size_t done = 0;
  run_.resume(
      [&](const judge::Trial& made) {
        return [&, number = largest_number(made.test.input)](const judge::Trial& trial) {
          // Setting up the search can take time, which a failure among the samples need not wait
          // for.
          if (!trial.judgement.failed()) source();
          if (trial.judgement.failed() && trial.test.group == kSampleGroup) {
            result_.failed_samples.push_back(trial.test.name);
            if (!result_.first_failed_sample) result_.first_failed_sample = trial;
          }
          observe(trial, {number, lesson_of(trial)});
          executor_.count_run(clock.seconds() / ++done * run_.cases_left());
          return !(stop_at_failure && trial.judgement.failed());
        };
      },
      may_start);
}

// A search that is held to a count of cases is not to depend on the clock.
bool Search::tries_heavy_inputs() const {
  if (plan_.cases || plan_.search_seconds.value_or(1) <= 0) return false;
  const Scaler* scaler = executor_.problem().scaler();
  return scaler != nullptr && scaler->reaches_limits();
}

void Search::run_heavy_inputs(double seconds) {
  // An aimed search tests an edit, whose slowest inputs matter no more than others.
  constexpr double kShareForRanking = 0.3;
  const Stopwatch clock;
  HeavyInputs heavy(executor_, *executor_.problem().scaler(),
                    plan_.aim.empty() ? kShareForRanking * seconds : 0);
  // However slow they are to make, each worker has one.
  int owed = plan_.jobs;
  run_in_order(plan_.jobs, [&]() -> Task {
    PendingCase pending = owed-- > 0 || clock.seconds() < seconds ? heavy.next() : nullptr;
    if (!pending) return {};
    return [this, pending]() -> Delivery {
      const std::optional<Case> test = pending();
      if (!test) return [] { return true; };
      return [this, trial = judge::Trial{*test, executor_.runner().judge(*test)},
              study = Study{largest_number(test->input)}] {
        count_beyond_suite(trial, study);
        executor_.count_run();
        return !trial.judgement.failed();
      };
    };
  });
  search_seconds_ += clock.seconds();
}

void Search::run_search(bool stop_at_failure, uint64_t most_cases, double until_seconds) {
  const uint64_t planned = plan_.cases ? *plan_.cases - run_.cases_counted() - searched_ : kEndless;
  const uint64_t wanted = std::min(planned, most_cases);
  const Stopwatch clock;
  const auto seconds_left = [&]() -> std::optional<double> {
    if (plan_.search_seconds) return *plan_.search_seconds - search_seconds_ - clock.seconds();
    return std::nullopt;
  };
  const auto is_over = [&] {
    return seconds_left().value_or(1) <= 0 || search_seconds_ + clock.seconds() >= until_seconds;
  };
  if (wanted == 0 || is_over() || run_.overran_enough()) return;

  executor_.progress().stage = Progress::Stage::kSearch;
  uint64_t started = 0;
  uint64_t delivered = 0;
  // Where no catalogue tells failures apart, more of them show little and each costs a second look.
  constexpr uint64_t kFailuresAlike = 12;
  const bool has_costly_failures =
      executor_.problem().catalogue() == nullptr && executor_.problem().info().inputs_guessed;
  const uint64_t most_failures = stop_at_failure       ? 1
                                 : has_costly_failures ? kFailuresAlike
                                                       : kEndless;
  uint64_t failures = 0;
  const auto deliver = [&](const std::optional<judge::Trial>& trial, const Study& study) {
    undelivered_.pop_front();
    ++delivered;
    if (trial) count_beyond_suite(*trial, study);
    result_.covered_size = executor_.progress().covered_size =
        std::clamp<int64_t>(smallest_unchecked_ - 1, 0, source().covered_size(++searched_));
    if (!trial) return true;
    const double by_count = clock.seconds() / delivered * (wanted - delivered);
    executor_.count_run(wanted == kEndless ? seconds_left()
                                           : std::min(by_count, seconds_left().value_or(by_count)));
    failures += trial->judgement.failed() ? 1 : 0;
    return !run_.overran_enough() && failures < most_failures;
  };
  const bool only_leads = plan_.rules == nullptr && failure() &&
                          failure().value().judgement.verdict == judge::Verdict::kWA;
  const double short_share = executor_.short_time_share();
  bool going_on = true;
  bool out_of_time = false;
  const auto must_pause = [&] {
    const uint64_t index = searched_ + started - delivered;
    return steered_ != nullptr && index != paused_at_ && steered_->pauses_before(index);
  };
  const auto next_task = [&]() -> Task {
    out_of_time = is_over();
    if (started == wanted || out_of_time || must_pause()) return {};
    if (started - delivered == undelivered_.size()) undelivered_.push_back(source().next());
    const PendingCase& pending = undelivered_[started - delivered];
    if (!pending) return {};
    ++started;
    return [&, pending]() -> Delivery {
      const Stopwatch own_clock;
      std::optional<judge::Trial> trial;
      const std::optional<Case> test = pending();
      const size_t looseness = test ? executor_.problem().looseness(*test) : 0;
      if (test && looseness <= most_looseness_)
        trial = judge::Trial{*test, only_leads ? lead_or_verdict(*test, short_share)
                                               : executor_.runner().judge(*test)};
      Study study =
          trial ? Study{largest_number(trial->test.input), lesson_of(*trial), looseness} : Study();
      return
          [&, trial = std::move(trial), study = std::move(study), seconds = own_clock.seconds()] {
            if (trial && stop_at_failure) excuse_if_large(trial->test, seconds);
            return going_on = deliver(trial, study);
          };
    };
  };
  source();
  while (true) {
    run_in_order(plan_.jobs, next_task);
    if (!going_on || started == wanted || is_over()) break;
    // A large case may have been excused since the time seemed to be up.
    if (!must_pause() && out_of_time) continue;
    if (!must_pause()) break;
    steered_->pause([&] { return seconds_left().value_or(1) <= 0; }, failure().has_value());
    paused_at_ = searched_;
  }
  search_seconds_ += clock.seconds();
}

// A guess's largest inputs stand in for a suite's, and are not to crowd out the small ones.
void Search::excuse_if_large(const Case& test, double seconds) {
  constexpr size_t kLargeInput = 64 << 10;
  if (!executor_.problem().info().inputs_guessed || test.input.size() < kLargeInput) return;
  const double excused =
      std::clamp(plan_.search_seconds.value_or(0) - excused_seconds_, 0.0, seconds / plan_.jobs);
  search_seconds_ -= excused;
  charge(excused);
}

// Once a wrong answer has given the verdict, another is only a lead, which triage confirms if it
// follows it. Any other failure is judged in full.
judge::Judgement Search::lead_or_verdict(const Case& test, double time_share) {
  judge::Judgement screened = executor_.runner().screen(test, time_share);
  if (!screened.failed() || screened.verdict == judge::Verdict::kWA) return screened;
  return executor_.runner().judge(test);
}

void Search::count_beyond_suite(const judge::Trial& trial, const Study& study) {
  ++beyond_suite_;
  run_.add(trial);
  observe(trial, study);
}

void Search::observe(const judge::Trial& trial, const Study& study) {
  const judge::Judgement& judgement = trial.judgement;
  ++observed_;
  result_.looseness = std::max(result_.looseness, study.looseness);
  input_hashes_.insert(std::hash<std::string>()(trial.test.input));
  for (const Note& note : judgement.notes) add_note(result_.notes, note);
  if (judgement.failed() || executor_.log().runs().size() < kMostRemembered) {
    executor_.log().record(trial.test, judgement).searched = true;
  }
  if (judgement.failed()) {
    if (result_.first_failure_at == 0) result_.first_failure_at = cases_run();
    executor_.progress().failure = failure().value().judgement.verdict;
    return;
  }
  executor_.progress().slowest_seconds = run_.slowest()->judgement.cpu_seconds;
  if (study.lesson) study.lesson();
  result_.largest_number = std::max(result_.largest_number, study.largest_number);
  if (judgement.passed()) return;
  ++result_.unchecked;
  smallest_unchecked_ =
      std::min(smallest_unchecked_, executor_.problem().size(trial.test.input).front());
}

}  // namespace grader::search
