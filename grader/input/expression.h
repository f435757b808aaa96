#pragma once

#include <cctype>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader::input {

struct Field;
class Scope;

// The earlier fields that an expression may name.
using Names = std::map<std::string, Field*>;

inline bool is_name_character(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_' || c >= 0x80;
}

// A node of an expression's tree.
struct Term {
  enum class Kind {
    kNumber,
    kName,      // The whole number in `slot`.
    kVariable,  // That of the loop at depth `number`.
    kItem,      // Of the list in `slot`, at one index or at a row and a column.
    kLength,
    kList,   // All of `slot`. Only the parser's functions and kOrder take one.
    kText,   // A quoted word, as `number` and as `letters`.
    kOrder,  // -1, 0 or 1, as the first of two lists comes before or after the second.
    kAdd,
    kSubtract,
    kMultiply,
    kDivide,
    kRemainder,
    kPower,
    kAbs,
    kPopcount,
    // These fold their operands, or the values of one kLoop.
    kSum,
    kMin,
    kMax,
    kGcd,
    kCount,
    kLoop,  // The body, then the first and last value of the variable at depth `number`.
    // From here on they are conditions. The first three fold too.
    kAll,
    kAny,
    kDistinct,
    kNot,
    kPrime,
    kEqual,
    kLess,
  };

  bool is_condition() const { return kind >= Kind::kAll; }

  Kind kind = Kind::kNumber;
  std::vector<Term> operands;
  int64_t number = 0;
  std::optional<size_t> slot;
  // Which of a repeat's or graph's lists is meant.
  size_t column = 0;
  std::vector<int64_t> letters;
};

// Whole-number arithmetic and conditions on earlier values of an input.
class Expression {
 public:
  Expression() : Expression(0) {}
  explicit Expression(int64_t constant) : Expression(Term{.number = constant}) {}
  explicit Expression(Term root) : root_(std::make_shared<Term>(std::move(root))) {}

  // Both throw a UsageError that gives the cause but not the place.
  static Expression parse(std::string_view text, const Names& names);
  static Expression parse_condition(std::string_view text, const Names& names);

  // A result beyond 64 bits becomes the nearest that fits. Division rounds down, and by 0 gives 0.
  // A condition is 1 or 0.
  int64_t evaluate(const Scope& scope) const;

  const Term& root() const { return *root_; }
  std::vector<size_t> slots() const;
  // The slot, if the expression is the name of a whole number and nothing else.
  std::optional<size_t> sole_slot() const;
  std::optional<int64_t> constant() const;

 private:
  std::shared_ptr<const Term> root_;
};

// What a word or character is to an expression: the number that it spells, the code of a single
// character, or else a hash.
int64_t word_code(std::string_view word);

// As `find`, but passes over what is in brackets or quotes.
size_t find_outside_brackets(std::string_view text, std::string_view wanted);

}  // namespace grader::input
