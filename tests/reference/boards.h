#pragma once

#include "reference/collection.h"
#include "reference/marble_escape.h"

namespace grader::marble {

inline Board board_of(const std::string& rows) { return StoredBoard{.rows = rows}.board(); }
inline std::string input_of(const std::string& rows) { return to_input(board_of(rows)); }

inline std::unique_ptr<Problem> built_in(std::string_view id) {
  return open_problem(id, CaseFolder::built_in());
}

}  // namespace grader::marble
