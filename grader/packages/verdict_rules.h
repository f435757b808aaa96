#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "grader/base/yaml.h"
#include "grader/problem/problem.h"

namespace grader::packages {

// What a program must get on some cases. Verdicts are codes: AC, WA, TLE, MLE, OLE, RE and CE.
struct VerdictRule {
  // A glob for stored cases and their groups, such as "secret/*-hard". Empty means every case.
  std::string cases;
  // Every such case has one of these, and at least one has one of `required`. Empty means any.
  std::vector<std::string> permitted;
  std::vector<std::string> required;
  // The lowest and highest score of each such group, or of the program if `cases` is empty.
  std::optional<std::pair<double, double>> score;
  // It is accepted with less than the maximum.
  bool partial = false;
  // Only its first failure need be permitted, as in the jury's tools. A later one gets a warning.
  bool first_failure_decides = false;

  bool covers_group(const std::string& group) const;
  bool covers(const Case& test) const;
};

std::vector<std::string> verdict_folder_names();

// Nothing unless the folder has one of those names. The legacy Kattis format permits more verdicts.
std::optional<VerdictRule> category_rule(const std::string& category, bool legacy);

// By DOMjudge's name for the folder, or else by an @EXPECTED_RESULTS@ line in the source.
std::optional<VerdictRule> domjudge_rule(const std::string& category, const fs::path& file);

// Applies an entry of submissions.yaml. Returns whether it says anything about verdicts or the
// score.
bool read_verdicts(const Yaml& settings, VerdictRule& rule);

// Whether the glob, with its {a,b} choices, matches the path or a folder that it is in.
bool glob_matches(const std::string& glob, const std::string& path);

}  // namespace grader::packages
