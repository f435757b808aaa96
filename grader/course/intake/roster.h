#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/course/csv.h"
#include "grader/course/intake/platforms/canvas_export.h"
#include "grader/course/intake/student.h"

namespace grader::course {

struct Roster {
  std::vector<Student> students;
  // If the roster is a Moodle grading worksheet: its header and rows, to be filled in.
  std::vector<CsvRow> worksheet;
  // If it is a Canvas gradebook: its assignments.
  std::optional<std::vector<CanvasColumn>> canvas;
};

// Reads a table of students as Excel, Canvas, Moodle or GitHub Classroom saves it, or a plain
// list of names. Throws a UsageError that starts with `origin`.
Roster read_roster(std::string_view bytes, const std::string& origin);

// Undoes what spreadsheets do to numbers. Throws a UsageError that starts with `place` where that
// cannot be undone.
std::string student_number(const std::string& cell, const std::string& place);

}  // namespace grader::course
