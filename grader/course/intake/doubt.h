#pragma once

#include <map>
#include <string>
#include <vector>

#include "grader/base/phrase.h"

namespace grader::course {

// In an adjustment's `student` or `file` cell: nobody, or none.
inline constexpr const char* kNobody = "-";

// The ids of the doubts that an adjustment settles without a regrade.
inline constexpr const char* kLatenessDoubt = "lateness";
inline constexpr const char* kUnexplainedFileDoubt = "unexplained-file";
// A classmate's program that works through the driver settles this one.
inline constexpr const char* kUnprovenDriverDoubt = "unproven-driver";

// One answer to a doubt, and the row of the adjustments that gives it, by column. A row
// that names no student is about the student and the problem in doubt.
struct Choice {
  Phrase meaning;
  std::map<std::string, std::string> row;

  bool operator==(const Choice&) const = default;
};

// Something that could change a mark and that only the teacher knows. It holds the mark.
struct Doubt {
  std::string id;
  Phrase text;
  std::vector<Choice> choices;

  bool operator==(const Doubt&) const = default;
};

}  // namespace grader::course
