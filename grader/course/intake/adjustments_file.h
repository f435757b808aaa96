#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/course/intake/class_list.h"
#include "grader/course/scoring/adjustments.h"

namespace grader::course {

// Reads the table of docs/grading.md as a spreadsheet saves it. Whatever is unknown, doubled or
// could be read in two ways throws a UsageError that starts with `origin` and the line.
std::vector<Adjustment> read_adjustments(std::string_view bytes, const std::string& origin,
                                         const std::vector<Student>& students,
                                         const std::vector<GradedProblem>& problems);

// Tells the list of each row that has a `work`. It comes first, since it changes who is in the
// class.
void decide_works(std::string_view bytes, const std::string& origin, ClassList& list);

// Whether Adjustment::file is this path or its end, in any case.
bool names_file(const Adjustment& row, const fs::path& file);

// Sets HandedFile::chosen_for. Throws UsageError if a row names none of its student's files, or
// several.
void mark_chosen_files(const std::vector<Adjustment>& rows, std::vector<StudentWork>& students);

}  // namespace grader::course
