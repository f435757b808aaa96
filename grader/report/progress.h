#pragma once

#include <string>

#include "grader/course/class_grader.h"
#include "grader/report/check_report.h"

// What a terminal shows while the work goes on.
namespace grader::report {

// The parts come in order of importance, because a narrow terminal cuts the end off.
std::string progress_line(const search::Progress& progress, const ProblemInfo& problem,
                          Locale locale);
std::string progress_line(const course::ClassProgress& progress, double seconds, Locale locale);

// Two lines: the input, and what is wrong.
std::string counterexample_in_brief(const explain::Counterexample& found,
                                    const ProblemInfo& problem, Locale locale);

}  // namespace grader::report
