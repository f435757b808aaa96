#pragma once

#include <string>
#include <vector>

#include "grader/source/tokens.h"

namespace grader::source {

// A statement, or one clause of it: `else`, `elif`, `else if`, `catch` and the `while` of a `do`
// are statements of their own that continue the one before.
struct Statement {
  enum class Kind {
    kSimple,
    kDeclaration,  // Of variables or an alias, so later statements may need it. Not in Python.
    kBranch,       // if, else and their kin.
    kLoop,         // Also one that a macro opens.
    kBlock,        // Any other with a body: try, with, switch, bare braces.
    kFunction,
    kType,       // A class, struct, enum or namespace.
    kLabel,      // Also a Java annotation.
    kDirective,  // A preprocessor line.
  };

  Kind kind = Kind::kSimple;
  // Token indices. It spans [first, last), and [first, header_end) comes before its body and any
  // opening brace. Without a body, header_end is last.
  size_t first = 0;
  size_t header_end = 0;
  size_t last = 0;
  size_t parent = kNone;
  // Its body. Those of a simple statement or a declaration are the bodies of its lambdas.
  std::vector<size_t> children;
  bool continues = false;
  // Whether it runs in its turn, unlike a member of a class or a global in C.
  bool executable = false;
};

// A source as tokens and nested statements. It is a guess without types or macros, and it accepts
// any text.
class Outline {
 public:
  Outline(std::string text, Dialect dialect);
  Outline(const Outline&) = delete;
  Outline& operator=(const Outline&) = delete;

  const std::string& text() const { return text_; }
  Dialect dialect() const { return dialect_; }
  const std::vector<Token>& tokens() const { return tokens_; }
  // In the order in which they start, so a parent comes before its children.
  const std::vector<Statement>& statements() const { return statements_; }

  // The innermost statement that holds a token, or kNone.
  size_t owner(size_t token) const { return owners_[token]; }
  // The statements that have the same parent, itself among them.
  const std::vector<size_t>& siblings(size_t statement) const;
  // The first and the last of the clauses that it is one of.
  size_t first_clause(size_t statement) const;
  size_t last_clause(size_t statement) const;

  // In bytes.
  size_t begin_of(size_t statement) const { return tokens_[statements_[statement].first].begin; }
  size_t end_of(size_t statement) const { return tokens_[statements_[statement].last - 1].end(); }
  int line_of(size_t statement) const { return tokens_[statements_[statement].first].line; }

 private:
  const std::string text_;
  const Dialect dialect_;
  const std::vector<Token> tokens_;
  const std::vector<Statement> statements_;
  std::vector<size_t> outermost_;
  std::vector<size_t> owners_;
};

// The two ways to nest statements.
std::vector<Statement> statements_by_braces(const std::vector<Token>& tokens, Dialect dialect);
std::vector<Statement> statements_by_indentation(const std::vector<Token>& tokens,
                                                 std::string_view text);

}  // namespace grader::source
