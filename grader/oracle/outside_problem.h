#pragma once

#include "grader/packages/open.h"

namespace grader::oracle {

// Joins a spec's inputs to its oracle. The toolchain must outlive the problem.
std::unique_ptr<Problem> build_problem(packages::ProblemSpec spec,
                                       const program::Toolchain& toolchain);

inline auto assemble_problem(const packages::ProblemParts& parts,
                             std::vector<packages::StoredCase> samples,
                             const program::Toolchain& toolchain, bool hunts_crashes = false) {
  return build_problem(loose_spec(parts, std::move(samples), toolchain, hunts_crashes), toolchain);
}

inline auto open_problem_folder(const fs::path& path, const program::Toolchain& toolchain,
                                const packages::OpenOptions& options) {
  return build_problem(read_package(path, toolchain, options), toolchain);
}

}  // namespace grader::oracle
