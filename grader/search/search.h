#pragma once

#include <cmath>
#include <deque>
#include <memory>
#include <optional>
#include <unordered_set>

#include "grader/judge/suite.h"
#include "grader/search/executor.h"
#include "grader/search/steered_source.h"

namespace grader::search {

inline constexpr const char* kOutOfTimeNote = "out-of-time";

// Which cases to run, and for how long.
struct SearchPlan : ExecutorOptions {
  // Earlier counterexamples, run before all else and not counted against `cases`.
  std::vector<Case> replay;
  Suite suite;
  // Without rules of its own, the suite ends early if the first cases all fail in one way.
  judge::SuiteRules* rules = nullptr;

  // For the search after the suite. With neither, it goes on until a failure or an interrupt.
  std::optional<double> search_seconds;
  std::optional<uint64_t> cases;  // The suite's included.
  // If set, search_seconds pays for the suite too, and only so many of its first cases run however
  // long they take. A pass then ends within that time and `runs_of_grace` runs at the time limit.
  std::optional<size_t> required_cases;
  double runs_of_grace = 3;
  // How many more cases may be searched for other failures once there is one.
  uint64_t cases_after_failure = 0;
  // The rest of the suite is skipped after this many runs have passed a limit.
  int most_overruns = 1;
  enum class Steering { kNone, kTowardsNew, kTowardsSlow } steering = Steering::kTowardsNew;
  // Lines of the program. If there are any, the search stays near the suite's inputs and near those
  // that run one of them.
  std::vector<int> aim;
};

// What the replayed cases, the suite and the search showed.
struct SearchResult {
  judge::Verdict verdict = judge::Verdict::kAC;
  uint64_t cases_run = 0;
  // How many of those had inputs that differ.
  uint64_t distinct_inputs = 0;
  // What SearchPlan::cases must be to get this far, since invalid inputs count against that too.
  uint64_t cases_drawn = 0;
  // Those of `cases_run` whose output had no answer to be compared with.
  uint64_t unchecked = 0;
  // The value of `cases_run` at the first failure, or 0.
  uint64_t first_failure_at = 0;
  judge::Tally samples;
  std::vector<std::string> failed_samples;  // Their names.
  std::optional<judge::Trial> first_failed_sample;
  judge::Tally suite;  // Without the samples.
  // The most of any case that was run. See Problem::looseness.
  size_t looseness = 0;
  // Every input up to this size was judged; 0 if none such.
  int64_t covered_size = 0;
  // The passing case that took longest, and the highest memory use, from fresh runs.
  std::optional<judge::Trial> slowest;
  int64_t peak_memory_kb = 0;
  // Of a pass: the size of the longest input, the magnitude of the largest number, and the lines
  // that no traced case ran.
  int64_t largest_size = 0;
  std::optional<uint64_t> largest_number;
  std::vector<int> unreached_lines;
  // One for each of SearchPlan::replay, in order.
  std::vector<judge::Trial> replayed;
  // Remarks on the runs and on the search.
  std::vector<Note> notes;
};

// Gives up on a program whose first cases all fail in one way: more would show nothing new.
class StopIfHopeless : public judge::SuiteRules {
 public:
  // Where inputs cannot be edited, only further cases can bring a smaller one.
  explicit StopIfHopeless(const Problem& problem)
      : enough_(problem.simplifier() != nullptr ? 12 : 24) {}

  void start() override {
    first_.reset();
    alike_ = 0;
  }
  bool is_due(size_t /*index*/) override { return !hopeless(); }
  void record(size_t index, const judge::Trial& trial) override;
  bool hopeless() const { return alike_ >= enough_; }

 private:
  int enough_;
  std::optional<std::pair<judge::Verdict, std::string>> first_;
  int alike_ = 0;  // Negative once a case has gone another way.
};

// Runs the cases that count, which are the replayed ones, the suite and the search.
class Search {
 public:
  Search(Executor& executor, const SearchPlan& plan);

  // Stops at the first failure. With none, it confirms the passes.
  void run_until_failure();
  // Does more for a pass, if run_until_failure() has left time for it.
  void run_in_spare_time(const std::function<void()>& work);
  // After a failure: the rest of the suite and, unless a sample failed, a short search for others,
  // on inputs that are no more loosely guessed.
  void run_rest();
  // In place of both: the suite to its end, the search if it passed, and the passes confirmed.
  void run_whole_suite();
  // Judges one case apart from the plan, afresh, and adds it to the replayed ones.
  void run_single(const Case& test);
  // Puts the program's answers to the suite in the log, without counting them.
  void screen_suite(double seconds);

  // The failure that gives the verdict.
  const std::optional<judge::Trial>& failure() const { return run_.failure(); }
  bool failed_a_sample() const { return run_.samples().failed() > 0; }
  // Whether the rules knew of passes, whose outputs are therefore not in the log.
  bool took_passes_on_trust() const { return observed_ < cases_run(); }

  // Null if no case has passed.
  const judge::Trial* slowest_pass() const { return run_.slowest(); }
  // The slowest and the largest of the cases that did not fail.
  std::vector<Case> extreme_passes() const;

  // It runs nothing, so it works after an interrupt. With `remarks`, it has those of the source.
  SearchResult result(bool remarks);

 private:
  // What is worked out about a trial before its turn comes to be counted.
  struct Study {
    std::optional<uint64_t> largest_number;
    SteeredSource::Lesson lesson;
    size_t looseness = 0;
  };

  CaseSource& source();
  void run_replays();
  void run_suite(bool stop_at_failure, const std::function<bool(size_t)>& may_start = nullptr);
  void run_suite_on_budget(double budget);
  void search_until_failure();
  double grace_seconds() const;
  void charge(double seconds);
  std::optional<Note> left_out_note() const;
  // It pauses once the search as a whole has taken `until_seconds`.
  void run_search(bool stop_at_failure, uint64_t most_cases, double until_seconds = HUGE_VAL);
  bool tries_heavy_inputs() const;
  void run_heavy_inputs(double seconds);
  void excuse_if_large(const Case& test, double seconds);
  judge::Judgement lead_or_verdict(const Case& test, double time_share);
  SteeredSource::Lesson lesson_of(const judge::Trial& trial);
  void observe(const judge::Trial& trial, const Study& study);
  void count_beyond_suite(const judge::Trial& trial, const Study& study);
  uint64_t cases_run() const { return run_.cases_counted() + beyond_suite_; }

  Executor& executor_;
  const SearchPlan& plan_;
  SearchResult result_;
  std::unique_ptr<CaseSource> source_;
  SteeredSource* steered_ = nullptr;  // The same, if it is one.
  StopIfHopeless default_rules_;
  judge::SuiteRun run_;

  // One case was judged in place of the suite.
  bool single_ = false;
  uint64_t beyond_suite_ = 0;
  uint64_t observed_ = 0;
  std::unordered_set<size_t> input_hashes_;  // Of those observed.
  uint64_t searched_ = 0;
  // Taken from the source by workers that ran ahead, and still to be counted.
  std::deque<PendingCase> undelivered_;
  uint64_t paused_at_ = 0;
  double search_seconds_ = 0;
  // A third of the grace pays for the suite and for a guess's largest inputs.
  double excused_seconds_ = 0;
  std::optional<Deadline> deadline_;
  bool ran_out_of_time_ = false;
  size_t most_looseness_ = SIZE_MAX;
  int64_t smallest_unchecked_ = INT64_MAX;
};

}  // namespace grader::search
