#pragma once

#include <string>
#include <string_view>

#include "grader/course/examiner.h"

// The stored formats that docs/results.md describes. The readers throw a UsageError that starts
// with `origin` for a file that is damaged or of a newer format.
namespace grader {

std::string class_as_json(const ClassResults& results);
ClassResults class_from_json(std::string_view bytes, const std::string& origin);

std::string record_as_json(const ProgramRecord& record);
ProgramRecord record_from_json(std::string_view bytes, const std::string& origin);

}  // namespace grader
