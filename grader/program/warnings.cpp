#include "grader/program/warnings.h"

#include <algorithm>
#include <map>

#include "grader/base/text.h"

namespace grader::program {
namespace {

struct WarningKind {
  const char* id;
  const char* option;
  // Where an option covers matters of style too, the words that mark a bug.
  const char* words = "";
};

constexpr WarningKind kWarningKinds[] = {
    {"warning-uninitialised", "uninitialized"},
    {"warning-uninitialised", "maybe-uninitialized"},
    {"warning-uninitialised", "sometimes-uninitialized"},
    {"warning-missing-return", "return-type", "non-void"},
    {"warning-format", "format", "argument"},
    {"warning-out-of-bounds", "array-bounds"},
    {"warning-out-of-bounds", "aggressive-loop-optimizations"},
    {"warning-assignment-in-condition", "parentheses", "assignment"},
    {"warning-overflow", "overflow"},
    {"warning-overflow", "integer-overflow"},
    {"warning-overflow", "shift-overflow"},
    {"warning-overflow", "shift-count-overflow"}};

struct Warning {
  const char* id;
  int64_t line;
  std::string_view words;
};

// From "FILE:LINE:COLUMN: warning: WORDS [-WOPTION]", or the form that -Werror gives it.
std::optional<Warning> read_warning(std::string_view text, const std::string& file) {
  const size_t tag = text.rfind(" [-W");
  const size_t level = text.find(": ");
  const size_t start = text.find(": ", level + 1);
  if (!text.starts_with(file + ":") || tag == std::string_view::npos || level <= file.size() ||
      start >= tag)
    return std::nullopt;
  const std::string_view place = text.substr(file.size() + 1);
  const auto line = parse_integer(place.substr(0, place.find(':')));
  std::string_view option = text.substr(tag + 4);
  if (option.starts_with("error=")) option.remove_prefix(6);
  option = option.substr(0, option.find_first_of("=]"));
  const std::string_view words = text.substr(start + 2, tag - start - 2);
  for (const WarningKind& kind : kWarningKinds) {
    if (line && option == kind.option && words.find(kind.words) != std::string_view::npos)
      return Warning{kind.id, *line, words};
  }
  return std::nullopt;
}

}  // namespace

const Words& warning_flags() {
  // GCC's -Wuninitialized brings -Wmaybe-uninitialized with it.
  static const Words flags{"-Wuninitialized", "-Wreturn-type", "-Wformat", "-Warray-bounds",
                           "-Wparentheses"};
  return flags;
}

bool has_error_in(std::string_view messages, const Words& files) {
  // javac's -Werror leaves warnings as they are, and adds one error for them all.
  const bool warnings_count = messages.find("-Werror specified") != messages.npos;
  return std::ranges::any_of(split_lines(messages), [&](std::string_view line) {
    const bool is_error = line.find("error: ") != line.npos ||
                          (warnings_count && line.find("warning: ") != line.npos);
    const fs::path place(line.substr(0, line.find(':')));
    return is_error && contains(files, place.lexically_normal().string());
  });
}

std::vector<Note> warning_notes(std::string_view messages, const std::string& file) {
  constexpr size_t kMostLines = 3;
  std::map<std::string, std::map<int64_t, std::string_view>> by_kind;
  for (const std::string_view text : split_lines(messages)) {
    if (const auto warning = read_warning(text, file))
      by_kind[warning->id].try_emplace(warning->line, warning->words);
  }
  std::vector<Note> notes;
  notes.reserve(by_kind.size());
  for (const auto& [id, lines] : by_kind) {
    Phrase text;
    size_t listed = 0;
    for (const auto& [line, words] : lines) {
      if (listed++ == kMostLines) break;
      const Phrase one = phrase("The compiler warns of line {0}: {1}.", line, clip(words, 200));
      text = text.empty() ? one : phrase("{} {}", text, one);
    }
    notes.push_back({id, text});
  }
  return notes;
}

}  // namespace grader::program
