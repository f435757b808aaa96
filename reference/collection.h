#pragma once

#include <string>
#include <vector>

#include "grader/problem/case_folder.h"
#include "reference/board.h"

// The stored boards in cases/marble-escape/. See docs/formats.md for the format.
namespace grader::marble {

inline constexpr std::string_view kCollectionFolder = "marble-escape/";

struct StoredBoard {
  std::string problems;  // Ids between commas, or "all".
  std::string group;
  std::string tilts;  // A shortest way; empty if there is none.
  std::string rows;   // As to_line writes them, and not yet validated.
  std::string place;  // File and line.

  bool is_for(std::string_view id) const {
    return problems == "all" || problems.find(id) != std::string::npos;
  }
  std::string input() const;
  // Throws UsageError.
  Board board() const;
};

// Throws UsageError if the file is missing or malformed.
std::vector<StoredBoard> read_collection(const CaseFolder& folder, const std::string& name);

std::string format_collection(const std::string& comment, const std::vector<StoredBoard>& boards);

// The grading group that a board's behaviour puts it in.
std::string group_of(const Board& board);

}  // namespace grader::marble
