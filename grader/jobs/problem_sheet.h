#pragma once

#include "grader/jobs/workspace.h"

namespace grader::jobs {

// What anyone who solves a problem may read.
struct ProblemSheet {
  std::string name;  // What --problem takes.
  Phrase title;
  std::vector<statement::Block> statement;
  // Without those that the statement shows.
  std::vector<statement::Example> samples;
  sandbox::Limits limits;  // Before a language's allowance.
  // Of a practice problem: the folder for PracticeRequest::cases.
  fs::path cases;
};

// `problem` is what `name` opens.
ProblemSheet sheet_of(const Workspace& workspace, const std::string& name, const Problem& problem);

std::vector<ProblemSheet> built_in_sheets(const Workspace& workspace);

}  // namespace grader::jobs
