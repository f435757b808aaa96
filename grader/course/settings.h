#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "grader/base/yaml.h"
#include "grader/problem/problem.h"

namespace grader {

// How much a feedback page shows. Each level includes those before it.
enum class Reveal { kVerdict, kInput, kDiagnosis };

// The names of those levels, in order.
const std::vector<std::string>& reveal_names();
// `name` must be one of them.
Reveal reveal_named(std::string_view name);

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
  int most_timeouts = 0;
  uint64_t search_cases = 0;
  uint64_t minimise_runs = 0;
  Penalties penalties;
  Reveal reveal = Reveal::kDiagnosis;
  DownloadLimits download;
};

// Throws UsageError with the place of a wrong value.
GradingSettings grading_settings(const Yaml& config);

}  // namespace grader
