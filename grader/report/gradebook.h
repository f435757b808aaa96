#pragma once

#include <string>

#include "grader/course/scoring/class_results.h"

// Files for gradebooks. None gives a zero to a student who has no score.
namespace grader {

// One row for each student, for a spreadsheet.
std::string grades_csv(const ClassResults& results);

// For the import in Canvas's gradebook.
std::string canvas_csv(const ClassResults& results);

// ClassResults::worksheet with the grades filled in, on the worksheet's own scale.
std::string moodle_csv(const ClassResults& results);

// The results.json of a Gradescope autograder, revealing what a feedback page would.
std::string gradescope_json(const ClassResults& results, const StudentResult& student);

}  // namespace grader
