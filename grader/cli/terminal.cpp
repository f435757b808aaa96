#include "grader/cli/terminal.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "grader/base/encoding.h"
#include "grader/base/error.h"

namespace grader::cli {
namespace {

std::string_view environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

void print_result(std::string_view text) {
  const bool written =
      std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
  if (!written && errno != EPIPE) throw_system_error("write to stdout");
}

void print_remark(std::string_view line) { std::fprintf(stderr, "%s\n", printable(line).c_str()); }

InputText read_input(const fs::path& file) {
  if (file != "-") return {read_file(file), file.string()};
  if (::isatty(STDIN_FILENO) != 0) print_remark("Paste the input, then press Ctrl-D.");
  return {read_standard_input(), "stdin"};
}

Locale user_locale() {
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const std::string_view value = environment_value(name);
    if (value.empty()) continue;
    return value.substr(0, value.find_first_of("_.@")) == "ko" ? Locale::kKorean : Locale::kEnglish;
  }
  return Locale::kEnglish;
}

std::string own_name() { return program_invocation_name; }

}  // namespace grader::cli
