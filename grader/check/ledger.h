#pragma once

#include <deque>
#include <map>
#include <optional>
#include <unordered_map>

#include "grader/judge/judgement.h"
#include "grader/problem/explorer.h"

namespace grader {

// What is remembered of one run.
struct Observation {
  // Nothing for a long input, unless it is the smallest that fails in its way.
  std::optional<Case> test;
  Verdict verdict = Verdict::kAC;
  std::string kind;
  // The middle of a long output is left out.
  std::string output;
  Size size;  // Of failures only.
  // From the suite or the search, so not chosen for being like a failure.
  bool surveyed = false;
  // It ran out of a shortened time limit, and might have passed under the full one.
  bool cut_short = false;
  // The validator or the reference refused the input, so the program was not run.
  bool refused = false;
  // Filled in on demand by Ledger::profile.
  mutable std::optional<Profile> profile;

  bool failed() const { return is_failure(verdict); }
};

// An observation that is in no ledger.
Observation observation_of(const Case& test, const Judgement& judgement);

// The runs of one hunt, in an order that does not depend on the number of workers. Observations
// never move, so pointers to them stay good.
class Ledger {
 public:
  explicit Ledger(const Problem& problem) : problem_(problem) {}

  const std::deque<Observation>& observations() const { return observations_; }
  const Observation* find(const std::string& input) const;

  // Replaces any earlier observation of that input.
  Observation& record(const Case& test, const Judgement& judgement);
  // Notes that a candidate is invalid, so that it is not tried again.
  void record_invalid(const std::string& input);

  // The problem must have an explorer, and the observation its case.
  const Profile& profile(const Observation& observation) const;

 private:
  Observation& slot_for(const std::string& input);
  void keep_if_smallest(Observation& observation, const Case& test);

  const Problem& problem_;
  std::deque<Observation> observations_;
  std::unordered_map<size_t, Observation*> by_hash_;
  std::map<std::pair<Verdict, std::string>, Observation*> smallest_long_failures_;
};

}  // namespace grader
