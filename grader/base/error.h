#pragma once

#include <stdexcept>
#include <string>

namespace grader::inline base {

// The user's command, input or configuration is wrong. The message names the place and the cause.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The harness, a reference or a checker failed. Never a verdict on the submission.
class HarnessError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The user asked us to stop. Unwinding removes child processes and temporary files.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

// Throws a HarnessError "cannot <action>: <errno's text>".
[[noreturn]] void throw_system_error(const std::string& action);

}  // namespace grader::inline base
