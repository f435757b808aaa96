#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/course/intake/class_list.h"
#include "grader/course/scoring/adjustments.h"

namespace grader::course {

inline const std::vector<std::string> kAdjustmentColumns{"student",   "problem", "score", "penalty",
                                                         "extension", "file",    "line",  "note",
                                                         "work",      "late",    "show"};

// Those, and one in lower case for each part.
std::vector<std::string> adjustment_columns(const std::vector<ManualPart>& parts);

// Reads the table of docs/grading.md as a spreadsheet saves it. Whatever is unknown, doubled or
// could be read in two ways throws a UsageError that starts with `origin` and the line.
std::vector<Adjustment> read_adjustments(std::string_view bytes, const std::string& origin,
                                         const std::vector<Student>& students,
                                         const std::vector<GradedProblem>& problems,
                                         const std::vector<ManualPart>& parts = {});

// The filled cells of a row, by column.
using AdjustmentCells = std::map<std::string, std::string>;

// The same table as text, with students' names and problems' ids where they can be told.
std::vector<AdjustmentCells> read_adjustment_cells(std::string_view bytes,
                                                   const std::string& origin,
                                                   const std::vector<Student>& students,
                                                   const std::vector<GradedProblem>& problems,
                                                   const std::vector<ManualPart>& parts);

// Tells the list of each row that has a `work`. It comes first, since it changes who is in the
// class.
void decide_works(std::string_view bytes, const std::string& origin,
                  const std::vector<ManualPart>& parts, ClassList& list);

// Whether Adjustment::file is this path or its end, in any case.
bool names_file(const Adjustment& row, const fs::path& file);

// Sets HandedFile::chosen_for and StudentWork::shown_cases. Throws UsageError if a row names none
// of its student's files, or several.
void mark_chosen_files(const std::vector<Adjustment>& rows, std::vector<StudentWork>& students);

}  // namespace grader::course
