#pragma once

#include <string>
#include <vector>

#include "grader/search/executor.h"

namespace grader::explain {

struct WrongAnswer {
  Case test;
  std::string answer;
  std::string output;
};

// What a plain cause is tested against.
struct CauseEvidence {
  const Problem& problem;
  // The failure to explain, then a few others of the same program.
  std::vector<WrongAnswer> wrong;
  // A few that it passed, each with its case.
  std::vector<const search::LoggedRun*> passes;
  // The largest whole number in any output that passed.
  int64_t largest_passed = 0;

  const WrongAnswer& own() const { return wrong.front(); }
  // Whether the problem's own checker would accept `output` in place of the wrong one.
  bool accepts(const WrongAnswer& failure, std::string_view output) const {
    return problem.check(failure.test, failure.answer, output).accepted;
  }
};

// Takes the others from the log, and runs them again only if it lacks their whole output.
CauseEvidence gather_evidence(search::Executor& executor, WrongAnswer own);

}  // namespace grader::explain
