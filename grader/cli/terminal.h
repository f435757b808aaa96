#pragma once

#include <string_view>

#include "grader/jobs/events.h"

// The process's own streams and environment.
namespace grader::cli {

// Writes to stdout and flushes it. Throws HarnessError if that fails, unless the reader has left.
void print_result(std::string_view text);

// Writes a line to stderr, made safe for a terminal.
void print_remark(std::string_view line);

// For a command that is no job, and has only remarks to make.
const jobs::Events& printed_remarks();

// The width of the terminal on `fd`, or `otherwise` if there is none.
int terminal_columns(int fd, int otherwise = 100);
// Whether `fd` is a terminal that understands escape sequences.
bool is_capable_terminal(int fd);
// That, and NO_COLOR is not set.
bool wants_colour(int fd);

}  // namespace grader::cli
