#pragma once

#include <memory>
#include <optional>

#include "grader/check/bench.h"

namespace grader {

// A search that wants to know how each of its cases went.
class SteeredSource : public CaseSource {
 public:
  virtual void learn(const Trial& /*passed*/) {}
};

// Gives up on a program whose first cases all fail in one way: more would show nothing new.
class StopIfHopeless : public SuiteRules {
 public:
  // Where inputs cannot be edited, only further cases can bring a smaller one.
  explicit StopIfHopeless(const Problem& problem)
      : enough_(problem.simplifier() != nullptr ? 12 : 24) {}

  void start() override {
    first_.reset();
    alike_ = 0;
  }
  bool is_due(size_t /*index*/) override { return !hopeless(); }
  void record(size_t index, const Trial& trial) override;
  bool hopeless() const { return alike_ >= enough_; }

 private:
  int enough_;
  std::optional<std::pair<Verdict, std::string>> first_;
  int alike_ = 0;  // Negative once a case has gone another way.
};

// Runs the cases that count, which are the replayed ones, the suite and the search, and keeps
// their tallies in the findings.
class Survey {
 public:
  // With no `steered` source, the search is the problem's own.
  Survey(Bench& bench, Findings& findings, SteeredSource* steered = nullptr);

  // Stops at the first failure. With none, it confirms the passes.
  void run_until_failure();
  // After a failure: the rest of the suite and, unless a sample failed, a short search for others.
  void run_rest();
  // In place of both: the suite to its end, the search if it passed, and the passes confirmed.
  void run_whole_suite();
  // Judges one case apart from the plan, afresh, and adds it to the replayed ones.
  void run_single(const Case& test);
  // Puts the program's answers to the suite in the ledger, without counting them.
  void screen_suite();

  // The failure that gives the verdict.
  const std::optional<Trial>& failure() const { return run_.failure(); }
  bool failed_a_sample() const { return run_.samples().failed() > 0; }
  // Whether the rules knew of passes, whose outputs are therefore not in the ledger.
  bool took_passes_on_trust() const { return observed_ < cases_run(); }

  // Adds what is known only at the end: the verdict, the tallies, the search's remarks, and any
  // plain cause of failure.
  void conclude();

 private:
  CaseSource& source();
  void run_replays();
  void run_suite(bool stop_at_failure);
  void run_search(bool stop_at_failure, uint64_t most_cases);
  void observe(const Trial& trial);
  void count_beyond_suite(const Trial& trial);
  uint64_t cases_run() const { return run_.cases_counted() + beyond_suite_; }

  Bench& bench_;
  Findings& findings_;
  SteeredSource* steered_;
  std::unique_ptr<CaseSource> own_source_;
  StopIfHopeless default_rules_;
  SuiteRun run_;

  // One case was judged in place of the suite.
  bool single_ = false;
  uint64_t beyond_suite_ = 0;
  uint64_t observed_ = 0;
  uint64_t searched_ = 0;
  // Taken from the source by workers that ran ahead, and still to be counted.
  std::deque<PendingCase> undelivered_;
  double search_seconds_ = 0;
  int64_t smallest_unchecked_ = INT64_MAX;
};

// Adds the note unless one with its id is there.
void add_note(std::vector<Note>& notes, const Note& note);

}  // namespace grader
