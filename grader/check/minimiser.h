#pragma once

#include "grader/check/bench.h"
#include "grader/check/theory.h"

namespace grader {

// Looks for the simplest input with one symptom, by Problem::size. Its runs only screen, so the
// caller must confirm the result.
class Minimiser {
 public:
  // `start` has the symptom. Runs get `time_share` of the time limit.
  Minimiser(Bench& bench, const Theory& theory, const Symptom& symptom, Case start, Budget& budget,
            double time_share);

  // The cheap passes: the smallest landmarks, local steps, and a proof if that takes few runs.
  void run_quickly();
  // Then the search for smaller inputs that local steps do not reach, and a longer proof.
  void run_thoroughly();

  // The last few improvements, the simplest last.
  const std::vector<Case>& trail() const { return trail_; }
  Minimality minimality() const;

 private:
  int64_t size() const { return size_.front(); }
  ProbeResult try_inputs(const std::vector<std::string>& inputs,
                         const std::function<bool(const std::string&)>& eligible);
  void try_landmarks();
  void take_local_steps();
  bool was_judged(const std::string& input) const;
  void try_every_smaller_input(uint64_t most_runs);
  void try_lookalikes();

  Bench& bench_;
  const Theory& theory_;
  const Symptom& symptom_;
  Budget& budget_;
  const double time_share_;
  std::vector<Case> trail_;
  Size size_;
  bool locally_minimal_ = false;
  // Every input below this size was tried, and none was seen to have the symptom.
  std::optional<int64_t> cleared_below_;
  int64_t smallest_unjudged_ = INT64_MAX;
};

}  // namespace grader
