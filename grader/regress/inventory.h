#pragma once

#include <string>
#include <vector>

#include "grader/packages/submissions.h"

namespace grader::regress {

// A problem and the programs whose verdicts on it are known.
struct RegressProblem {
  std::string name;
  // What --problem would take: an id or a folder.
  std::string source;
  std::vector<packages::KnownSubmission> programs;
  // Why its programs cannot be listed, if they cannot.
  std::string fault;
  // The programs are a library's tests, and the problem itself is not checked.
  bool is_of_library = false;
};

// The problems that `folder` is or holds, by name. Each is a problem folder or package, maybe
// zipped, or else a
// folder of verdict folders that is named after a problem's id. Throws UsageError.
std::vector<RegressProblem> find_problems(const fs::path& folder,
                                          const program::Toolchain& toolchain);

// The `cases` folder beside the folder that holds the problems, whether or not it exists.
fs::path default_case_folder(const fs::path& folder);

}  // namespace grader::regress
