#pragma once

#include "grader/oracle/wording/answer_study.h"
#include "grader/packages/problem_spec.h"

namespace grader::oracle {

// From the problem's small stored cases and, if a reference answers them, some made ones.
AnswerStudy study_answers(const Problem& problem, const packages::ProblemSpec& spec);

}  // namespace grader::oracle
