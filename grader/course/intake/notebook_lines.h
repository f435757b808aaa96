#pragma once

#include <string>
#include <string_view>
#include <vector>

// A cell as IPython divides it. Its own syntax counts only where a logical line starts, or right
// after the line's first `=`: not within brackets, strings, comments or continuation lines.
namespace grader::course {

struct CellLine {
  std::string indent;
  // The rest, with its continuation lines, up to the escape if there is one.
  std::string code;
  // Both are as long as `code`. The first has comments and the text of strings blanked, and the
  // second also all that is within brackets.
  std::string bare;
  std::string outer;
  // From the `%`, `!` or `?` on, joined into one line.
  std::string escape;

  bool is_blank() const;
  // Where its last statement starts in `code`, if that is an expression whose value a cell shows.
  size_t shown_expression() const;
};

std::vector<CellLine> cell_lines(std::string_view text);

// Letters, digits and underscores.
std::vector<std::string> python_words(std::string_view bare);

}  // namespace grader::course
