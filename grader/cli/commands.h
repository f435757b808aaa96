#pragma once

#include <memory>

#include "grader/cli/command.h"

namespace grader::cli {

std::unique_ptr<Command> check_command();
std::unique_ptr<Command> shrink_command();
std::unique_ptr<Command> solve_command();
std::unique_ptr<Command> gen_command();
std::unique_ptr<Command> stress_command();
std::unique_ptr<Command> grade_command();
std::unique_ptr<Command> merge_command();
std::unique_ptr<Command> kit_command();
std::unique_ptr<Command> regress_command();
std::unique_ptr<Command> init_command();
std::unique_ptr<Command> doctor_command();

}  // namespace grader::cli
