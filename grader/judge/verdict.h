#pragma once

#include <functional>
#include <optional>
#include <string>

#include "grader/judge/judgement.h"
#include "grader/program/interactor.h"

namespace grader::judge {

struct Fault {
  Verdict verdict;
  std::string kind;
  Phrase reason;
};

// What is wrong with the way that a run ended, whatever it printed.
std::optional<Fault> fault_of(const sandbox::Run& run, const sandbox::Limits& limits);

// Rules on an output, given the answer.
using OutputCheck = std::function<Ruling(const std::string& answer, std::string_view output)>;

// The verdict on one run, given the reference's answer if there is one.
Judgement judge_run(const Problem& problem, const OutputCheck& check,
                    const std::optional<std::string>& expected, const sandbox::Limits& limits,
                    sandbox::Run run);

// The same on an interactive problem.
Judgement judge_interaction(const Problem& problem, const std::optional<std::string>& expected,
                            const sandbox::Limits& limits, program::Interaction done);

}  // namespace grader::judge
