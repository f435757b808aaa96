#pragma once

#include <map>
#include <string>
#include <vector>

namespace grader::inline problem {

// How a problem wants its submissions built. All but the last map are by the name of a language.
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
};

}  // namespace grader::inline problem
