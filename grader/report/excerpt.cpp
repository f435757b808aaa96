#include "grader/report/excerpt.h"

#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

constexpr size_t kLongestInlineInput = 400;

size_t first_differing_line(std::string_view expected, std::string_view printed) {
  const auto wanted = split_lines(expected);
  const auto got = split_lines(printed);
  const auto same = [](std::string_view a, std::string_view b) { return trim(a) == trim(b); };
  return std::mismatch(wanted.begin(), wanted.end(), got.begin(), got.end(), same).first -
         wanted.begin();
}

// Like shell_quote, but the result is one line that is safe to show.
std::string visible_shell_word(const std::string& word) {
  if (printable(word) == word && word.find_first_of("\n\t") == std::string::npos) {
    return shell_quote(word);
  }
  std::string quoted = "$'";
  for (const unsigned char byte : word) {
    const bool plain = byte >= ' ' && byte <= '~' && byte != '\'' && byte != '\\';
    quoted += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\x{:02x}", byte);
  }
  return quoted + "'";
}

}  // namespace

std::string omission_marker(size_t lines, Locale locale) {
  return phrase("… ({} left out)", counted(lines, phrase("line"))).in(locale);
}

Excerpt excerpt(std::string_view text, Room room, Locale locale, size_t first) {
  const std::vector<std::string_view> lines = split_lines(text);
  first = std::min(first, lines.size());
  // A marker would take as much room as the one line that it stood for.
  const size_t end = lines.size() - first <= room.lines + 1 ? lines.size() : first + room.lines;
  Excerpt shown{.cut = first > 0 || end < lines.size()};
  if (first > 0) shown.lines.push_back(omission_marker(first, locale));
  for (size_t i = first; i < end; ++i) {
    std::string_view line = lines[i];
    if (line.ends_with('\r')) line.remove_suffix(1);
    shown.cut |= line.size() > room.line_bytes;
    shown.lines.push_back(printable(clip(line, room.line_bytes)));
  }
  if (end < lines.size()) shown.lines.push_back(omission_marker(lines.size() - end, locale));
  return shown;
}

Excerpt closing_excerpt(std::string_view text, Room room, Locale locale) {
  const size_t count = split_lines(text).size();
  return excerpt(text, room, locale, count > room.lines + 1 ? count - room.lines : 0);
}

Comparison compare_answers(const judge::Judgement& judgement, Room room, Locale locale) {
  size_t first = 0;
  if (judgement.expected && judgement.verdict == judge::Verdict::kWA) {
    const size_t differing = first_differing_line(*judgement.expected, judgement.output);
    if (differing >= room.lines) first = differing - 1;
  }
  const auto shown = [&](const std::string& text) {
    return trim(text).empty() ? Excerpt{{kNothing.in(locale)}} : excerpt(text, room, locale, first);
  };
  Excerpt printed = shown(judgement.output);
  // Only the start of a flood is kept, so a count of the lines left out would be too low.
  if (judgement.verdict == judge::Verdict::kOLE && printed.lines.size() > room.lines)
    printed.lines.back() = "…";
  return {judgement.expected ? shown(*judgement.expected) : Excerpt{{kNoAnswer.in(locale)}},
          std::move(printed)};
}

std::string input_file_name(const std::string& input) { return content_name(input) + ".in"; }

Phrase whole_input_pointer(const std::string& input, const ReportStyle& style) {
  const std::string bytes = with_commas(input.size());
  if (style.out.empty()) {
    return phrase("Cut here: add --out DIR to get all {} bytes as a file.", bytes);
  }
  return phrase("Cut here: all {} bytes are in {}", bytes,
                (style.out / input_file_name(input)).string());
}

std::string shell_command(const std::vector<std::string>& words) {
  std::vector<std::string> quoted(words.size());
  std::transform(words.begin(), words.end(), quoted.begin(), visible_shell_word);
  return join(quoted, " ");
}

std::string reproduction_command(const std::string& input, const ReportStyle& style) {
  if (style.check_command.empty()) return "";
  const std::string check = shell_command(style.check_command) + " --input ";
  if (!style.out.empty()) return check + shell_command({style.out / input_file_name(input)});
  if (input.empty()) return check + "- </dev/null";
  if (input.size() > kLongestInlineInput) return "";
  std::vector<std::string> print{"printf", "%s\\n"};
  for (const std::string_view line : split_lines(input)) print.emplace_back(line);
  return shell_command(print) + " | " + check + "-";
}

}  // namespace grader::report
