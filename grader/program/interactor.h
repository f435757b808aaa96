#pragma once

#include <optional>
#include <string>

#include "grader/problem/problem.h"
#include "grader/program/program.h"

namespace grader::program {

// How a program got through one case.
struct Interaction {
  // Its last pass, with the longest time and the most memory of any.
  sandbox::Run run;
  // Nothing if the run failed before anything was wrong with what it said. Otherwise this decides,
  // however the run ended.
  std::optional<Ruling> ruling;
  // What a testlib interactor wrote for the checker.
  std::string record;
  // See sandbox::Transcript. A conversation leaves one only on request.
  std::string transcript;
};

// Runs programs where a case is more than one input and one output: they talk to an interactor, or
// run again on what the checker gives them. Any thread may use it.
class Interactor {
 public:
  virtual ~Interactor() = default;

  struct Options {
    // Without one, a testlib interactor's record is not checked.
    std::optional<std::string> answer;
    bool transcribes = false;
  };

  // Each pass gets `invocation`, apart from its input. Throws HarnessError.
  virtual Interaction conduct(const Program& program, const sandbox::Invocation& invocation,
                              const Case& test, const Options& options) const = 0;

  virtual bool has_passes() const = 0;
};

}  // namespace grader::program
