#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/source/syntax/expressions.h"

namespace grader::source {

// All that is known of a source: its words, variables and expressions, and the part each plays.
class Code : public Words {
 public:
  // The outline must outlive it. Unless the source is called from outside, a function that nothing
  // refers to is not live.
  explicit Code(const Outline& source, bool called_from_outside = false);

  using Words::text;
  std::string_view text(const Expression& e) const { return text(e.first, e.last); }
  // Its text, in brackets if it holds together less tightly than `binding`.
  std::string bound(const Expression& e, int binding) const;
  // Spaced as this source spaces its arithmetic.
  std::string joined(std::string_view left, std::string_view sign, std::string_view right) const;

  const Declarations& declarations() const { return declarations_; }
  // The variable that a token names, or null.
  const Variable* variable_at(size_t at) const { return lookup(word(at), at); }
  // Whether the token is where its variable is declared or first bound.
  bool introduces(size_t at) const {
    return variable_at(at) != nullptr && variable_at(at)->token == at;
  }
  const Variable* lookup(std::string_view name, size_t at) const;
  // The variables that can be used at a token, those mentioned nearest to it first.
  std::vector<const Variable*> nearby(size_t at, size_t most) const;
  // The tokens that spell a name.
  const std::vector<size_t>& mentions_of(std::string_view name) const;

  // Whether a token is in code that may run, other than an import or the like.
  bool live(size_t at) const { return at < tokens.size() && live_[at]; }
  // The expressions that are short enough to edit, in code that may run.
  const auto& editable() const { return editable_; }

  const Expression& operand(const Expression& e, size_t index) const {
    return expressions_[e.operands[index]];
  }
  // An atom with no operands stands for "none".
  const Expression& parent(const Expression& e) const;
  const Expression& without_brackets(const Expression& e) const;
  bool is_binary(const Expression& e, std::string_view signs) const {
    return e.form == Expression::kBinary && is(e.pivot, signs);
  }
  bool is_literal(const Expression& e) const {
    return e.form == Expression::kAtom && !is_name(e.first);
  }
  // The name of the function or method that it calls, or nothing.
  std::string_view callee(const Expression& e) const {
    return e.form == Expression::kCall ? word(e.pivot - 1) : "";
  }
  // Whether it is what its parent calls, indexes or takes a member of.
  bool is_base(const Expression& e) const;
  // Whether it is only read, so that any expression of its type could stand there.
  bool is_value(const Expression& e) const;
  // Whether it is a value that could well be a number.
  bool is_quantity(const Expression& e) const;
  // Whether it is the whole test of a branch, a loop or a conditional expression.
  bool is_condition(const Expression& e) const;
  // Whether it is a whole item of output.
  bool is_printed(const Expression& e) const;
  bool prints(const Statement& statement) const {
    return mentions(language.printers, statement.first, statement.header_end);
  }
  bool prints_at(size_t at) const { return prints(statement_at(at)); }
  bool reads(const Statement& statement) const {
    return mentions(language.readers, statement.first, statement.header_end);
  }

 private:
  Type type_of(const Expression& e) const;
  Type type_of_atom(size_t at) const;
  Type type_of_call(const Expression& e) const;
  Type type_of_binary(const Expression& e) const;

  const Declarations declarations_;
  const std::vector<bool> live_;
  std::vector<Expression> expressions_;
  std::vector<std::reference_wrapper<const Expression>> editable_;
  std::map<std::string_view, std::vector<const Variable*>> by_name_;
  std::map<std::string_view, std::vector<size_t>> mentions_;
  bool spaced_ = true;
};

// The value of an expression made of numbers alone, such as `10**9 + 7`, if it is finite.
std::optional<double> constant_value(const Code& code, const Expression& e);
// How the language asks for a variable's length. Empty if it has none, or that is not known.
std::string length_expression(const Code& code, const Variable& variable);
// The name by which other code calls on a function, a type, a macro or a named lambda.
std::string_view defined_name(const Words& words, const Statement& statement);
// For each token, Code::live.
std::vector<bool> live_tokens(const Words& words, bool called_from_outside);

}  // namespace grader::source
