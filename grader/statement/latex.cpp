// The structure of the LaTeX that problem packages hold. Its formulas are left to the lexer.
#include "grader/base/text.h"
#include "grader/statement/document.h"
#include "grader/statement/pattern.h"

namespace grader::statement {
namespace {

void add_prose(std::string_view latex, std::vector<Block>& blocks) {
  static const Pattern comment(R"((?<!\\)%.*\n?)");
  static const Pattern verb(R"(\\verb(.)(.{0,40}?)\1)");
  static const Pattern limits(R"(\\begin\{problem\}(?:\{[^{}]*\}){3}\{([^{}]*)\}\{([^{}]*)\})");
  static const Pattern furniture(
      R"(\\(begin|end|label|includegraphics|illustration|problemname|documentclass|usepackage))"
      R"(\b(\[[^\]]*\]|\{[^{}]*\})*)");
  static const Pattern paragraph(R"((?s)\s*+(.+?)(?:\n\s*\n|\\item\b|\\\\|$))");
  const std::string text =
      furniture.replace(limits.replace(verb.replace(comment.replace(latex, ""), "`{2}`"),
                                       "Time limit: {1}\n\nMemory limit: {2}\n\n"),
                        "\n\n");
  for (const Pattern::Match& match : paragraph.find_all(text))
    blocks.push_back({.text = with_replaced(with_replaced(match[1], "\\item", ""), "\n", " ")});
}

}  // namespace

std::vector<Block> latex_blocks(std::string_view latex) {
  static const Pattern structure(
      R"((?s)\\(?:sub)?section\*?\{([^{}]*)\}|\\(?|(Input|Output)File|begin\{(Input|Output)\}|)"
      R"((Examples?|Notes?|Scoring|Interaction|Constraints)\b)|)"
      R"(\\begin\{(?:verbatim|lstlisting)\}\n?(.*?)\\end\{|\\exmp\{%?\n?([^{}]*)\}\{%?\n?([^{}]*)\})");
  std::vector<Block> blocks;
  const char* done = latex.begin();
  for (const Pattern::Match& match : structure.find_all(latex)) {
    add_prose({done, match[0].begin()}, blocks);
    done = match[0].end();
    const auto add = [&](Block::Kind kind, std::string_view text) {
      blocks.push_back({kind, std::string(text)});
    };
    if (match[3].data() != nullptr) {
      add(Block::kVerbatim, match[3]);
      done -= std::string_view("\\end{").size();
    } else if (match[4].data() != nullptr) {
      add(Block::kHeading, "Sample input");
      add(Block::kVerbatim, match[4]);
      add(Block::kHeading, "Sample output");
      add(Block::kVerbatim, match[5]);
    } else {
      add(Block::kHeading, match[1].empty() ? match[2] : match[1]);
    }
  }
  add_prose({done, latex.end()}, blocks);
  return blocks;
}

}  // namespace grader::statement
