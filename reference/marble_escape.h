#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/problem/case_folder.h"
#include "grader/problem/problem.h"

// The four Marble Escape problems: all that the rest of the program sees of this folder.
namespace grader::marble {

std::vector<std::string> problem_ids();

// The groups of every variant's suite, besides the samples.
std::vector<GroupScoring> groups();

// The id of the problem that a title such as "구슬 탈출 2" or "marble_escape_3" names, or empty.
std::string problem_titled(std::string_view text);

// Whether the folder has stored boards of its own.
bool has_boards(const CaseFolder& folder);

// Null if there is no such problem. `folder` must have boards.
std::unique_ptr<Problem> open_problem(std::string_view id, CaseFolder folder);

}  // namespace grader::marble
