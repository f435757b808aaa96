#pragma once

#include <memory>
#include <optional>
#include <string>

#include "grader/base/files.h"
#include "grader/problem/problem.h"
#include "grader/program/toolchain.h"

namespace grader {

// The parts of a problem as the command line names them. Those left empty are absent.
struct ProblemParts {
  fs::path reference;
  fs::path generator;
  std::string generator_arguments;
  fs::path validator;
  fs::path checker;
  fs::path input_format;
  bool testlib = false;
  std::optional<double> reference_time_limit;
  // Without a checker: how far, absolutely or relatively, a number may be from the answer's.
  std::optional<double> tolerance;
};

// The problems below use `toolchain`, which must outlive them.

std::unique_ptr<Problem> assemble_problem(const ProblemParts& parts, const Toolchain& toolchain);

// Opens one of our problem folders or an ICPC/Kattis package.
std::unique_ptr<Problem> open_problem_folder(const fs::path& folder, const Toolchain& toolchain);

bool is_problem_folder(const fs::path& folder);

}  // namespace grader
