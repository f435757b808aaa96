#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/statement/lexer.h"

namespace grader::statement {

// Arithmetic, a comparison or another claim, on names that nothing has yet been bound to.
struct Formula {
  enum Kind {
    kNumber,
    kName,  // Its operands are its subscripts.
    kText,
    // Of an operator or a function: + - * / ^ % < <= = != in, and, or, tuple, set, abs, sum and so
    // on. "series" is A_1, ..., A_N, as A_i with its first and last index.
    kCall
  };

  Kind kind = kNumber;
  std::string text;
  std::vector<Formula> operands;

  static Formula number(int64_t value) { return {kNumber, std::to_string(value)}; }
  static Formula name(std::string text, std::vector<Formula> subscripts = {}) {
    return {kName, std::move(text), std::move(subscripts)};
  }
  static Formula call(std::string function, std::vector<Formula> operands) {
    return {kCall, std::move(function), std::move(operands)};
  }

  bool is(std::string_view function) const { return kind == kCall && text == function; }
  bool is_comparison() const { return is("<") || is("<=") || is("=") || is("!="); }
  bool is_bare_name() const { return kind == kName && operands.empty(); }
  bool operator==(const Formula&) const = default;
};

// Exact for whole numbers of 64 bits. Nothing if it names a value.
std::optional<long double> constant_of(const Formula& formula);

// The names in it, in order, without those in subscripts.
std::vector<const Formula*> names_in(const Formula& formula);

// With its subscripts, as in "A_1_2". Empty unless those are all plain names or numbers.
std::string full_name(const Formula& name);

// A copy in which `change` has replaced each part for which it gives a formula, outermost first.
template <typename Change>
Formula rewritten(const Formula& formula, const Change& change) {
  if (std::optional<Formula> changed = change(formula)) return std::move(*changed);
  Formula copy{formula.kind, formula.text};
  for (const Formula& operand : formula.operands)
    copy.operands.push_back(rewritten(operand, change));
  return copy;
}

// These read from the start of `rest`, and take off it what they have read.

std::optional<Formula> take_expression(std::span<const Lexeme>& rest);
// A name with its subscripts.
std::optional<Formula> take_name(std::span<const Lexeme>& rest);
// A chain such as "1 <= a, b < n", as the "and" of every comparison that it makes.
std::optional<Formula> take_chain(std::span<const Lexeme>& rest);

}  // namespace grader::statement
