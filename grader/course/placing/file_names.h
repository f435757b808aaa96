#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "grader/course/intake/file_kinds.h"
#include "grader/course/intake/student.h"

// What the names and dates of a student's files say. They only break ties.
namespace grader::course {

// The problem that a file is named for, by its path or by the README that BaekjoonHub puts beside
// it. The id may be of a problem outside the assignment. Empty if nothing tells.
std::string problem_of(const HandedFile& file, const FileKinds& kinds);

// The place among `ids` that the last number in a name points to, as in q2.c or lab1_3.c.
std::optional<size_t> problem_numbered(const fs::path& name, const std::vector<std::string>& ids);

// Whether it has a word such as "old" or "test".
bool looks_set_aside(const fs::path& name);

// Greater if `a` is likelier to be the version that the student meant, and equal if nothing tells.
std::weak_ordering compare_versions(const HandedFile& a, const HandedFile& b);

// Whether a file that is no source plainly holds no program, as data and build products do not.
bool is_plainly_no_program(const fs::path& name);

// The first few, between commas.
std::string name_list(std::vector<std::string> names);

}  // namespace grader::course
