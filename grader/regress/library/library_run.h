#pragma once

#include "grader/regress/library/tests.h"
#include "grader/regress/regress.h"

namespace grader::regress {

struct Library {
  fs::path root;
  std::vector<LibraryTest> tests;
  // Changes with whatever else a verdict rests on, such as the options.
  std::string conditions;
  // Throws UsageError and HarnessError.
  std::function<OpenedProblem(const LibraryTest&)> open;
  // Those that --save or the user has stored for a problem, by its id.
  std::function<std::vector<Case>(const std::string&)> saved_cases;
};

// Checks the chosen tests, first those that have changed since they last passed. The others are
// only searched, if the plan has a search. Throws Interrupted.
void regress_library(const Library& library, const RegressPlan& plan,
                     const program::Toolchain& toolchain, const CheckSink& sink);

}  // namespace grader::regress
