#pragma once

#include <functional>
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

// One of the grader's commands. It owns the values that its options fill in.
class Command {
 public:
  struct Help {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;
  };

  virtual ~Command() = default;
  virtual Help help() const = 0;
  virtual std::vector<Option> options() = 0;
  virtual ExitStatus run() = 0;
};

}  // namespace grader::cli
