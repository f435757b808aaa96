#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/base/yaml.h"
#include "grader/course/scoring/class_results.h"

namespace grader::course {

// What a class was asked to solve.
struct Assignment {
  struct Part {
    std::string problem;  // What --problem would take.
    // The points at stake. Without this, the problem keeps its own maximum.
    std::optional<double> points;
    // Shell patterns for the names that students were told to give their files or folders.
    std::vector<std::string> files;
  };

  std::string title;
  std::vector<Part> parts;
  std::optional<LateRule> late_rule;
  Scale scale;  // In the file's order.
  std::vector<ManualPart> manual_parts;
  std::vector<fs::path> starter_files;
};

// Reads an assignment file, whose weights share out `max_score` unless it gives its own. Problem
// folders are relative to `folder`. Throws UsageError with the place of a fault.
Assignment read_assignment(const Yaml& file, const fs::path& folder, double max_score);

}  // namespace grader::course
