#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/course/intake/file_kinds.h"
#include "grader/course/intake/student.h"
#include "grader/program/toolchain.h"

namespace grader::course {

struct SourceChoice {
  std::optional<program::Source> source;
  // The chosen file as the student knows it.
  std::string name;
  // Why there is no source, or what else could have been chosen.
  std::vector<Note> remarks;
};

// The problem that a file is for, by its path or by the README that BaekjoonHub puts beside it.
// The id may be of a problem outside the assignment. Empty if nothing tells.
std::string problem_of(const HandedFile& file, const FileKinds& kinds);

// Picks the program for one problem by the files' names and text, never by how well they do.
SourceChoice choose_source(const HandIn& hand_in, const std::string& problem,
                           const FileKinds& kinds);

// Whether choose_source would find one.
bool has_source_for(const HandIn& hand_in, const std::string& problem, const FileKinds& kinds);

struct UnnamedProgram {
  size_t file = 0;  // Among the hand-in's.
  program::Source source;
};

// The programs whose paths name no problem, in choose_source's order of preference. At most 20.
std::vector<UnnamedProgram> unnamed_programs(const HandIn& hand_in, const FileKinds& kinds);

}  // namespace grader::course
