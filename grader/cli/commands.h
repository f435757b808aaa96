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
std::unique_ptr<Command> completion_command();
std::unique_ptr<Command> manual_command();

inline constexpr const char* kPurpose =
    "Finds, minimises and explains the inputs that a program gets wrong";

// In the order in which help lists them.
inline std::vector<std::unique_ptr<Command>> all_commands() {
  std::vector<std::unique_ptr<Command>> commands;
  for (auto* make : {check_command, shrink_command, stress_command, grade_command, merge_command,
                     kit_command, regress_command, solve_command, gen_command, init_command,
                     doctor_command, completion_command, manual_command}) {
    commands.push_back(make());
  }
  return commands;
}

}  // namespace grader::cli
