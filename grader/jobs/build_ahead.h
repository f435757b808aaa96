#pragma once

#include <optional>
#include <vector>

#include "grader/base/background.h"
#include "grader/packages/problem_spec.h"

namespace grader::jobs {

// Compiles a problem's checkers and validators, and then programs that answer it, on the cores that
// the job's own thread leaves idle. The toolchain must outlive it.
class BuildAhead {
 public:
  BuildAhead(const program::Toolchain& toolchain, const packages::ProblemSpec& spec,
             std::vector<program::Source> programs);

 private:
  std::vector<program::Source> sources_;
  std::optional<Background> building_;
};

}  // namespace grader::jobs
