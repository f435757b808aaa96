#pragma once

#include <functional>
#include <vector>

#include "grader/packages/problem_spec.h"
#include "grader/packages/submissions.h"

namespace grader::packages {

// What loose parts come to. The caller finds the samples, those of `parts.tests` included. With
// `hunts_crashes`, inputs are inferred from the samples even if no reference can answer them.
ProblemSpec loose_spec(const ProblemParts& parts, std::vector<StoredCase> samples,
                       const program::Toolchain& toolchain, bool hunts_crashes = false);

struct OpenOptions {
  // Hears of the files that are left unused, and of work that takes a while.
  std::function<void(std::string_view)> tell;
  // These replace the problem's own.
  std::optional<Comparison> comparison;
  std::optional<double> time_limit;
  // How many programs may run at once.
  int jobs = 1;
};

// Reads a folder in any format of formats/, or a zip file of one. The toolchain must outlive it.
ProblemSpec read_package(const fs::path& path, const program::Toolchain& toolchain,
                         const OpenOptions& options);

// The programs that come with it, sorted by name. Throws UsageError.
std::vector<KnownSubmission> known_submissions(const fs::path& folder,
                                               const program::Toolchain& toolchain);

// The program that it names as its reference, if any. Throws UsageError.
std::optional<program::Source> reference_in(const fs::path& folder,
                                            const program::Toolchain& toolchain);

bool is_problem_folder(const fs::path& folder);

// Where headers lie that the problem shares with others. Empty if its format has no such folder.
fs::path shared_folder_of(const fs::path& problem);

}  // namespace grader::packages
