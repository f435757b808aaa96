#pragma once

#include <string>
#include <vector>

#include "grader/problem/problem.h"
#include "grader/program/toolchain.h"

namespace grader::judge {

// The files that stand in for a program's standard streams, such as input.txt.
struct FileUse {
  bool input = false;
  std::string output;

  sandbox::Invocation invocation(const program::Build& build, const Case& test,
                                 const sandbox::Limits& limits) const;
  // What the real judge would make of it.
  std::vector<Note> notes(const program::Build& build) const;
};

// Decides on the problem's first cases, or else on `fallback`: a program uses the files if it fails
// without them and differs with them.
FileUse probe_for_files(const Problem& problem, const program::Build& build,
                        const sandbox::Limits& limits, const Case& fallback);

// Puts the file's content in the place of standard output, and under the same limit.
sandbox::Run with_output_from(const std::string& name, sandbox::Run run,
                              const sandbox::Limits& limits);

}  // namespace grader::judge
