#pragma once

#include "grader/statement/sections.h"
#include "grader/statement/specification.h"

// Reads a problem's statement, by fixed wordings in English, Korean and Japanese.
namespace grader::statement {

inline constexpr size_t kLargestStatement = size_t{2} << 20;

struct Statement {
  std::vector<Block> blocks;  // All of its text.
  Specification input;
  std::vector<Example> examples;
  std::optional<double> time_limit;
  std::optional<int64_t> memory_limit_mb;
  std::optional<double> tolerance;
  // The sentence that allows several answers, if one does.
  std::string allows_several;
  bool is_interactive = false;
  // As "105 → 10^5", for a text that has lost its superscripts.
  std::vector<std::string> restored_powers;
};

// `text` is UTF-8. Throws a UsageError, with no place in it, if it has too much text.
Statement read_statement(std::string_view text);

// Constraints as a user types them, with commas or semicolons between.
Specification read_limits(std::string_view text);

}  // namespace grader::statement
