#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::report {

struct CompileError {
  int line = 0;
  std::string text;

  bool operator==(const CompileError&) const = default;
};

// The first error on each line of the file called `name`, from a compiler's message.
std::vector<CompileError> compile_errors(std::string_view message, const std::string& name);

}  // namespace grader::report
