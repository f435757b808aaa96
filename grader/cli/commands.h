#pragma once

#include "grader/cli/command.h"

namespace grader::cli {

Command check_command();
Command shrink_command();
Command solve_command();
Command gen_command();
Command stress_command();
Command serve_command();
Command grade_command();
Command merge_command();
Command kit_command();
Command regress_command();
Command init_command();
Command doctor_command();
Command completion_command();
Command manual_command();

inline constexpr const char* kPurpose =
    "Finds, minimises and explains the inputs that a program gets wrong";

// In the order in which help lists them.
inline std::vector<Command> all_commands() {
  return {check_command(), shrink_command(), stress_command(),     serve_command(), grade_command(),
          merge_command(), kit_command(),    regress_command(),    solve_command(), gen_command(),
          init_command(),  doctor_command(), completion_command(), manual_command()};
}

}  // namespace grader::cli
