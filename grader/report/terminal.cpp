#include "grader/report/terminal.h"

#include <algorithm>
#include <array>

#include "grader/base/encoding.h"
#include "grader/base/text.h"

namespace grader::report {
namespace {

constexpr size_t kLabelWidth = 11;

void wrap_line(std::string_view line, size_t width, std::vector<std::string>& lines) {
  if (display_width(line) <= width) {
    lines.emplace_back(line);
    return;
  }
  lines.emplace_back();
  for (const std::string_view word : split_tokens(line)) {
    if (lines.back().empty()) {
      lines.back() = word;
    } else if (display_width(lines.back()) + 1 + display_width(word) <= width) {
      lines.back().append(" ").append(word);
    } else {
      lines.emplace_back(word);
    }
  }
}

}  // namespace

size_t display_width(std::string_view text) {
  size_t width = 0;
  while (!text.empty()) width += character_width(take_character(text));
  return width;
}

std::string padded(std::string_view text, size_t width) {
  return std::string(text).append(width - std::min(width, display_width(text)), ' ');
}

std::string fitted(std::string_view text, size_t width) {
  if (display_width(text) <= width) return std::string(text);
  std::string start;
  for (size_t used = 1;;) {
    const std::string_view character = take_character(text);
    used += character_width(character);
    if (used > width) return start + "…";
    start += character;
  }
}

std::vector<std::string> wrapped(std::string_view text, size_t width) {
  std::vector<std::string> lines;
  for (const std::string_view line : split_lines(text)) wrap_line(line, width, lines);
  return lines;
}

std::string Screen::words(const Phrase& phrase) const {
  return printable(phrase.in(style_.locale));
}

std::string Screen::inked(std::string_view text, Ink ink) const {
  constexpr std::array kCodes{"", "1", "2", "1;31", "1;32", "1;33", "1;34"};
  if (!style_.colour || ink == Ink::kPlain) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<size_t>(ink)), text);
}

void Screen::line(std::string_view text) { text_.append(text).append("\n"); }

void Screen::lines(const std::vector<std::string>& texts) {
  for (const std::string& text : texts) line(text);
}

void Screen::field(const Phrase& label, const std::vector<std::string>& texts, Ink ink) {
  std::string margin = inked(padded(words(label) + " ", kLabelWidth), Ink::kBold);
  for (const std::string& text : texts) {
    line(margin + inked(text, ink));
    margin = std::string(kLabelWidth, ' ');
  }
}

void Screen::paragraph(const Phrase& phrase, Ink ink) {
  for (const std::string& text : wrapped(words(phrase), style_.columns)) line(inked(text, ink));
}

void Screen::field(const Phrase& label, const Phrase& phrase) {
  field(label, wrapped(words(phrase), std::max<size_t>(style_.columns, 30) - kLabelWidth));
}

void Screen::gap() {
  if (!text_.empty() && !text_.ends_with("\n\n")) line("");
}

}  // namespace grader::report
