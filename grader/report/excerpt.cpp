#include "grader/report/excerpt.h"

#include <algorithm>
#include <cmath>

#include "grader/base/encoding.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/problem/layout.h"
#include "grader/report/terminal.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

constexpr size_t kLongestInlineInput = 400;

bool is_long(std::string_view text) {
  constexpr size_t kLinesAtAGlance = 3;
  constexpr size_t kBytesAtAGlance = 40;
  const auto lines = split_lines(trim(text));
  return lines.size() > kLinesAtAGlance ||
         std::ranges::any_of(lines, [](auto line) { return line.size() > kBytesAtAGlance; });
}

// Most checkers of decimals overlook so small a difference.
bool nearly_equal(std::string_view one, std::string_view other) {
  if (one == other) return true;
  const auto a = parse_number(one);
  const auto b = parse_number(other);
  return a && b && one.find('.') != std::string_view::npos &&
         std::abs(*a - *b) <= 1e-6 * std::max(1.0, std::abs(*a));
}

// An offset into each text: of the first values that differ or, with none, of the first bytes.
std::pair<size_t, size_t> first_difference(std::string_view expected, std::string_view printed) {
  const auto wanted = split_tokens(expected);
  const auto got = split_tokens(printed);
  const auto [a, b] =
      std::mismatch(wanted.begin(), wanted.end(), got.begin(), got.end(), nearly_equal);
  const auto shared = [](std::string_view one, std::string_view other) {
    size_t count =
        std::mismatch(one.begin(), one.end(), other.begin(), other.end()).first - one.begin();
    while (count > 0 && count < one.size() && (one[count] & 0xC0) == 0x80) --count;
    return count;
  };
  if (a == wanted.end() && b == got.end())
    return {shared(expected, printed), shared(expected, printed)};
  const size_t within = a != wanted.end() && b != got.end() ? shared(*a, *b) : 0;
  const auto offset = [&](std::string_view text, const auto& tokens, auto token) -> size_t {
    if (token != tokens.end()) return token->data() - text.data() + within;
    return tokens.empty() ? 0 : tokens.back().end() - text.begin();
  };
  return {offset(expected, wanted, a), offset(printed, got, b)};
}

// An excerpt that has the byte at `offset` in view, and marks it.
Excerpt marked_excerpt(std::string_view text, size_t offset, Room room, Locale locale) {
  constexpr size_t kLeadBytes = 20;
  const std::vector<std::string_view> lines = split_lines(text);
  const size_t row =
      std::min<size_t>(std::ranges::count(text.substr(0, offset), '\n'), lines.size() - 1);
  const size_t first = row >= room.lines ? row - 1 : 0;
  Excerpt shown = excerpt(text, room, locale, first);
  const size_t place = row - first + (first > 0 ? 1 : 0);
  const std::string_view line = lines[row];
  const size_t column = std::min<size_t>(offset - (line.data() - text.data()), line.size());
  std::string lead = printable(line.substr(0, column));
  if (line.size() > room.line_bytes && column > 2 * kLeadBytes) {
    size_t from = column - kLeadBytes;
    while (from < column && (line[from] & 0xC0) == 0x80) ++from;
    lead = "…" + printable(line.substr(from, column - from));
    shown.lines[place] = "…" + printable(clip(line.substr(from), 3 * kLeadBytes));
  }
  if (room.highlights) {
    shown.mark = {place, lead.size(), row + 1};
    return shown;
  }
  std::string pointer;
  for (std::string_view rest = lead; !rest.empty();) {
    const std::string_view character = take_character(rest);
    pointer += character == "\t" ? "\t" : std::string(character_width(character), ' ');
  }
  const std::string label = difference_label(row + 1).in(locale);
  // Far along a line, the words go first, where they need no scrolling to.
  const size_t width = display_width(label) + 1;
  if (pointer.size() > width && pointer.find('\t') == std::string::npos) {
    pointer = fmt::format("{} {}^", label, std::string(pointer.size() - width, '-'));
  } else {
    pointer += "^ " + label;
  }
  shown.lines.insert(shown.lines.begin() + static_cast<std::ptrdiff_t>(place) + 1, pointer);
  return shown;
}

// Trailing space is left out where more than that differs, since it may not count.
judge::Judgement with_visible_spaces(const std::string& expected, const std::string& output) {
  const bool only_trailing = trimmed_layout(expected) == trimmed_layout(output);
  const auto marked = [&](const std::string& text) {
    return visible_spaces(only_trailing ? text : trimmed_layout(text));
  };
  return {.verdict = judge::Verdict::kWA, .expected = marked(expected), .output = marked(output)};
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

Phrase difference_label(size_t line) {
  return phrase("first difference, line {}", with_commas(line));
}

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

// Its end matters most, and each turn takes two lines.
static Excerpt conversation_excerpt(const std::string& transcript, Room room, Locale locale) {
  constexpr size_t kOpeningLines = 4;
  if (transcript.empty()) return {{kNothing.in(locale)}};
  const Phrase judge = phrase("judge:");
  const Phrase program = phrase("program:");
  Excerpt shown;
  const std::vector<std::string_view> lines = split_lines(transcript);
  const size_t closing = 2 * std::min(room.lines, lines.size());
  for (size_t i = 0; i < lines.size(); ++i) {
    if (i == kOpeningLines && lines.size() > kOpeningLines + closing + 1) {
      shown.lines.emplace_back("…");
      shown.cut = true;
      i = lines.size() - closing;
    }
    const std::string_view line = lines[i];
    if (line.starts_with('<') || line.starts_with('>')) {
      const std::string speaker = (line.starts_with('<') ? judge : program).in(locale);
      shown.lines.push_back(padded(speaker, display_width(program.in(locale)) + 1) +
                            printable(clip(line.substr(1), room.line_bytes)));
    } else {
      shown.lines.push_back(line == "---" ? phrase("(the next pass)").in(locale) : "…");
    }
  }
  return shown;
}

Comparison compare_answers(const judge::Judgement& judgement, Room room, Locale locale) {
  if (judgement.conversation)
    return {.conversation = conversation_excerpt(*judgement.conversation, room, locale)};
  if (judgement.kind == kSpacingKind && judgement.expected)
    return compare_answers(with_visible_spaces(*judgement.expected, judgement.output), room,
                           locale);
  std::optional<size_t> in_expected;
  std::optional<size_t> in_printed;
  const std::string& output = judgement.output;
  if (judgement.expected && judgement.verdict == judge::Verdict::kWA && !trim(output).empty() &&
      (room.highlights || is_long(*judgement.expected) || is_long(output))) {
    const auto [wanted, got] = first_difference(*judgement.expected, output);
    // A stored output may have been cut, and the cut is no difference.
    constexpr std::string_view kCutMark = "…";
    if (!output.ends_with(kCutMark) || got + kCutMark.size() < output.size()) {
      in_expected = wanted;
      in_printed = got;
    }
  }
  const auto shown = [&](const std::string& text, std::optional<size_t> mark) {
    if (trim(text).empty()) return Excerpt{{kNothing.in(locale)}};
    return mark ? marked_excerpt(text, *mark, room, locale) : excerpt(text, room, locale);
  };
  Excerpt printed = shown(output, in_printed);
  // Only the start of a flood is kept, so a count of the lines left out would be too low.
  if (judgement.verdict == judge::Verdict::kOLE && printed.lines.size() > room.lines)
    printed.lines.back() = "…";
  return {judgement.expected ? shown(*judgement.expected, in_expected)
                             : Excerpt{{kNoAnswer.in(locale)}},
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
