#pragma once

#include <optional>
#include <vector>

#include "grader/jobs/workspace.h"

// Which statement goes with a problem, and what is taken from it. These functions remark on both.
namespace grader::jobs {

// That of --statement, or else the one beside `program`, unless that is empty.
std::optional<packages::StatementFile> chosen_statement(const Workspace& workspace,
                                                        const fs::path& program);

// That of a problem's folder, if it has one that can be read.
std::optional<packages::StatementFile> own_statement(const Workspace& workspace,
                                                     const fs::path& folder);

// What the loose parts, these samples, the statement and --limits come to.
packages::ProblemSpec stated_spec(const Workspace& workspace,
                                  std::vector<packages::StoredCase> samples,
                                  const std::optional<packages::StatementFile>& statement);

// Adds --statement and --limits to a package. Without the first, its own statement serves the
// search, and changes nothing else.
void add_statement(const Workspace& workspace, packages::ProblemSpec& package);

}  // namespace grader::jobs
