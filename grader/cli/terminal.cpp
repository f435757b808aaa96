#include "grader/cli/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/files.h"
#include "grader/cli/display.h"

namespace grader::cli {

void print_result(std::string_view text) {
  const bool written =
      std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
  if (!written && errno != EPIPE) throw_system_error("write to stdout");
}

void print_remark(std::string_view line) { std::fprintf(stderr, "%s\n", printable(line).c_str()); }

const jobs::Events& printed_remarks() {
  static const jobs::Events events(terminal_display(Format::kText));
  return events;
}

int terminal_columns(int fd, int otherwise) {
  winsize size{};
  return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : otherwise;
}

bool is_capable_terminal(int fd) { return isatty(fd) != 0 && environment_value("TERM") != "dumb"; }

bool wants_colour(int fd) {
  return is_capable_terminal(fd) && environment_value("NO_COLOR").empty();
}

}  // namespace grader::cli
