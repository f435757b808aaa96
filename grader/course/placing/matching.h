#pragma once

#include <optional>
#include <vector>

#include "grader/course/placing/candidates.h"

// Which of one hand-in's programs is for which problem. What they do decides, and names and dates
// break ties. Where that leaves a choice that changes a mark, the choice is reported, not made.
namespace grader::course {

// A candidate, as the answer to a problem.
using Pairing = std::pair<size_t, size_t>;

struct Match {
  enum class Ground { kOnlyChoice, kName, kBehaviour, kLeftOver };

  std::optional<size_t> candidate;
  Ground ground = Ground::kOnlyChoice;
  std::vector<size_t> passed_over;  // Other versions of it.
  // Other answers that could be true, and would change this problem's mark.
  std::vector<Pairing> contenders;
};

// One for each problem. `earlier` has the name of the file that an older hand-in has for each, or
// an empty one.
std::vector<Match> match_programs(Candidates& candidates, const std::vector<std::string>& ids,
                                  const std::vector<fs::path>& earlier);

}  // namespace grader::course
