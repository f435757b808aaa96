#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "grader/base/yaml.h"
#include "grader/problem/problem.h"

namespace grader {

// How much a feedback page can show, from least to most.
inline const std::vector<std::string> kRevealLevels{"verdict", "input", "diagnosis"};

struct DownloadLimits {
  uint64_t total_mb = 0;
  uint64_t student_mb = 0;
  uint64_t files = 0;
  uint64_t student_files = 0;
  int nesting = 0;
};

// The percentage of a case's points that each fault costs, by the fault's id.
using Penalties = std::map<std::string, double>;

// The configuration's `grading` section.
struct GradingSettings {
  std::vector<GroupScoring> groups;
  GroupScoring other_groups;
  double max_score = 0;
  int most_overruns = 0;
  uint64_t search_cases = 0;
  uint64_t minimise_runs = 0;
  Penalties penalties;
  std::string reveal;
  DownloadLimits download;
};

// Throws UsageError with the place of a wrong value.
GradingSettings grading_settings(const Yaml& config);

}  // namespace grader
