#pragma once

#include <functional>
#include <string>
#include <vector>

#include "grader/packages/problem_spec.h"

namespace grader::packages {

// Stored cases under any of the usual namings, in natural order: 2 comes before 10.
struct CaseFiles {
  std::vector<StoredCase> cases;
  // The files that belong to no case.
  std::vector<fs::path> unused;

  void add(CaseFiles more);
  // Moves the files of these cases to `unused`.
  void drop_if(const std::function<bool(const StoredCase&)>& unwanted);
};

// All that `folder` holds, at any depth. Cases are named by their path from `base`.
CaseFiles find_cases(const fs::path& folder, const std::string& group = kSampleGroup,
                     const fs::path& base = {});

// For a folder that holds other things too: it enters only folders such as in/ and out/, and counts
// as unused only files that are named like a case's.
CaseFiles find_cases_among_files(const fs::path& folder);

// The samples in samples/, test/ and tests/ beside the program, or else right beside it.
CaseFiles find_samples_near(const fs::path& program);

bool naturally_before(const fs::path& first, const fs::path& second);

// A sentence that names the files, or the first of very many. Empty if there are none.
std::string unused_files_remark(const std::vector<fs::path>& files);

}  // namespace grader::packages
