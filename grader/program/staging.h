#pragma once

#include <map>
#include <string>
#include <vector>

#include "grader/program/language.h"
#include "grader/program/toolchain.h"

namespace grader::program {

inline Phrase no_main_function() { return phrase("The program has no main function."); }

// Python runs a module of this name first, if it is on PYTHONPATH.
inline constexpr std::string_view kPythonStartUp = "sitecustomize.py";
// See StagedSource::folder.
inline constexpr std::string_view kInnerFolder = "grader.in/";

// A program's files as its compiler gets them: clean UTF-8, under names that are safe in a command.
struct StagedSource {
  std::map<std::string, std::string> files;
  std::string main_file;
  // Empty unless a problem's driver or script calls the main file.
  std::string driver_file;
  // Empty unless a script of ours starts the driver.
  std::string loader_file;
  // What to compile. The first is the main file, or a driver that includes it.
  Words sources;
  std::string main_class;
  std::vector<Note> notes;
  // If not empty, it is not worth compiling, for this reason.
  Phrase refusal;
  // The problem's, for the compiler.
  Words flags;
  // The problem's too. The language's own is then a fallback.
  std::string standard;
  // See Source::scripted.
  bool scripted = false;
  // What the main file's name starts with: a kInnerFolder for each level that a companion is above.
  std::string folder;
  // Whether it may be compiled with a lean_header, since nobody asks whether it compiles.
  bool may_be_lean = false;
  // Whether the grader edited it, so that a rejection is no surprise and accuses nobody.
  bool is_edit = false;

  const std::string& entry_file() const {
    if (!loader_file.empty()) return loader_file;
    return driver_file.empty() ? main_file : driver_file;
  }
};

// Throws UsageError if a file is unreadable.
StagedSource stage_source(const Source& source, const Language& language, int64_t most_kb);

// Empty if there is none for the language.
fs::path driver_for(const BuildRules& rules, const Language& language);

// Source::known_as, completed with the companions that it does not name.
NamedFiles companions_by_name(const Source& source);

bool is_compiled_program(const fs::path& file);
// Whether it begins with a line that names its interpreter.
bool is_script(const fs::path& file);

// The files that a source seems to take its input from.
Words input_files_named(std::string_view text);

// Those that it seems to write its answer to.
Words output_files_named(std::string_view text);

bool mentions(std::string_view text, std::initializer_list<std::string_view> parts);

}  // namespace grader::program
