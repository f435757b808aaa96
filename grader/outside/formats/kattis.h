#pragma once

#include "grader/base/yaml.h"
#include "grader/outside/problem_spec.h"

namespace grader::outside {

// An ICPC/Kattis package's folder and problem.yaml.
struct KattisPackage {
  fs::path folder;
  Yaml settings;
  bool legacy = true;
  bool scored = false;
  // The legacy format's checkers give scores only if problem.yaml says so.
  bool checker_scores = false;

  // Throws a UsageError that names whatever is not supported.
  static KattisPackage open(const fs::path& folder);

  // The setting for a folder or case under data/: its own, or else the nearest one above it.
  std::optional<Yaml> inherited(fs::path place, std::string_view key) const;
  // Null if the folder has no testdata.yaml or test_group.yaml.
  const Yaml& group_settings(const fs::path& group) const;

  mutable std::map<fs::path, Yaml> loaded_groups;
};

[[noreturn]] void refuse_unsupported(const Yaml& setting, const std::string& feature);

// Fills in the spec's stored cases and their rules.
void read_kattis_data(const KattisPackage& package, ProblemSpec& spec);
// Fills in the scoring, and puts each stored case in the group that scores it.
void read_kattis_scoring(const KattisPackage& package, ProblemSpec& spec);

}  // namespace grader::outside
