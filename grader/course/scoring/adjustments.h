#pragma once

#include <map>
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

// The teacher's word on how late a hand-in was: by so much, or at such a time.
struct StatedLateness {
  Minutes by = 0;
  std::optional<Minutes> at;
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
  // By the hand-in, or by "" for any.
  std::map<std::string, StatedLateness> late;
  std::map<std::string, double> manual;  // Points, by the part's name.
  // The notes on lines. Their `file` may be empty.
  std::vector<LineComment> comments;
  std::set<std::string> shown_cases;
};

// A comment's `place`, which ties it to this version of the program: "a.py:12#3fa2b1".
std::string line_place(const ProblemResult& result, const std::string& file, int line);

// Works out every score from the one that the program earned, by the results' late rule and these
// adjustments, and holds those that are still in doubt. Whatever an earlier call did is undone
// first.
void adjust_scores(const std::vector<Adjustment>& adjustments, ClassResults& results);

}  // namespace grader::course
