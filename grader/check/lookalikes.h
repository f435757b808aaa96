#pragma once

#include "grader/check/bench.h"
#include "grader/check/likeness.h"
#include "grader/check/theory.h"

namespace grader {

// Proposes inputs that may have a symptom although no local step leads to them. It learns from
// the ledger what the inputs with the symptom look like. The problem must have an explorer.
class Lookalikes {
 public:
  Lookalikes(Bench& bench, const Theory& theory, const Symptom& symptom);

  // The next round's candidates. Most are smaller than `size`; the rest are variations of known
  // failures, whose outcomes show which traits matter.
  std::vector<std::string> propose(int64_t size);

  // What all the failures so far share; empty if there are too few to tell.
  std::vector<Phrase> shared_traits();

 private:
  void catch_up();
  const std::string& pick_failure(int64_t size);
  void add_landmarks(const Likeness& likeness, int64_t size, std::vector<std::string>& round);
  std::string squeezed_below(std::string input, int64_t size);
  std::string climbed(const Likeness& likeness, std::string input, int steps);

  Bench& bench_;
  const Explorer& explorer_;
  const Theory& theory_;
  const Symptom& symptom_;
  Random random_;

  size_t observations_seen_ = 0;
  std::vector<const Observation*> failures_;
  Likeness::Profiles failing_;
  Likeness::Profiles passing_;
  Likeness::Profiles surveyed_passing_;
  std::optional<std::vector<std::pair<const std::string*, Profile>>> landmarks_;
};

}  // namespace grader
