#include "grader/statement/document.h"

#include <md4c-html.h>

#include "grader/base/text.h"
#include "grader/statement/pattern.h"

namespace grader::statement {
namespace {

std::string html_of_markdown(std::string_view markdown) {
  // Markdown would take these delimiters of TeX for escaped brackets.
  static const Pattern delimiter(R"((?<!\\)\\[()]|\$\$\$)");
  const std::string text = delimiter.replace(markdown, "$");
  std::string html;
  const auto append = [](const char* piece, MD_SIZE size, void* whole) {
    static_cast<std::string*>(whole)->append(piece, size);
  };
  md_html(text.data(), text.size(), append, &html, MD_FLAG_LATEXMATHSPANS | MD_FLAG_TABLES, 0);
  return html;
}

// A browser copies a typeset subscript or superscript as a line of its own.
std::string with_scripts_rejoined(std::string_view pasted) {
  static const Pattern both(R"( \n([^\n]{1,16})\n([^\n]{1,16})\n\x{200b}\n\s?)");
  static const Pattern subscript(R"( \n([^\n]{1,16})\n\x{200b}\n\t?\n? ?)");
  static const Pattern superscript(R"((?<=\w) \n([^\s]{1,16})\n )");
  return superscript.replace(subscript.replace(both.replace(pasted, "_{{1}}^{{2}}"), "_{{1}}"),
                             "^{{1}}");
}

}  // namespace

Document read_document(std::string_view text) {
  static const Pattern latex(R"(\\(section\*?\{|InputFile\b|begin\{(problem|Input|document)\}))");
  static const Pattern markdown(R"((?m)^(#{1,6} +\w*[^\s#.]|```|\*\*[^*\n]+\*\*:?$))");
  static const Pattern html(R"((?i)</(p|div|h[1-6]|li|pre|body|sup|sub)>)");
  static const Pattern page(R"((?i)\s*<(!doctype|html)\b)");
  static const Pattern gap(R"(\n[ \t]*\n\s*)");
  if (page.at(text)) return {html_blocks(text)};
  if (latex.find(text)) return {latex_blocks(text)};
  const bool has_tags = html.find(text).has_value();
  const bool opens_with_tag = trim(text).starts_with('<');
  if (markdown.find(text) && !(has_tags && opens_with_tag))
    return {html_blocks(html_of_markdown(text)), !has_tags};
  if (has_tags) return {html_blocks(opens_with_tag ? std::string(text) : html_of_markdown(text))};
  Document document{.is_plain = true};
  const std::string rejoined = with_scripts_rejoined(text);
  const char* start = rejoined.data();
  for (const Pattern::Match& match : gap.find_all(rejoined)) {
    document.blocks.push_back({.text = {start, match[0].begin()}});
    start = match[0].end();
  }
  document.blocks.push_back({.text = {start, rejoined.data() + rejoined.size()}});
  return document;
}

}  // namespace grader::statement
