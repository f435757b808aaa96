#pragma once

#include "grader/packages/problem_spec.h"

namespace grader::packages {

using Hashes = std::map<std::string, std::string>;

// See ProblemInfo::fingerprint and Problem::case_sources.
std::string fingerprint_of(const ProblemSpec& spec);
Hashes case_sources_of(const ProblemSpec& spec);

// Changes with any file of the problem at this folder or archive. It opens nothing.
std::string content_of_problem(const fs::path& place);

}  // namespace grader::packages
