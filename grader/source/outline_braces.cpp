#include <algorithm>
#include <initializer_list>
#include <utility>

#include "grader/source/outline.h"

namespace grader::source {
namespace {

class BraceReader {
 public:
  BraceReader(const std::vector<Token>& tokens, Dialect dialect)
      : tokens_(tokens), dialect_(dialect), end_(tokens.size()) {}

  std::vector<Statement> read() {
    while (at_ < end_) read_statement(kNone, false);
    return std::move(statements_);
  }

 private:
  using Kind = Statement::Kind;
  // Deeper statements stay in one piece, which bounds the recursion.
  static constexpr int kDeepest = 200;

  bool is(size_t at, std::initializer_list<std::string_view> words) const {
    return at < end_ && std::ranges::count(words, tokens_[at].text) > 0;
  }
  bool is(size_t at, Token::Kind kind) const { return at < end_ && tokens_[at].kind == kind; }
  bool opens(size_t at, std::string_view bracket) const {
    return is(at, {bracket}) && tokens_[at].partner < end_;
  }
  // The index after the token, or after the brackets that it opens.
  size_t after(size_t at) const {
    if (at >= end_) return end_;
    return tokens_[at].partner < end_ ? std::max(at, tokens_[at].partner) + 1 : at + 1;
  }
  bool holds_statements(size_t brace) const {
    for (size_t at = brace; at < tokens_[brace].partner; ++at) {
      if (is(at, {";"})) return true;
    }
    return false;
  }

  size_t start(Kind kind, size_t parent, bool executable, bool continues = false) {
    if (parent != kNone) statements_[parent].children.push_back(statements_.size());
    statements_.push_back({.kind = kind,
                           .first = at_,
                           .parent = parent,
                           .continues = continues,
                           .executable = executable});
    return statements_.size() - 1;
  }

  void end_without_body(size_t statement, size_t last) {
    at_ = statements_[statement].header_end = statements_[statement].last = std::min(last, end_);
  }

  void read_braced(size_t parent, bool executable) {
    const size_t outer_end = std::exchange(end_, tokens_[at_].partner);
    for (++at_; at_ < end_;) read_statement(parent, executable);
    at_ = end_ + 1;
    end_ = outer_end;
  }

  void read_body(size_t statement, size_t header_end, bool executable = true) {
    at_ = statements_[statement].header_end = std::min(header_end, end_);
    if (opens(at_, "{")) {
      read_braced(statement, executable);
    } else if (at_ < end_) {
      read_statement(statement, executable);
    }
    statements_[statement].last = at_;
  }

  void read_statement(size_t parent, bool executable) {
    if (++depth_ > kDeepest) {
      end_without_body(start(Kind::kSimple, parent, executable), end_);
    } else if (is(at_, {"#"})) {
      size_t last = at_ + 1;
      while (last < end_ && !tokens_[last].starts_line) ++last;
      end_without_body(start(Kind::kDirective, parent, false), last);
    } else if (const size_t last = label_end(); last != kNone) {
      end_without_body(start(Kind::kLabel, parent, false), last);
    } else if (!executable || !read_control(parent)) {
      read_other(parent, executable);
    }
    --depth_;
  }

  size_t label_end() const {
    if (is(at_, {"@"}) && is(at_ + 1, Token::Kind::kName))
      return opens(at_ + 2, "(") ? after(at_ + 2) : at_ + 2;
    if (is(at_, {"case"}) || (is(at_, {"default"}) && is(at_ + 1, {":", "->"}))) {
      size_t last = at_;
      while (last < end_ && !is(last, {":", "->"})) last = after(last);
      return last + 1;
    }
    const bool word = is(at_, Token::Kind::kName) || is(at_, {"public", "private", "protected"});
    return word && is(at_ + 1, {":"}) ? at_ + 2 : kNone;
  }

  // As in `rep(i, n) sum += i;`.
  bool at_loop_macro() const {
    if (!is(at_, Token::Kind::kName) || !opens(at_ + 1, "(")) return false;
    const size_t next = after(at_ + 1);
    return dialect_ != Dialect::kJava &&
           (is(next, {"{"}) || is(next, Token::Kind::kName) ||
            (is(next, Token::Kind::kKeyword) && !is(next, {"and", "or", "else"})));
  }

  size_t condition_end(size_t keyword) const {
    const size_t next = is(keyword + 1, {"constexpr"}) ? keyword + 2 : keyword + 1;
    return opens(next, "(") ? after(next) : next;
  }

  bool read_control(size_t parent) {
    if (is(at_, {"if"})) {
      read_body(start(Kind::kBranch, parent, true), condition_end(at_));
      for (bool more = true; more && is(at_, {"else"});) {
        more = is(at_ + 1, {"if"});
        read_body(start(Kind::kBranch, parent, true, true),
                  more ? condition_end(at_ + 1) : at_ + 1);
      }
    } else if (is(at_, {"do"})) {
      read_body(start(Kind::kLoop, parent, true), at_ + 1);
      if (is(at_, {"while"}))
        end_without_body(start(Kind::kLoop, parent, true, true), condition_end(at_) + 1);
    } else if (is(at_, {"for", "while"}) || at_loop_macro()) {
      read_body(start(Kind::kLoop, parent, true), condition_end(at_));
    } else if (is(at_, {"switch", "try", "synchronized"})) {
      read_body(start(Kind::kBlock, parent, true), condition_end(at_));
      while (is(at_, {"catch", "finally"}))
        read_body(start(Kind::kBlock, parent, true, true), condition_end(at_));
    } else if (opens(at_, "{")) {
      read_body(start(Kind::kBlock, parent, true), at_);
    } else {
      return false;
    }
    return true;
  }

  // In `template <class T = int>`, neither the `class` nor the `=` says what is declared.
  size_t after_template_head(size_t first) const {
    if (!is(first, {"template"}) || !is(first + 1, {"<"})) return first;
    int angles = 0;
    for (size_t at = first + 1; at < end_ && !is(at, {";"}); at = after(at)) {
      angles += is(at, {"<"}) ? 1 : is(at, {">"}) ? -1 : is(at, {">>"}) ? -2 : 0;
      if (angles <= 0) return at + 1;
    }
    return first;
  }

  // A function, a type, a declaration or a simple statement.
  void read_other(size_t parent, bool executable) {
    bool has_value = false;
    bool has_parameters = false;
    bool names_type = false;
    size_t last = after_template_head(at_);
    for (; last < end_ && !is(last, {";"}); last = after(last)) {
      const bool overloads = last > at_ && is(last - 1, {"operator"});
      has_value |= !overloads && is(last, {"=", "new", "return"});
      has_value |= dialect_ == Dialect::kJava && is(last, {"->"});
      has_parameters |= is(last, {"("});
      names_type |= is(last, {"class", "struct", "union", "enum", "interface", "namespace"});
      if (has_value || !opens(last, "{")) continue;
      const bool is_record = last > at_ + 1 && dialect_ == Dialect::kJava &&
                             (is(at_, {"record"}) || is(at_ + 1, {"record"}));
      if ((names_type && !has_parameters) || is_record) return read_type(parent, executable, last);
      if (holds_statements(last) || (has_parameters && !is(after(last), {",", "{", ";"})))
        return read_body(start(Kind::kFunction, parent, false), last);
    }
    last = std::min(last + 1, end_);
    const bool declares = !executable || at_declaration();
    const size_t statement =
        start(declares ? Kind::kDeclaration : Kind::kSimple, parent, executable);
    while (at_ < last) {
      // In Java, a body is a lambda's or else an unnamed class's.
      const bool java = dialect_ == Dialect::kJava;
      if (opens(at_, "{") && holds_statements(at_) && (!java || is(at_ - 1, {"->", ")"}))) {
        read_braced(statement, !java || is(at_ - 1, {"->"}));
      } else {
        ++at_;
      }
    }
    end_without_body(statement, at_);
  }

  // In C, the variables of the type and a semicolon follow its body.
  void read_type(size_t parent, bool executable, size_t brace) {
    const bool closes_with_brace = dialect_ == Dialect::kJava || is(at_, {"namespace"});
    const size_t statement = start(Kind::kType, parent, executable);
    read_body(statement, brace, false);
    if (closes_with_brace) return;
    while (at_ < end_ && !is(at_, {";"})) at_ = after(at_);
    at_ = statements_[statement].last = std::min(at_ + 1, end_);
  }

  bool at_declaration() const {
    if (is(at_, Token::Kind::kKeyword)) {
      return !is(at_, {"return", "break", "continue", "goto", "throw", "delete", "this", "super",
                       "new", "assert"});
    }
    if (!is(at_, Token::Kind::kName)) return false;
    size_t next = at_ + 1;
    while (is(next, {"::", "."}) && is(next + 1, Token::Kind::kName)) next += 2;
    if (is(next, {"<"})) return true;
    while (is(next, {"["}) && is(next + 1, {"]"})) next += 2;
    while (is(next, {"*", "&", "&&", "const"})) ++next;
    return is(next, Token::Kind::kName);
  }

  const std::vector<Token>& tokens_;
  const Dialect dialect_;
  std::vector<Statement> statements_;
  size_t at_ = 0;
  size_t end_;  // Of the innermost braces.
  int depth_ = 0;
};

}  // namespace

std::vector<Statement> statements_by_braces(const std::vector<Token>& tokens, Dialect dialect) {
  return BraceReader(tokens, dialect).read();
}

}  // namespace grader::source
