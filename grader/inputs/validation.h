#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "grader/packages/outside_program.h"
#include "grader/packages/problem_spec.h"

namespace grader::inputs {

using packages::OutsideProgram;
using packages::ProblemSpec;
using packages::StoredCase;

// Text with LF line ends, no byte-order mark, no space at the end of a line, and a final newline.
std::string tidy_text(std::string_view bytes);

// Without spaces at the ends of lines, and with a final newline.
std::string without_trailing_spaces(std::string_view text);

// The stored inputs that are small enough to learn from, or else the smallest, as tidy text.
std::vector<std::string> sample_inputs(const ProblemSpec& spec);

// Decides which inputs are valid, by the description and the validators. Any thread may use it.
class Validation {
 public:
  // The spec must outlive it.
  Validation(const ProblemSpec& spec, const program::Toolchain& toolchain);

  // The clean form of a user's input. Throws UsageError.
  std::string clean(std::string_view text, const std::string& origin) const;

  // The same for a stored input, which stays as it is if an answer came with it and it is valid
  // that way. A package's data is never cleaned.
  std::string stored(const Case& test, const std::string& origin) const;

  // The clean form of a generated input. Throws HarnessError.
  std::string vouch(std::string_view text, const std::string& origin) const;

  // Why the validators reject the input in every group of tests, if they do. They may do anything
  // on an edited input. A `careful` look confirms a rejection in a fresh process, and throws
  // HarnessError if a validator is killed.
  std::optional<std::string> objection(const std::string& input, bool careful = false) const;
  // Whether they accept a search's new input. It must suit a group of tests that is checked as new
  // inputs are. The samples are no such group, since they often lack the arguments that set the
  // limits.
  bool admits_to_search(const std::string& input) const;

 private:
  // Throws a UsageError that names both, since either may be at fault.
  void require_described(std::string_view stored, const std::string& origin) const;
  std::optional<std::string> objection(const std::string& input,
                                       const packages::ValidatorArguments& arguments,
                                       bool careful) const;

  const ProblemSpec& spec_;
  std::deque<OutsideProgram> validators_;
  std::vector<std::map<std::string, std::string>> own_files_;
  std::vector<packages::ValidatorArguments> argument_sets_;
  std::vector<packages::ValidatorArguments> search_argument_sets_;
};

}  // namespace grader::inputs
