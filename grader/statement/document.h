#pragma once

#include <string>
#include <string_view>
#include <vector>

// Takes the markup off a statement.
namespace grader::statement {

struct Block {
  // Text that is typed or pasted has only paragraphs, whose lines may be headings or samples.
  enum Kind { kParagraph, kHeading, kVerbatim };

  Kind kind = kParagraph;
  // Formulas are TeX between dollars, and quoted code stands between backticks.
  std::string text;
  bool is_item = false;  // It opens an item of a list.
};

struct Document {
  std::vector<Block> blocks;
  // It has no markup, and so may have lost its superscripts.
  bool is_plain = false;
};

// Tells HTML, LaTeX, Markdown and plain text apart by their content. `text` is valid UTF-8.
Document read_document(std::string_view text);

std::vector<Block> html_blocks(std::string_view html);
std::vector<Block> latex_blocks(std::string_view latex);

}  // namespace grader::statement
