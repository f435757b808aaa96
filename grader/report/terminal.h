#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/report/check_report.h"

namespace grader::report {

// The cells that printable text takes up: two for Hangul, none for a combining mark.
size_t display_width(std::string_view text);
// With spaces added up to `width` cells.
std::string padded(std::string_view text, size_t width);
// The longest start within `width` cells, ending in "…" if that is not all.
std::string fitted(std::string_view text, size_t width);
// Broken at newlines, and at spaces where a line would pass `width`. A word is never split.
std::vector<std::string> wrapped(std::string_view text, size_t width);

enum class Ink { kPlain, kBold, kFaint, kRed, kGreen, kYellow, kBlue };

// Gathers the lines of a terminal report.
class Screen {
 public:
  explicit Screen(const ReportStyle& style) : style_(style) {}

  const ReportStyle& style() const { return style_; }
  const std::string& text() const { return text_; }
  // Makes the phrase printable.
  std::string words(const Phrase& phrase) const;
  std::string inked(std::string_view text, Ink ink) const;

  // These take text that is already printable, and do not wrap it.
  void line(std::string_view text);
  void lines(const std::vector<std::string>& texts);
  // The lines in a column to the right of the label.
  void field(const Phrase& label, const std::vector<std::string>& texts, Ink ink = Ink::kPlain);

  void paragraph(const Phrase& phrase, Ink ink = Ink::kPlain);
  void field(const Phrase& label, const Phrase& phrase);
  // An empty line, unless there is one already.
  void gap();

 private:
  const ReportStyle& style_;
  std::string text_;
};

}  // namespace grader::report
