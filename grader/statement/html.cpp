#include <gumbo.h>

#include <memory>
#include <span>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/statement/document.h"
#include "grader/statement/pattern.h"

namespace grader::statement {
namespace {

constexpr int kDeepestElement = 200;

bool is_element(const GumboNode& node) { return node.type == GUMBO_NODE_ELEMENT; }

std::span<GumboNode*> children_of(const GumboNode& node) {
  const GumboVector& children = node.v.element.children;
  return {reinterpret_cast<GumboNode**>(children.data), children.length};
}

std::string_view attribute_of(const GumboNode& node, const char* name) {
  const GumboAttribute* found = gumbo_get_attribute(&node.v.element.attributes, name);
  return found == nullptr ? "" : found->value;
}

// The tag and the classes, as in "span.lang-en.".
std::string selector_of(const GumboNode& node) {
  std::string tag = gumbo_normalized_tagname(node.v.element.tag);
  if (GumboStringPiece written = node.v.element.original_tag; tag.empty() && written.length > 2) {
    gumbo_tag_from_original_text(&written);
    tag = lower_case({written.data, written.length});
  }
  return tag + "." + with_replaced(attribute_of(node, "class"), " ", ".") + ".";
}

class HtmlReader {
 public:
  explicit HtmlReader(bool bilingual) : bilingual_(bilingual) {}

  std::vector<Block> read(const GumboNode& root) {
    walk(root, 0);
    end_block();
    return std::move(blocks_);
  }

 private:
  void end_block() {
    // An answer may be empty, and what follows it is then no answer.
    if (!trim(block_.text).empty() || block_.kind == Block::kVerbatim) {
      blocks_.push_back(block_);
      block_.is_item = false;
    }
    block_.text.clear();
  }

  void walk_children(const GumboNode& node, int depth) {
    for (const GumboNode* child : children_of(node)) walk(*child, depth + 1);
  }

  void wrap(const GumboNode& node, int depth, std::string_view open, std::string_view close) {
    block_.text += open;
    walk_children(node, depth);
    block_.text += close;
  }

  // Typesetters keep the TeX beside what they draw.
  static const GumboNode* tex_within(const GumboNode& node, int levels = 4) {
    static const Pattern source(R"(^annotation\.|\.mjx-copytext\.)");
    if (!is_element(node) || levels < 0) return nullptr;
    if (source.find(selector_of(node))) return &node;
    for (const GumboNode* child : children_of(node)) {
      if (const GumboNode* found = tex_within(*child, levels - 1)) return found;
    }
    return nullptr;
  }

  void formula(const GumboNode& node, int depth) {
    static const Pattern delimiter(R"(^\s*\\[(\[]|\\[)\]]\s*$|(?<!\\)\$)");
    const GumboNode* tex = tex_within(node);
    const size_t start = block_.text.size();
    walk_children(tex != nullptr ? *tex : node, depth);
    if (start > block_.text.size()) return;
    const std::string inner = delimiter.replace(block_.text.substr(start), "");
    block_.text.resize(start);
    block_.text += "$" + inner + "$";
  }

  void mathml_script(const GumboNode& node, int depth, std::string_view open) {
    const auto children = children_of(node);
    if (children.size() != 2) return walk_children(node, depth);
    walk(*children[0], depth + 1);
    block_.text += open;
    walk(*children[1], depth + 1);
    block_.text += "}";
  }

  void own_block(const GumboNode& node, int depth, Block::Kind kind) {
    static const Pattern label(R"(language-(input|output)(\d+))");
    end_block();
    const auto children = children_of(node);
    if (kind == Block::kVerbatim && !children.empty() && is_element(*children[0])) {
      if (const auto match = label.find(attribute_of(*children[0], "class")))
        blocks_.push_back({Block::kHeading, "Sample " + label.replace((*match)[0], "{1} {2}")});
    }
    block_.kind = kind;
    block_.is_item |= node.v.element.tag == GUMBO_TAG_LI;
    walk_children(node, depth);
    end_block();
    block_.kind = Block::kParagraph;
  }

  void walk(const GumboNode& node, int depth) {
    static const Pattern unseen(
        R"(^(head|style|script|nav|button|noscript|mjx-math|textarea|select)\.|)"
        R"(\.(katex-html|MathJax(_Preview|_Display|_SVG|_CHTML)?|btn-copy|input-output-copier)\.)");
    static const Pattern math(R"(^(var|x-equation|math|mjx-container)\.|\.katex\.)");
    static const Pattern code(R"(^(code|tt|kbd|samp)\.|\.tex-font-style-tt\.)");
    static const Pattern heading(R"(^h[1-6]\.|\.section-title\.)");
    static const Pattern box(R"(^(p|div|li|ul|ol|section|blockquote|t[rdh]|d[dt]|hr|center)\.)");
    if (node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE)
      block_.text += node.v.text.text;
    if (!is_element(node)) return;
    if (depth > kDeepestElement) throw UsageError("its HTML is nested more than 200 deep");
    const std::string is = selector_of(node);
    const bool verbatim = block_.kind == Block::kVerbatim;
    if (math.find(is) || attribute_of(node, "type").starts_with("math/tex"))
      return formula(node, depth);
    if (unseen.find(is) || (bilingual_ && is.find(".lang-ja.") != std::string::npos)) return;
    if (is.starts_with("br.")) return wrap(node, depth, "\n", "");
    if (is.starts_with("sup.")) return wrap(node, depth, "^{", "}");
    if (is.starts_with("sub.")) return wrap(node, depth, "_{", "}");
    if (is.starts_with("msup.")) return mathml_script(node, depth, "^{");
    if (is.starts_with("msub.")) return mathml_script(node, depth, "_{");
    if (verbatim) return wrap(node, depth, "", box.find(is) ? "\n" : "");
    if (code.find(is)) return wrap(node, depth, "`", "`");
    if (is.starts_with("pre.")) return own_block(node, depth, Block::kVerbatim);
    if (heading.find(is)) return own_block(node, depth, Block::kHeading);
    if (box.find(is) && block_.kind == Block::kParagraph)
      return own_block(node, depth, Block::kParagraph);
    walk_children(node, depth);
  }

  // An AtCoder page holds the statement twice.
  bool bilingual_;
  Block block_;
  std::vector<Block> blocks_;
};

// Gumbo takes quadratic time over elements that stay open, and frees them by recursion.
void refuse_deep_nesting(std::string_view html) {
  constexpr int kMostOpen = 2000;
  static const Pattern tag(
      R"((?i)<(/?)(?!(?:br|hr|img|input|meta|link|p|li|t[dhr]|option)\b)[a-z])");
  int open = 0;
  for (const Pattern::Match& match : tag.find_all(html)) {
    open = match[1].empty() ? open + 1 : std::max(open - 1, 0);
    if (open > kMostOpen) throw UsageError("its HTML is nested more than 200 deep");
  }
}

}  // namespace

std::vector<Block> html_blocks(std::string_view html) {
  refuse_deep_nesting(html);
  GumboOptions options = kGumboDefaultOptions;
  options.max_errors = 0;
  const auto destroy = [&](GumboOutput* output) { gumbo_destroy_output(&options, output); };
  const std::unique_ptr<GumboOutput, decltype(destroy)> page(
      gumbo_parse_with_options(&options, html.data(), html.size()), destroy);
  return HtmlReader(html.find("\"lang-en\"") != std::string::npos).read(*page->root);
}

}  // namespace grader::statement
