#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "grader/program/toolchain.h"

// The one rule for which files make up a program: the headers and modules that it names, and the
// sources beside it that define what it lacks.
namespace grader::program {

// The files on disk, for a program that the user has named. What it imports may also be found from
// `root`.
Source program_on_disk(const fs::path& file, const Toolchain& toolchain, const fs::path& root = {});

// BuildRules::driver_files, from the rest of the rules. None is the reference, is called solution.*
// or defines what the reference does for a driver, since students get them. With no reference,
// nothing tells a helper from a solution, so a C, C++ or Java source must be among the `vouched`.
std::map<std::string, NamedFiles> files_of_drivers(const BuildRules& rules,
                                                   const std::vector<fs::path>& vouched = {});

// All that one person handed in, and nothing else. Not for several threads at once.
class OwnFiles {
 public:
  struct File {
    fs::path name;  // As its author laid it out.
    fs::path copy;  // Where it is. The extension gives the language.
    // Another name that code may know it by, where a platform has renamed it.
    fs::path former_name;
  };

  // Of two files with one name, the earlier is used.
  OwnFiles(std::vector<File> files, const Toolchain& toolchain);

  // The program that starts in the file at `index`. Where several files could supply the same
  // definitions, there is one for each, the likeliest first. A driver's needs count as its own.
  std::vector<Source> programs(size_t index, const BuildRules& rules = {}) const;

  // Whether a program could start there: it has a main function or, as a script, reads or prints.
  bool can_start(size_t index) const;

  // Whether it defines something that the driver for its language calls. A file that only imports
  // or declares that does not, and nor does a copy of the driver.
  bool serves_driver(size_t index, const BuildRules& rules) const;

  // Whether it is a copy of a driver or of one of a driver's files.
  bool is_from_kit(size_t index, const BuildRules& rules) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace grader::program
