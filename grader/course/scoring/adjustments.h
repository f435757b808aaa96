#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/course/scoring/class_results.h"

namespace grader::course {

// Points, or a percentage of something.
struct Amount {
  double value = 0;
  bool percent = false;

  double points_of(double whole) const { return percent ? whole * value / 100 : value; }
};

// What the teacher decided for one student, on one problem or on the whole assignment.
struct Adjustment {
  std::string place;    // The file and line.
  std::string student;  // Student::name, which is unique in the class.
  std::string problem;  // Empty for the total of several.
  std::optional<Amount> score;
  std::optional<Amount> penalty;
  Extension extension;
  std::string file;
  std::string note;
};

// Works out every score from the one that the program earned, by the results' late rule and these
// adjustments. Whatever an earlier call did is undone first.
void adjust_scores(const std::vector<Adjustment>& adjustments, ClassResults& results);

}  // namespace grader::course
