#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "grader/jobs/events.h"

namespace grader::cli {

using jobs::ExitStatus;

// An option, or an operand if its name has no dashes.
struct Option {
  std::string name;
  // What stands for the value in help. Empty for a switch.
  std::string value_name;
  std::string help;
  // Called with each value given. Throws UsageError with the cause if it is unacceptable.
  std::function<void(const std::string&)> take;
  bool repeatable = false;
  bool required = false;

  bool is_operand() const { return !name.starts_with('-'); }
};

// One of the grader's commands.
struct Command {
  struct Help {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;
  };

  Help help;
  std::vector<Option> options;
  // It owns the values that the options fill in.
  std::function<ExitStatus()> run;
};

// For a class that has options() and run().
template <typename Tool>
Command command_of(Command::Help help) {
  const auto tool = std::make_shared<Tool>();
  return {std::move(help), tool->options(), [tool] { return tool->run(); }};
}

}  // namespace grader::cli
