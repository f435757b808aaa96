#pragma once

#include <set>
#include <string>
#include <vector>

#include "grader/course/class_grader.h"
#include "grader/report/check_report.h"

namespace grader::report {

// The table for a terminal, then what needs the teacher's attention. `folder` holds the results.
std::string class_as_text(const course::ClassResults& results, const ReportStyle& style,
                          const fs::path& folder);

// Writes the pages and gradebooks, each in one step. Returns the names worth announcing. With
// `only`, the programs are as they were, and so are the pages of all other students.
std::vector<std::string> write_class_reports(const course::ClassResults& results,
                                             const fs::path& folder,
                                             const std::set<std::string>* only = nullptr);

// What is within the <main> of a student's page, for class.css.
std::string feedback_as_html(const course::ClassResults& results,
                             const course::StudentResult& student);

}  // namespace grader::report
