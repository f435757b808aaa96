#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/course/scoring/class_results.h"

namespace grader::course {

struct ScoreChange {
  Student student;
  // Nothing for no score, or for not being in the class.
  std::optional<double> before;
  std::optional<double> after;
  Phrase why;
  // Of a mark that is held.
  std::optional<double> provisional_before;
  std::optional<double> provisional_after;
};

// Everyone whose score on any problem or in total differs, then those who were dropped.
std::vector<ScoreChange> score_changes(const ClassResults& before, const ClassResults& after);

}  // namespace grader::course
