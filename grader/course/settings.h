#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "grader/base/yaml.h"
#include "grader/problem/problem.h"

namespace grader::course {

// How much a page gives away. Each level includes those before it.
enum class Reveal {
  kVerdict,    // The verdict, the tally, the notes and the compiler's message.
  kInput,      // The counterexamples, with their answers and replays.
  kDiagnosis,  // The mistakes, with their evidence and hints.
  kLine,       // The lines that a tested fix changes, or a suspect line.
  kFix,        // The edit itself.
};
inline const std::vector<std::string> kRevealLevels{"verdict", "input", "diagnosis", "line", "fix"};

// Of a name among kRevealLevels.
Reveal reveal_named(const std::string& name);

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
  uint64_t fix_edits = 0;
  uint64_t survival_cases = 0;  // From the `fix` section.
  Penalties penalties;
  Reveal reveal = Reveal::kDiagnosis;
  bool shows_hidden_cases = false;
  DownloadLimits download;
  bool finds_fixes = false;  // For the teacher, whatever students see.

  bool seeks_fixes() const { return finds_fixes || reveal >= Reveal::kLine; }
};

// A configured group that is among `built_in` takes from there what it leaves out. Throws
// UsageError with the place of a wrong value.
GradingSettings grading_settings(const Yaml& config, const std::vector<GroupScoring>& built_in);

}  // namespace grader::course
