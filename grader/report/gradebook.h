#pragma once

#include <string>

#include "grader/course/scoring/class_results.h"

// Files for gradebooks. None gives a zero to a student who has no score.
namespace grader::report {

// One row for each student, for a spreadsheet.
std::string grades_csv(const course::ClassResults& results);

// For the import in Canvas's gradebook.
std::string canvas_csv(const course::ClassResults& results);

// ClassResults::worksheet with the grades filled in, on the worksheet's own scale.
std::string moodle_csv(const course::ClassResults& results);

// The results.json of a Gradescope autograder, revealing what a feedback page would.
std::string gradescope_json(const course::ClassResults& results,
                            const course::StudentResult& student);

}  // namespace grader::report
