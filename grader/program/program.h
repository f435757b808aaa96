#pragma once

#include "grader/sandbox/run.h"

namespace grader::program {

// A program that is ready to run in the sandbox. Any number of threads may run it at once.
class Program {
 public:
  virtual ~Program() = default;

  // Throws HarnessError if the sandbox fails, and Interrupted.
  virtual sandbox::Run run(const sandbox::Invocation& invocation) const = 0;

  // Whether an Invocation that allows a warm start would get one now.
  virtual bool starts_warm() const { return false; }
};

}  // namespace grader::program
