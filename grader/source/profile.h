#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/source/outline.h"

namespace grader::source {

// A program that acts as the source does, and every few milliseconds writes to standard error which
// of its lines are at work. It is to be built for screening, and run with the files.
struct SampledSource {
  std::string text;
  std::map<std::string, std::string> files;
};

SampledSource with_sampling(const Outline& outline);

// Where a run spends its time.
struct Profile {
  // The busiest, with the heads of the loops round them, ascending.
  std::vector<int> lines;
  // Of the time, which includes that of what they call.
  double share = 0;
  // The share of the statements that read or print.
  double input_output_share = 0;
};

// Nothing if the run's standard error has too few samples, or no line stands out.
std::optional<Profile> read_profile(const Outline& outline, std::string_view errors);

}  // namespace grader::source
