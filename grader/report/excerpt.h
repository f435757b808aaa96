#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/report/check_report.h"

namespace grader::report {

// How much of a text there is room for.
struct Room {
  size_t lines = 0;
  size_t line_bytes = 0;
  // Whether a place in a line can be highlighted, and so needs no line that points to it.
  bool highlights = false;
};

// Printable lines of someone else's text, with a marker line wherever some were left out.
struct Excerpt {
  std::vector<std::string> lines;
  bool cut = false;
  // The first difference: its place in `lines`, its byte there, and its line in the whole text.
  struct Mark {
    size_t row;
    size_t byte;
    size_t line;
  };
  std::optional<Mark> mark;
};

Phrase difference_label(size_t line);
std::string omission_marker(size_t lines, Locale locale);

// From line `first`, counted from 0.
Excerpt excerpt(std::string_view text, Room room, Locale locale, size_t first = 0);
// The last lines, which is where a traceback has its cause.
Excerpt closing_excerpt(std::string_view text, Room room, Locale locale);

struct Comparison {
  Excerpt expected;
  Excerpt printed;
  // On an interactive problem, this has lines in place of those two.
  Excerpt conversation;
};

// The two answers, from a line that lets their first difference show. Where either is long,
// a line under each points to that difference. Neither is empty, unless the run was a conversation.
Comparison compare_answers(const judge::Judgement& judgement, Room room, Locale locale);

// Where write_report_files puts this input, within its folder.
std::string input_file_name(const std::string& input);

// Where to find the whole of an input that was cut.
Phrase whole_input_pointer(const std::string& input, const ReportStyle& style);

// The words as one line for a POSIX shell.
std::string shell_command(const std::vector<std::string>& words);

// A one-line command that runs the program on `input`. Empty if the style has no check command,
// or if the input is in no file and will not go on a command line.
std::string reproduction_command(const std::string& input, const ReportStyle& style);

}  // namespace grader::report
