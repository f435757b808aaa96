#pragma once

#include <map>
#include <string>
#include <vector>

namespace grader::inline problem {

// How a problem wants its submissions built. Both maps are by the name of a language.
struct BuildRules {
  // The files of the programs that call a submission. If there are any, a language needs one.
  std::map<std::string, std::string> drivers;
  std::map<std::string, std::vector<std::string>> flags;
};

}  // namespace grader::inline problem
