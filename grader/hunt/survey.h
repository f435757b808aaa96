#pragma once

#include <memory>
#include <optional>

#include "grader/hunt/bench.h"

namespace grader {

// A search that wants to know how each of its cases went.
class SteeredSource : public CaseSource {
 public:
  virtual void learn(const Trial& /*passed*/) {}
};

// Runs the cases that count, which are the replayed ones, the suite and the search, and keeps
// their tallies in the findings.
class Survey {
 public:
  // With no `steered` source, the search is the problem's own.
  Survey(Bench& bench, Findings& findings, SteeredSource* steered = nullptr);

  // Stops at the first failure. With none, reruns the slowest and the largest case afresh.
  void run_until_failure();
  // After a failure: the rest of the suite and, unless a sample failed, a short search for others.
  void run_rest();
  // Judges one case apart from the plan, afresh, and adds it to the replayed ones.
  void run_single(const Case& test);
  // Puts the program's answers to the suite in the ledger, without counting them.
  void screen_suite();

  const std::optional<Trial>& first_failure() const { return first_failure_; }
  bool failed_a_sample() const { return findings_.samples.passed < findings_.samples.run; }

  // Adds what is known only at the end: the search's remarks, and any plain cause of failure.
  void conclude();

 private:
  CaseSource& source();
  void run_replays();
  void run_suite(bool stop_at_failure);
  void run_search(bool stop_at_failure, uint64_t most_cases);
  void confirm_extremes();
  Judgement judgement_of(const Case& test) const;
  void count(const Trial& trial);
  void remember(const Trial& trial);
  void track_extremes(const Trial& passed);
  bool overran_enough() const { return overruns_ >= bench_.plan.most_overruns; }

  Bench& bench_;
  Findings& findings_;
  SteeredSource* steered_;
  std::unique_ptr<CaseSource> own_source_;

  size_t suite_size_;
  size_t suite_done_ = 0;
  uint64_t searched_ = 0;
  // Taken from the source by workers that ran ahead, and still to be counted.
  std::deque<PendingCase> undelivered_;
  double search_seconds_ = 0;
  int overruns_ = 0;
  std::optional<Trial> first_failure_;
  std::vector<Trial> slowest_;
  std::optional<Trial> largest_;
};

// Adds the note unless one with its id is there.
void add_note(std::vector<Note>& notes, const Note& note);

}  // namespace grader
