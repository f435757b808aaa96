#pragma once

#include "grader/course/scoring/class_results.h"

namespace grader::course {

// Sets GradedProblem::trivial and light_outcomes. `answers` has one for each of the rubric's cases,
// or nothing for one that is long.
void weigh_answers(const Rubric& rubric, const std::vector<std::optional<std::string>>& answers,
                   GradedProblem& problem);

}  // namespace grader::course
