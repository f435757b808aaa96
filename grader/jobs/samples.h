#pragma once

#include <memory>
#include <vector>

#include "grader/jobs/workspace.h"
#include "grader/packages/case_files.h"

// Which samples go with loose programs. These functions remark on what they take and leave.
namespace grader::jobs {

inline bool lacks_answer(const packages::StoredCase& stored) { return stored.answer.empty(); }

// Drops all but the valid inputs to which the reference gives the stored answer.
void keep_confirmed(packages::CaseFiles& nearby, const packages::ProblemParts& parts,
                    const program::Toolchain& toolchain);

// Those of --tests, where the program, the statement and the parts may lie too. Throws UsageError
// if it has none.
std::vector<packages::StoredCase> given_samples(const Workspace& workspace, const fs::path& program,
                                                bool has_reference);

// The samples near the program that can be judged, with nothing said yet.
packages::CaseFiles nearby_samples(const fs::path& program, bool has_reference);
std::vector<packages::StoredCase> announced(packages::CaseFiles nearby, const Workspace& workspace);

// Whether the problem takes any of their inputs as valid.
bool reads_any(const Problem& problem, const packages::CaseFiles& samples);

// Those of --tests and --case-dir, or else those near `program`, unless it is empty.
std::vector<packages::StoredCase> loose_samples(const Workspace& workspace,
                                                const fs::path& program);

}  // namespace grader::jobs
