#pragma once

#include "grader/infer/infer.h"

namespace grader::infer {

struct Rung : Inferred {
  Choice choice;
};

// The descriptions that one hypothesis gives, tightest first, no two alike. From samples alone:
// every rule; no coincidences; wider extents too; and the limits that the reference suggests. No
// rung drops a rule that is stated, or that is no coincidence.
class Ladder {
 public:
  explicit Ladder(Hypothesis hypothesis);

  const Hypothesis& hypothesis() const { return hypothesis_; }
  // There is at least one.
  const std::vector<Rung>& rungs() const { return rungs_; }
  // The tightest with no coincidence, other than about what a statement leaves open.
  const Rung& likeliest() const { return rungs_[likeliest_]; }

  // The rules from the samples that `rung` has dropped, and that an input of that rung breaks.
  std::vector<Rule> broken_by(const std::string& input, size_t rung) const;
  // The widest rung, stretched where nothing gives a limit.
  std::optional<Inferred> stretched(Reach reach) const;
  // The widest rung, without its doubtful rules.
  std::optional<Inferred> without_doubts() const;

 private:
  Hypothesis hypothesis_;
  std::vector<Rung> rungs_;
  size_t likeliest_ = 0;
};

bool describes(const input::Description& description, const std::string& input);

}  // namespace grader::infer
