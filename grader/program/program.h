#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "grader/sandbox/run.h"

namespace grader {

struct Invocation {
  std::string_view input;
  Limits limits;
  std::vector<std::string> arguments;
  // Put in the working folder first, by relative path. A path that ends in / is an empty folder.
  std::map<std::string, std::string> files;
  // Relative paths to read back into Run::files.
  std::vector<std::string> collect;
  // Allows a warm start, whose behaviour can differ from a fresh process's.
  bool warm = false;
};

// A program that is ready to run in the sandbox. Any number of threads may run it at once.
class Program {
 public:
  virtual ~Program() = default;

  // Throws HarnessError if the sandbox fails, and Interrupted.
  virtual Run run(const Invocation& invocation) const = 0;
};

}  // namespace grader
