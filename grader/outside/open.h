#pragma once

#include <memory>
#include <vector>

#include "grader/outside/problem_spec.h"
#include "grader/outside/submissions.h"

namespace grader::outside {

// The problems below use `toolchain`, which must outlive them.

std::unique_ptr<Problem> assemble_problem(const ProblemParts& parts,
                                          const program::Toolchain& toolchain);

// Opens a folder in any format of formats/.
std::unique_ptr<Problem> open_problem_folder(const fs::path& folder,
                                             const program::Toolchain& toolchain);

// The programs that come with it, sorted by name. Throws UsageError.
std::vector<KnownSubmission> known_submissions(const fs::path& folder,
                                               const program::Toolchain& toolchain);

bool is_problem_folder(const fs::path& folder);

}  // namespace grader::outside
