#pragma once

#include <string>

#include "grader/course/scoring/class_results.h"
#include "grader/report/gradebook_marks.h"

// Files for gradebooks. None gives a zero to a student who has no score.
namespace grader::report {

// One row for each student, for a spreadsheet.
std::string grades_csv(const course::ClassResults& results);

// For the import in Canvas's gradebook, in the export's own column and points if there is one.
GradebookFile canvas_csv(const course::ClassResults& results);

// ClassResults::worksheet with the grades, on its own scale, and the comments filled in.
GradebookFile moodle_csv(const course::ClassResults& results);

// The feedback pages that are in `folder`, for Moodle's "Upload multiple feedback files in a zip".
std::string moodle_feedback_zip(const course::ClassResults& results, const fs::path& folder);

// What the teacher should know before importing those.
std::vector<Phrase> gradebook_warnings(const course::ClassResults& results);

// The results.json of a Gradescope autograder, revealing what a feedback page would.
std::string gradescope_json(const course::ClassResults& results,
                            const course::StudentResult& student);

}  // namespace grader::report
