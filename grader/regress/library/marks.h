#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader::regress {

// What a library's test says of itself, as verification-helper and competitive-verifier spell it.
struct TestMarks {
  // A URL, or a folder of cases relative to the test.
  std::string problem;
  std::string local_cases;
  bool stands_alone = false;
  // Why it is not to be run, if it is not.
  std::string skipped;
  std::optional<double> tolerance;
  std::optional<double> time_limit;
  std::optional<int64_t> memory_limit_mb;

  bool is_test() const {
    return !problem.empty() || !local_cases.empty() || stands_alone || !skipped.empty();
  }
};

// Macros count only in a `native` source, and comments overrule them. Throws a UsageError, with no
// place in it, for a value that is no number.
TestMarks read_test_marks(std::string_view source, bool native);

// What a problem's URL is known by.
struct ProblemAddress {
  std::string host;
  std::string id;
};

ProblemAddress address_of(std::string_view url);

}  // namespace grader::regress
