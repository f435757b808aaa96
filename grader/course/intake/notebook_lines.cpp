#include "grader/course/intake/notebook_lines.h"

#include <algorithm>
#include <cctype>

#include "grader/base/text.h"

namespace grader::course {
namespace {

constexpr size_t kNowhere = std::string::npos;

bool is_one_of(char c, std::string_view set) { return set.find(c) != kNowhere; }

// A string that is left open ends with its line, unless it has triple quotes.
size_t python_string_length(std::string_view text) {
  const bool triple = text.starts_with(std::string(3, text[0]));
  const std::string_view quote = text.substr(0, triple ? 3 : 1);
  for (size_t i = quote.size(); i < text.size(); ++i) {
    if (text.substr(i).starts_with(quote)) return i + quote.size();
    if (text[i] == '\n' && !triple) return i;
    if (text[i] == '\\') ++i;
  }
  return text.size();
}

// A shell command need not balance its quotes or brackets, so only a backslash continues it.
std::string take_escape(std::string_view& text) {
  size_t end = text.find('\n');
  while (end != kNowhere && text[end - 1] == '\\') end = text.find('\n', end + 1);
  const std::string_view escape = text.substr(0, end);
  text.remove_prefix(escape.size());
  return with_replaced(escape, "\\\n", " ");
}

CellLine take_cell_line(std::string_view& text) {
  CellLine line{std::string(text.substr(0, text.find_first_not_of(" \t")))};
  text.remove_prefix(line.indent.size());
  int depth = 0;
  int equals_signs = 0;
  std::string_view escapes = "%!?";
  while (!text.empty() && (text[0] != '\n' || depth > 0)) {
    const char c = text[0];
    if (is_one_of(c, escapes)) {
      line.escape = take_escape(text);
      break;
    }
    size_t length = 1;
    char shown = c;
    if (c == '#' || text.starts_with("\\\n")) {
      length = c == '#' ? std::min(text.find('\n'), text.size()) : 2;
      shown = ' ';
    } else if (c == '"' || c == '\'') {
      length = python_string_length(text);
      shown = '"';
    }
    if (is_one_of(c, ")]}") && depth > 0) --depth;
    line.code += text.substr(0, length);
    line.bare.append(length, shown);
    line.outer.append(length, depth > 0 ? ' ' : shown);
    if (is_one_of(c, "([{")) ++depth;
    if (shown != ' ' && shown != '\t')
      escapes = c == '=' && depth == 0 && ++equals_signs == 1 ? "%!" : "";
    text.remove_prefix(length);
  }
  if (!text.empty()) text.remove_prefix(1);
  return line;
}

bool starts_with_keyword(std::string_view statement) {
  static const std::vector<std::string> keywords{
      "assert",   "async",  "break",   "class",  "continue", "def",    "del", "elif",
      "else",     "except", "finally", "for",    "from",     "global", "if",  "import",
      "nonlocal", "pass",   "raise",   "return", "try",      "while",  "with"};
  const std::vector<std::string> words = python_words(statement);
  return !words.empty() && contains(keywords, words[0]) && trim(statement).starts_with(words[0]);
}

}  // namespace

bool CellLine::is_blank() const { return escape.empty() && trim(bare).empty(); }

size_t CellLine::shown_expression() const {
  const size_t semicolon = outer.rfind(';');
  const size_t start = semicolon == kNowhere ? 0 : semicolon + 1;
  std::string last = outer.substr(start);
  const bool in_block = !indent.empty() || outer.find(':') != kNowhere;
  if (in_block || trim(last).empty() || starts_with_keyword(last)) return kNowhere;
  for (const char* shift : {"<<=", ">>="}) last = with_replaced(last, shift, " = ");
  for (const char* comparison : {"==", "!=", "<=", ">="})
    last = with_replaced(last, comparison, " ");
  return last.find('=') == kNowhere ? start : kNowhere;
}

std::vector<CellLine> cell_lines(std::string_view text) {
  std::vector<CellLine> lines;
  while (!text.empty()) lines.push_back(take_cell_line(text));
  return lines;
}

std::vector<std::string> python_words(std::string_view bare) {
  std::string spaced(bare);
  std::ranges::replace_if(
      spaced, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0 && c != '_'; }, ' ');
  const std::vector<std::string_view> words = split_tokens(spaced);
  return {words.begin(), words.end()};
}

}  // namespace grader::course
