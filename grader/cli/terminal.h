#pragma once

#include <string>
#include <string_view>

#include "grader/base/files.h"
#include "grader/base/phrase.h"

// The process's own streams and environment.
namespace grader::cli {

// Writes to stdout and flushes it. Throws HarnessError if that fails, unless the reader has left.
void print_result(std::string_view text);

// Writes a line to stderr, made safe for a terminal.
void print_remark(std::string_view line);

// The file's content, or stdin's for "-".
struct InputText {
  std::string text;
  std::string origin;
};
InputText read_input(const fs::path& file);

Locale user_locale();

// The command that starts this program again, as the user would type it.
std::string own_name();

}  // namespace grader::cli
