#pragma once

#include <vector>

#include "grader/cli/command.h"

namespace grader::cli {

// Fills in the options of the command that the arguments name, and returns it. Returns null after
// printing help or the version. Throws UsageError.
const Command* parse_command_line(const std::vector<Command>& commands, int argc,
                                  const char* const* argv);

}  // namespace grader::cli
