#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/files.h"

namespace grader::packages {

// What a Library Checker problem's info.toml says.
struct LibraryCheckerInfo {
  struct Tests {
    std::string generator;
    int64_t count = 0;
  };
  struct Solution {
    std::string name;
    // Verdict codes. The first is empty if none is required.
    std::string expected;
    std::vector<std::string> allowed;
    // It is a function, which the folder's grader/ calls.
    bool is_function = false;
  };
  struct Parameter {
    std::string in_statement;
    std::string in_code;
  };

  std::string title;
  double time_limit = 0;
  std::string checker;
  std::string verifier;
  std::vector<Tests> tests;
  std::vector<Solution> solutions;
  std::map<std::string, Parameter> parameters;
  // Top-level keys that the format does not have.
  std::vector<std::string> unknown_keys;
};

// Throws a UsageError that names the file and the place.
LibraryCheckerInfo read_library_checker_info(const fs::path& file);

}  // namespace grader::packages
