#pragma once

#include <string>
#include <vector>

#include "grader/problem/problem.h"
#include "grader/program/toolchain.h"

namespace grader::outside {

// What a program must get on some cases. Verdicts are codes: AC, WA, TLE, MLE, OLE and RE.
struct VerdictRule {
  // A glob for stored cases and their groups, such as "secret/*-hard". Empty means every case.
  std::string cases;
  // Every such case has one of these, and at least one has one of `required`. Empty means any.
  std::vector<std::string> permitted;
  std::vector<std::string> required;

  bool covers(const Case& test) const;
};

// A program that comes with a problem, and the verdicts that it is meant to get.
struct KnownSubmission {
  std::string name;  // Within submissions/, such as "wrong_answer/greedy.py".
  program::Source source;
  // All must hold. The first is the category's, and is about every case.
  std::vector<VerdictRule> rules;
  // If not empty, why the program cannot be run: an unknown language, for example.
  std::string skipped;
};

// The programs in the folder's submissions/, with what their verdict folders and submissions.yaml
// ask of them. The legacy Kattis format permits more verdicts.
std::vector<KnownSubmission> read_submissions(const fs::path& folder, bool legacy,
                                              const program::Toolchain& toolchain);

// The same for verdict folders that stand apart from their problem, under no format. A wrong
// program may get other verdicts too, so that its check can end at the first catch.
std::vector<KnownSubmission> read_verdict_folders(const fs::path& folder,
                                                  const program::Toolchain& toolchain);
bool holds_verdict_folders(const fs::path& folder);

// Those whose language is installed, C and C++ first.
std::vector<program::Source> runnable_fastest_first(std::vector<program::Source> programs,
                                                    const program::Toolchain& toolchain);
// The same of submissions/accepted/.
std::vector<program::Source> accepted_programs(const fs::path& folder,
                                               const program::Toolchain& toolchain);

}  // namespace grader::outside
