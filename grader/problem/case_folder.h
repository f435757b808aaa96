#pragma once

#include <map>
#include <string>
#include <vector>

#include "grader/base/files.h"
#include "grader/problem/problem.h"

namespace grader::inline problem {

// The files of a folder laid out like cases/, by their path within it.
struct CaseFolder {
  std::string origin;
  std::map<std::string, std::string> files;

  // The copy of cases/ that is compiled in.
  static CaseFolder built_in();
  static CaseFolder load(const fs::path& folder);

  // The NAME.in files in <problem id>/, unvalidated, each with NAME.ans or NAME.out if present.
  std::vector<Case> saved_cases(const std::string& problem_id) const;
};

// A saved case, validated. Its stored answer counts only if there is no reference to ask.
Case saved_case_to_run(const Problem& problem, Case saved);

// Writes `<folder>/<content name>.in` and `.ans`. Returns false if that input is there already.
bool save_case(const fs::path& folder, const std::string& input, const std::string& answer);

}  // namespace grader::inline problem
