#pragma once

#include <optional>
#include <string>

#include "grader/cli/grade_problems.h"
#include "grader/course/class_intake.h"

namespace grader::cli {

struct GradeRequest {
  Choices choices;
  course::IntakeChoices intake;
  fs::path assignment;
  fs::path adjustments;
  std::optional<std::string> column;  // Of a Canvas gradebook.
  fs::path gradescope;
  std::optional<uint64_t> search_cases;
  std::optional<std::string> reveal;        // One of course::kRevealLevels.
  std::optional<std::string> hidden_cases;  // "show" or "hide".
  SuiteChanges changes;
  Shard shard;
  // Whether to start from no kept options, configuration or assignment file.
  bool forget_options = false;
};

}  // namespace grader::cli
