#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "grader/outside/problem_spec.h"
#include "grader/outside/submissions.h"

namespace grader::outside {

// What loose parts come to. The caller finds the samples, those of `parts.tests` included. With
// `hunts_crashes`, inputs are inferred from the samples even if no reference can answer them.
ProblemSpec loose_spec(const ProblemParts& parts, std::vector<StoredCase> samples,
                       const program::Toolchain& toolchain, bool hunts_crashes = false);

// The problems below use `toolchain`, which must outlive them.

std::unique_ptr<Problem> assemble_problem(const ProblemParts& parts,
                                          std::vector<StoredCase> samples,
                                          const program::Toolchain& toolchain,
                                          bool hunts_crashes = false);

// Opens a folder in any format of formats/, or a zip file of one, and tells of the files that it
// leaves unused. A `comparison` replaces the problem's own. Measuring a time limit runs `jobs`
// programs at once.
std::unique_ptr<Problem> open_problem_folder(const fs::path& path,
                                             const program::Toolchain& toolchain,
                                             const std::function<void(std::string_view)>& tell,
                                             const std::optional<Comparison>& comparison = {},
                                             int jobs = 1);

// The programs that come with it, sorted by name. Throws UsageError.
std::vector<KnownSubmission> known_submissions(const fs::path& folder,
                                               const program::Toolchain& toolchain);

// The program that it names as its reference, if any. Throws UsageError.
std::optional<program::Source> reference_in(const fs::path& folder,
                                            const program::Toolchain& toolchain);

bool is_problem_folder(const fs::path& folder);

}  // namespace grader::outside
