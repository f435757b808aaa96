#pragma once

#include <string>
#include <vector>

#include "grader/packages/verdict_rules.h"
#include "grader/program/toolchain.h"

namespace grader::packages {

// A program that comes with a problem, and the verdicts that it is meant to get.
struct KnownSubmission {
  std::string name;  // Within submissions/, such as "wrong_answer/greedy.py".
  program::Source source;
  // All must hold. The first is the category's, and is about every case.
  std::vector<VerdictRule> rules;
  // If not empty, why the program cannot be run: an unknown language, for example.
  std::string skipped;
  bool sets_time_limit = true;

  bool must_pass() const { return rules.front().permitted == std::vector<std::string>{"AC"}; }
};

// With a rule that asks for nothing.
KnownSubmission program_to_judge(std::string name, const fs::path& path,
                                 const program::Toolchain& toolchain);

// The programs in the folder's submissions/, with what their verdict folders and the `settings` of
// submissions.yaml ask of them. The legacy Kattis format permits more verdicts.
std::vector<KnownSubmission> read_submissions(const fs::path& folder, const Yaml& settings,
                                              bool legacy, const program::Toolchain& toolchain);

// The same for verdict folders that stand apart from their problem, under no format. A wrong
// program may get other verdicts too, so that its check can end at the first catch.
std::vector<KnownSubmission> read_verdict_folders(const fs::path& folder,
                                                  const program::Toolchain& toolchain);
bool holds_verdict_folders(const fs::path& folder);

// Those whose language is installed, C and C++ first.
std::vector<program::Source> runnable_fastest_first(std::vector<program::Source> programs,
                                                    const program::Toolchain& toolchain);
// The same of the programs that must pass.
std::vector<KnownSubmission> runnable_accepted(std::vector<KnownSubmission> programs,
                                               const program::Toolchain& toolchain);

}  // namespace grader::packages
