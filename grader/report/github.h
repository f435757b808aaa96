#pragma once

#include <string>
#include <string_view>

#include "grader/regress/results.h"

namespace grader::report {

bool in_github_actions();

// The text with whatever the Actions runner would obey spelt out as \xNN: "::" that opens a line,
// and "##[" anywhere.
std::string without_workflow_commands(std::string_view text);
// The same for JSON, whose value stays as it was.
std::string json_without_workflow_commands(std::string_view json);

// A workflow command for each surprise and warning, a line each.
std::string github_annotations(const regress::RegressResults& results);

// Appends Markdown, well within a step's 1 MiB, to the file that GITHUB_STEP_SUMMARY names, if set.
void append_github_summary(const regress::RegressResults& results);

}  // namespace grader::report
