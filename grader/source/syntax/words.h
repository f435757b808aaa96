#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "grader/source/outline.h"
#include "grader/source/syntax/language.h"

namespace grader::source {

inline constexpr std::string_view kAssignments = "= += -= *= /= //= %= &= |= ^= <<= >>= **= :=";
inline constexpr std::string_view kComparisons = "< <= > >= == !=";

// An outline's tokens by index. An index past either end names an empty word, so that a pattern
// can look at its neighbours freely.
class Words {
 public:
  explicit Words(const Outline& source)
      : outline(source),
        tokens(source.tokens()),
        statements(source.statements()),
        language(language_of(source.dialect())) {}

  bool python() const { return outline.dialect() == Dialect::kPython; }
  bool java() const { return outline.dialect() == Dialect::kJava; }
  bool plain_c() const { return outline.dialect() == Dialect::kC; }

  std::string_view word(size_t at) const { return at < tokens.size() ? tokens[at].text : ""; }
  bool is(size_t at, std::string_view list) const { return one_of(word(at), list); }
  bool is(size_t at, Token::Kind kind) const {
    return at < tokens.size() && tokens[at].kind == kind;
  }
  bool is_name(size_t at) const { return is(at, Token::Kind::kName); }
  bool opens(size_t at, std::string_view brackets) const {
    return is(at, brackets) && tokens[at].partner != kNone;
  }
  size_t after(size_t at) const { return after_brackets(tokens, at); }
  // The first of the listed words in [first, last) that is outside brackets, or else `last`.
  size_t find(std::string_view list, size_t first, size_t last) const {
    while (first < last && !is(first, list)) first = after(first);
    return std::min(first, last);
  }
  bool mentions(std::string_view list, size_t first, size_t last) const {
    while (first < last && !is(first, list)) ++first;
    return first < last;
  }
  // The source from the token `first` up to the token `last`.
  std::string_view text(size_t first, size_t last) const {
    if (first >= last) return "";
    return std::string_view(outline.text())
        .substr(tokens[first].begin, tokens[last - 1].end() - tokens[first].begin);
  }

  // The innermost statement that holds a token, or an empty one.
  const Statement& statement_at(size_t at) const {
    static const Statement kNoStatement;
    const size_t owner = at < tokens.size() ? outline.owner(at) : kNone;
    return owner == kNone ? kNoStatement : statements[owner];
  }
  bool starts_statement(size_t at) const { return statement_at(at).first == at; }
  // The statement itself or its nearest ancestor of a kind, or kNone.
  size_t enclosing(size_t statement, Statement::Kind kind) const {
    while (statement != kNone && statements[statement].kind != kind)
      statement = statements[statement].parent;
    return statement;
  }

  // The same, but never the statement itself.
  size_t around(size_t statement, Statement::Kind kind) const {
    return enclosing(statements[statement].parent, kind);
  }

  const Outline& outline;
  const std::vector<Token>& tokens;
  const std::vector<Statement>& statements;
  const Language& language;
};

}  // namespace grader::source
