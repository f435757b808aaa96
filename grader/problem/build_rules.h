#pragma once

#include <map>
#include <string>
#include <vector>

namespace grader::inline problem {

// The paths of files, by the relative names under which a program knows them.
using NamedFiles = std::map<std::string, std::string>;

// How a problem wants its submissions built. Maps are by the name of a language.
struct BuildRules {
  // The files of the programs that call a submission. If there are any, a language needs one.
  std::map<std::string, std::string> drivers;
  std::map<std::string, std::vector<std::string>> flags;
  // To try first, unless the user has chosen one.
  std::map<std::string, std::string> standards;
  // Folders whose files are added to a submission's. The one for "" is for all other languages.
  std::map<std::string, std::string> included;
  // Languages by an extension in its exact case, before those of the configuration.
  std::map<std::string, std::string> extensions;
  // The headers, modules and sources of each driver. They replace a submission's of the same names.
  std::map<std::string, NamedFiles> driver_files;
  // With drivers: the reference, which shows that its driver works, and its other files.
  std::string reference;
  NamedFiles reference_files;

  NamedFiles files_of_driver(const std::string& language) const {
    const auto found = driver_files.find(language);
    return found == driver_files.end() ? NamedFiles() : found->second;
  }
};

}  // namespace grader::inline problem
