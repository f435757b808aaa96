#pragma once

#include <map>
#include <string>

#include "grader/program/language.h"

namespace grader::program {

// Adds to a compiler's command and files what makes its version of GCC accept the sources that
// others do. `version` is the first line of --version. Other compilers are left as they are.
void even_out_gcc(const Language& language, const std::string& version, Words& command,
                  std::map<std::string, std::string>& files);

}  // namespace grader::program
