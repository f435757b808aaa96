#include "grader/program/native_source.h"

#include <algorithm>

#include "grader/base/text.h"

namespace grader::program {
namespace {

using source::Token;

// Takes out the preprocessor's lines. Of an #if's branches, only the first counts for brackets if
// it leaves one open, since the others then open the same one.
std::vector<Token> without_directives(const std::vector<Token>& tokens,
                                      std::vector<TokenRow>& directives) {
  std::vector<Token> code;
  std::vector<size_t> open;
  std::vector<size_t> open_at_if;
  size_t skipped_from = source::kNone;
  for (size_t at = 0; at < tokens.size();) {
    if (tokens[at].is("#") && tokens[at].starts_line) {
      std::vector<Token> line{tokens[at++]};
      while (at < tokens.size() && !tokens[at].starts_line) line.push_back(tokens[at++]);
      const std::string_view word = directives.emplace_back(std::move(line))[1].text;
      if (word.starts_with("if")) open_at_if.push_back(open.size());
      if (open_at_if.empty()) continue;
      if (word.starts_with("el") && skipped_from == source::kNone &&
          open_at_if.back() != open.size())
        skipped_from = open_at_if.size();
      if (word == "endif" && skipped_from == open_at_if.size()) skipped_from = source::kNone;
      if (word == "endif") open_at_if.pop_back();
      continue;
    }
    Token& token = code.emplace_back(tokens[at++]);
    token.partner = source::kNone;
    if (skipped_from != source::kNone) continue;
    if (token.is("(") || token.is("[") || token.is("{")) open.push_back(code.size() - 1);
    if ((token.is(")") || token.is("]") || token.is("}")) && !open.empty()) {
      token.partner = open.back();
      code[open.back()].partner = code.size() - 1;
      open.pop_back();
    }
  }
  return code;
}

class NativeReader {
 public:
  NativeReader(const TokenRow& code, Syntax syntax) : code_(code), cpp_(syntax == Syntax::kCpp) {}

  std::vector<NativeItem> read() {
    read_block(0, code_.size(), {});
    return std::move(items_);
  }

 private:
  struct Scope {
    std::string path;
    std::string owner;  // The class.
    bool is_static = false;
    int depth = 0;
  };

  // What a statement says before its semicolon or its first block.
  struct Head {
    size_t end = 0;
    size_t parameters = source::kNone;
    size_t operator_word = source::kNone;
    size_t type_word = source::kNone;
    bool has_value = false;
    std::vector<size_t> variables;
    std::vector<std::string> keywords;

    bool says(std::string_view word) const { return contains(keywords, word); }
  };

  // A header for C is read as C++, and may use these as names.
  bool is_identifier(size_t at) const {
    return code_.is_name(at) || code_[at].is("delete") || code_[at].is("new");
  }

  size_t angle_closer(size_t at, size_t end) const {
    for (int depth = 0; at < end && !code_[at + 1].is(";") && !code_[at + 1].is("{"); ++at) {
      depth += code_[at].is("<") - code_[at].is(">") - 2 * code_[at].is(">>");
      if (depth <= 0) break;
    }
    return at;
  }

  // The parentheses of a function, and not of an attribute or of an object's arguments.
  bool opens_parameters(size_t at) const {
    const Token::Kind first = code_[at + 1].kind;
    return is_identifier(at - 1) && !code_[at - 1].text.starts_with("__") &&
           !code_[at + 1].is("*") && first != Token::Kind::kNumber && first != Token::Kind::kString;
  }

  Head read_head(size_t at, size_t end) const {
    Head head;
    bool in_value = false;
    for (; at < end && !code_[at].is(";"); at = code_.closer(at) + 1) {
      const Token& token = code_[at];
      if (token.is("{") && !in_value) break;
      if (token.is(",")) in_value = false;
      if (in_value || head.parameters != source::kNone) {
        head.has_value |= token.is("=");
      } else if (head.operator_word != source::kNone) {
        if (token.is("(") && at > head.operator_word + 1) head.parameters = at;
      } else if (token.is("operator")) {
        head.operator_word = at;
      } else if (token.is("<")) {
        at = angle_closer(at, end);
      } else if (token.is("=")) {
        in_value = head.has_value = true;
      } else if (token.is("(") && opens_parameters(at)) {
        head.parameters = at;
      } else if (token.kind == Token::Kind::kKeyword) {
        head.keywords.emplace_back(token.text);
        if (contains({"struct", "class", "union", "enum"}, token.text)) head.type_word = at;
      } else if (code_.is_name(at) && at != head.type_word + 1 &&
                 contains({"=", ",", ";", "[", "{"}, code_[at + 1].text)) {
        head.variables.push_back(at);
      }
    }
    head.end = at;
    return head;
  }

  std::string parameter_types(size_t opener) const {
    std::string types;
    for (size_t at = opener + 1; at < code_.closer(opener); ++at) {
      const bool names_parameter = code_.is_name(at) &&
                                   !contains({"(", ",", "::", "const"}, code_[at - 1].text) &&
                                   contains({",", ")", "[", "="}, code_[at + 1].text);
      if (!names_parameter && !contains({"void", "std", "::"}, code_[at].text))
        types += code_[at].text;
    }
    return "(" + types + ")";
  }

  NativeItem& add(NativeItem::Kind kind, size_t name, const Head& head, const Scope& scope) {
    NativeItem item{kind, code_.word(name), scope.owner};
    const size_t before = name - (code_[name - 1].is("~") ? 2 : 1);
    if (code_[before].is("::")) item.owner = code_.word(before - 1);
    item.signature = scope.path + item.owner + "::" + item.name;
    item.is_static = scope.is_static || (head.says("static") && scope.owner.empty());
    item.is_inline = head.says("inline") || head.says("template") || head.says("constexpr");
    item.first = first_;
    item.last = code_.closer(head.end);
    return items_.emplace_back(std::move(item));
  }

  void add_function(const Head& head, const Scope& scope) {
    const bool is_operator = head.operator_word != source::kNone;
    const size_t name = is_operator ? head.operator_word : head.parameters - 1;
    NativeItem& item = add(NativeItem::Kind::kFunction, name, head, scope);
    if (is_operator) item.name += code_[name + 1].text;
    if (cpp_ && item.name != "main") item.signature += item.name + parameter_types(head.parameters);
    item.is_definition = code_[head.end].is("{") || head.has_value;
    item.is_inline |= !scope.owner.empty();
    if (head.says("friend")) item.owner.clear();
  }

  void add_variables(const Head& head, const Scope& scope) {
    if (!scope.owner.empty() && (!head.says("static") || head.has_value)) return;
    for (const size_t name : head.variables) {
      if (name == first_ && !code_[name - 1].is("}")) continue;
      NativeItem& item = add(NativeItem::Kind::kVariable, name, head, scope);
      item.is_definition = scope.owner.empty() && (!head.says("extern") || head.has_value);
      // C++ keeps a constant to its file, unless a header has declared it extern.
      item.is_inline |= cpp_ && head.says("const");
    }
  }

  void read_type(const Head& head, const Scope& scope) {
    size_t name = head.type_word + 1;
    while (code_[name + 1].is("::")) name += 2;
    if (!code_.is_name(name)) return;
    add(NativeItem::Kind::kType, name, head, scope).is_definition = true;
    if (head.says("enum") || !cpp_) return;
    read_block(head.end + 1, code_.closer(head.end),
               {scope.path, code_.word(name), scope.is_static, scope.depth + 1});
  }

  // An old-style definition declares its parameters between its head and its block.
  void close_old_definition(size_t last) {
    const auto found = std::find_if(items_.rbegin(), items_.rend(), [](const NativeItem& item) {
      return item.kind != NativeItem::Kind::kVariable;
    });
    if (found == items_.rend() || found->kind != NativeItem::Kind::kFunction) return;
    found->is_definition = true;
    found->last = last;
    items_.erase(found.base(), items_.end());
  }

  void read_block(size_t at, size_t end, const Scope& scope) {
    constexpr int kDeepest = 32;
    bool in_typedef = false;
    while (at < end && scope.depth < kDeepest) {
      first_ = at;
      const Head head = read_head(at, end);
      const bool has_block = code_[head.end].is("{");
      const size_t last = code_.closer(head.end);
      in_typedef |= head.says("typedef") || head.says("using");
      if (has_block && head.end == at) {
        close_old_definition(last);
      } else if (has_block && head.says("namespace")) {
        const bool unnamed = code_[head.end - 1].is("namespace");
        read_block(head.end + 1, last,
                   {scope.path + code_.word(head.end - 1) + "::", "", scope.is_static || unnamed,
                    scope.depth + 1});
      } else if (has_block && code_[head.end - 2].is("extern")) {
        read_block(head.end + 1, last, {scope.path, "", scope.is_static, scope.depth + 1});
      } else if (head.parameters != source::kNone && !in_typedef) {
        add_function(head, scope);
      } else if (has_block && head.type_word != source::kNone) {
        read_type(head, scope);
      } else if (!in_typedef && !head.says("namespace")) {
        add_variables(head, scope);
      }
      in_typedef &= has_block;
      at = last + 1;
    }
  }

  const TokenRow& code_;
  const bool cpp_;
  size_t first_ = 0;
  std::vector<NativeItem> items_;
};

void add_include(const TokenRow& line, Symbols& symbols) {
  const std::string_view first = line[2].text;
  if (first.size() > 2 && first.starts_with('"')) {
    symbols.imports.push_back({{std::string(first.substr(1, first.size() - 2))}});
  } else if (first == "<") {
    std::string path;
    for (size_t at = 3; at < line.size() && !line[at].is(">"); ++at) path += line[at].text;
    symbols.imports.push_back({.paths = {path}, .strict = true});
  }
}

// `skipped` marks the tokens that only declare.
void add_uses(const TokenRow& tokens, const std::vector<bool>& skipped, Symbols& symbols) {
  for (size_t at = 0; at < tokens.size(); ++at) {
    if (!tokens.is_name(at) && !tokens[at].is("delete") && !tokens[at].is("new")) continue;
    const std::string name = tokens.word(at);
    symbols.words.insert(name);
    if (at < skipped.size() && skipped[at]) continue;
    symbols.uses.insert(name);
    if (tokens[at + 1].is("(") && !tokens[at - 1].is(".") && !tokens[at - 1].is("->"))
      symbols.calls.insert(name);
  }
}

void add_item(const NativeItem& item, Symbols& symbols) {
  const std::string member = item.owner.empty() ? item.name : item.owner + "::" + item.name;
  if (item.kind == NativeItem::Kind::kType) {
    symbols.types.insert(item.name);
  } else if (!item.is_definition) {
    symbols.declares.insert(member);
    // Constructors, virtual functions and operators are used without being named.
    if (!item.owner.empty() || item.name.starts_with("operator")) symbols.uses.insert(member);
  } else {
    const bool is_function = item.kind == NativeItem::Kind::kFunction;
    if (is_function) symbols.functions.insert(item.name);
    symbols.starts |= is_function && member == "main";
    if (!item.is_static && !item.is_inline) symbols.exports.insert(item.signature);
    if (item.is_static || (item.is_inline && is_function)) {
      // An inline method does not stand in for an overload that is only declared.
      if (item.owner.empty()) symbols.internals.insert(member);
    } else {
      symbols.defines.insert({member, item.name});
    }
  }
}

}  // namespace

NativeSource read_native_source(std::string_view text, Syntax syntax) {
  const auto dialect = syntax == Syntax::kC ? source::Dialect::kC : source::Dialect::kCpp;
  std::vector<TokenRow> directives;
  TokenRow code(without_directives(source::tokenise(text, dialect), directives));
  std::vector<NativeItem> items = NativeReader(code, syntax).read();
  return {std::move(code), std::move(directives), std::move(items)};
}

Symbols native_symbols(std::string_view text, Syntax syntax) {
  const NativeSource native = read_native_source(text, syntax);
  Symbols symbols;
  for (const TokenRow& line : native.directives) {
    if (line[1].is("include")) add_include(line, symbols);
    if (!line[1].is("define")) continue;
    symbols.internals.insert(line.word(2));
    add_uses(line, {true, true, true}, symbols);
  }
  std::vector<bool> declaring(native.code.size() + 1);
  size_t marked = 0;
  for (const NativeItem& item : native.items) {
    add_item(item, symbols);
    if (item.is_definition) continue;
    for (marked = std::max(marked, item.first); marked <= item.last && marked < declaring.size();)
      declaring[marked++] = true;
  }
  add_uses(native.code, declaring, symbols);
  return symbols;
}

}  // namespace grader::program
