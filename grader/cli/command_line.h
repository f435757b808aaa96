#pragma once

#include <memory>
#include <vector>

#include "grader/cli/command.h"

namespace grader::cli {

// Fills in the options of the command that the arguments name, and returns it. Returns null after
// printing help or the version. Throws UsageError.
Command* parse_command_line(const std::vector<std::unique_ptr<Command>>& commands, int argc,
                            const char* const* argv);

}  // namespace grader::cli
