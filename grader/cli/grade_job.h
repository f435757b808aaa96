#pragma once

#include "grader/cli/grade_request.h"

namespace grader::cli {

ExitStatus run_grade(GradeRequest request);

}  // namespace grader::cli
