#pragma once

#include "grader/base/yaml.h"
#include "grader/packages/problem_spec.h"

namespace grader::packages {

// An ICPC/Kattis package's folder and problem.yaml.
struct KattisPackage {
  fs::path folder;
  Yaml settings;
  bool legacy = true;
  bool scored = false;
  bool interactive = false;
  bool multi_pass = false;
  // The legacy format's checkers give scores only if problem.yaml says so.
  bool checker_scores = false;

  // Reads no more than the format's version.
  explicit KattisPackage(fs::path place);
  // Throws a UsageError that names whatever is not supported.
  void read_type();

  // Null if there is no such file. Of a repeated key the last counts, as in the jury's tools.
  Yaml load(const fs::path& file) const;
  // The setting for a folder or case under data/: its own, or else the nearest one above it.
  std::optional<Yaml> inherited(fs::path place, std::string_view key) const;
  // Null if the folder has no testdata.yaml or test_group.yaml.
  const Yaml& group_settings(const fs::path& group) const;

  mutable std::map<fs::path, Yaml> loaded_groups;
  mutable std::vector<std::string> repeated_keys;
};

[[noreturn]] void refuse_unsupported(const Yaml& setting, const std::string& feature);

// How the jury's tools build a package's own programs. Submissions get its include/ too.
BuildRules package_build_rules();

// Fills in the spec's validators, checkers and interactor, and the rules for building submissions.
void read_kattis_programs(const KattisPackage& package, const program::Toolchain& toolchain,
                          ProblemSpec& spec);
// Fills in the stored cases and their rules.
void read_kattis_data(const KattisPackage& package, ProblemSpec& spec);
// Fills in the scoring, and puts each stored case in the group that scores it.
void read_kattis_scoring(const KattisPackage& package, const program::Toolchain& toolchain,
                         ProblemSpec& spec);

}  // namespace grader::packages
