#pragma once

#include <map>
#include <string>
#include <vector>

#include "grader/program/language.h"
#include "grader/program/toolchain.h"

namespace grader::program {

// A program's files as its compiler gets them: clean UTF-8, under names that are safe in a command.
struct StagedSource {
  std::map<std::string, std::string> files;
  std::string main_file;
  // The main file, then the companions in the same language.
  Words sources;
  std::string main_class;
  std::vector<Note> notes;
  // If not empty, it is not worth compiling, for this reason.
  std::string refusal;
};

// Throws UsageError if a file is unreadable.
StagedSource stage_source(const Source& source, const Language& language, int64_t most_kb);

bool is_compiled_program(const fs::path& file);

// The files that a source seems to take its input from.
Words input_files_named(std::string_view text);

// The likely cause of a failed compilation, where the compiler's `message` obscures it, or empty.
std::string plain_cause(const StagedSource& staged, const Language& language,
                        std::string_view message);

}  // namespace grader::program
