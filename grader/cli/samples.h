#pragma once

#include <memory>
#include <vector>

#include "grader/cli/options.h"
#include "grader/packages/case_files.h"

// Which samples go with loose programs. These functions say on stderr what they take and leave.
namespace grader::cli {

// Those of --tests, where the program and the parts may lie too. Throws UsageError if it has none.
std::vector<packages::StoredCase> given_samples(const packages::ProblemParts& parts,
                                                const fs::path& program, bool has_reference);

// The samples near the program that can be judged, with nothing said yet.
packages::CaseFiles nearby_samples(const fs::path& program, bool has_reference);
std::vector<packages::StoredCase> announced(packages::CaseFiles nearby);

// Whether the problem takes any of their inputs as valid.
bool reads_any(const Problem& problem, const packages::CaseFiles& samples);

// Those of --tests and --case-dir, or else those near `program`, unless it is empty.
std::vector<packages::StoredCase> loose_samples(const Choices& choices, const fs::path& program,
                                                const program::Toolchain& toolchain);

}  // namespace grader::cli
