#pragma once

#include "grader/jobs/problem_sheet.h"

// Practice: a student's program on the samples and on searched cases, and never on a graded one.
namespace grader::jobs {

// Draws the cases of a problem, or of each one in an assignment file, and stores them with their
// answers within `folder`. Choices::seed is the one that the class is graded with, and
// Choices::cases the number to search.
std::vector<ProblemSheet> prepare_practice(const Workspace& workspace, const std::string& subject,
                                           const fs::path& folder);

}  // namespace grader::jobs
