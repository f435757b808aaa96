#pragma once

#include <optional>
#include <vector>

#include "grader/judge/judgement.h"
#include "grader/packages/submissions.h"
#include "grader/problem/scoring.h"
#include "grader/regress/results.h"

namespace grader::regress {

// Follows a program through a suite, to hold it to what its rules say of its score.
class ScoreTracker {
 public:
  // The arguments must outlive it.
  ScoreTracker(const ProblemInfo& problem, const Suite& suite,
               const std::vector<packages::VerdictRule>& rules);

  // Whether any rule is about the score.
  bool is_wanted() const;

  void start();
  bool is_due(size_t index);
  void record(size_t index, const judge::Judgement& judgement);

  // Sets the check's score, and fails it if that breaks a rule. Otherwise it adds to the message.
  void conclude(RegressCheck& check);

 private:
  std::string broken_partial_rule();
  std::string broken_score_rule(const packages::VerdictRule& rule);

  const ProblemInfo& problem_;
  const Suite& suite_;
  const std::vector<packages::VerdictRule>& rules_;
  std::optional<ScoreSheet> sheet_;
  // For a problem with no scoring of its own.
  bool earned_some_ = false;
  bool lost_some_ = false;
};

}  // namespace grader::regress
