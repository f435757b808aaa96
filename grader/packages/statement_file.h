#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/packages/problem_spec.h"
#include "grader/statement/statement.h"

// Finds and reads a problem's statement, and fills a spec with what it says.
namespace grader::packages {

struct StatementFile {
  // For messages.
  std::string name;
  // Where it can be read again. For stdin, that is a copy in the cache.
  fs::path file;
  std::string bytes;
  statement::Statement content;
};

// "-" is stdin. Throws a UsageError that names the file if it is too large, empty or not text.
StatementFile read_statement_file(const fs::path& file, const program::Toolchain& toolchain);

// The folder's statement.*, or its README.md if BaekjoonHub wrote that. Empty if it has neither.
fs::path statement_in(const fs::path& folder);
// The same, or else the one where a Kattis or Polygon package keeps it.
fs::path statement_of_package(const fs::path& folder);
// A name under which statement_in finds a copy.
fs::path name_for_copy(const StatementFile& statement);

// Its examples as samples, but for those whose input `known` has. Their files last as long as the
// toolchain does. An interactive statement has none, since its examples are conversations.
std::vector<StoredCase> samples_in(const StatementFile& statement,
                                   const std::vector<StoredCase>& known,
                                   const program::Toolchain& toolchain);

// Whether new inputs can come only from inference, so that stated rules have a use.
bool takes_rules(const ProblemSpec& spec);
// Has the search draw on the statement's rules, if takes_rules().
void take_rules(const StatementFile& statement, ProblemSpec& spec);
// The same for those that the user typed. Throws UsageError unless takes_rules().
void take_limits(const std::vector<std::string>& limits, ProblemSpec& spec);

// Whether nothing yet says how near a number must be to the answer's.
bool takes_tolerance(const ProblemSpec& spec);
void take_tolerance(double tolerance, ProblemSpec& spec);

}  // namespace grader::packages
