#pragma once

#include <string>

#include "grader/program/cache.h"
#include "grader/program/language.h"

namespace grader::program {

// A language's tools on this machine.
struct Installation {
  // The language's commands, starting with the real tools, past any version manager's stand-ins.
  Words compile;
  Words run;
  // The compiler, else the interpreter; empty if there is neither.
  std::string tool;
  std::string version;
  // What the tools need to read.
  Words readable;
  // Changes when a tool is replaced.
  std::string identity;
};

// Asks the tools once and remembers their answers in the cache. Throws a HarnessError that says
// what to install.
Installation find_installation(const Language& language, const Cache& cache);

}  // namespace grader::program
