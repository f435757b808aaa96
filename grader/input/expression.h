#pragma once

#include <cctype>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader::input {

// The numbers that an expression may name, each with its slot in the list of values.
using Names = std::map<std::string, size_t>;

inline bool is_name_character(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_' || c >= 0x80;
}

// Whole-number arithmetic on earlier values of an input: + - * / ^, brackets, min and max.
class Expression {
 public:
  Expression() : Expression(0) {}
  explicit Expression(int64_t constant) : steps_{{'#', constant}} {}

  // Throws a UsageError that gives the cause but not the place.
  static Expression parse(std::string_view text, const Names& names);

  // A result beyond 64 bits becomes the nearest that fits. Division rounds down, and by 0 gives 0.
  int64_t evaluate(const std::vector<int64_t>& values) const;

  std::vector<size_t> slots() const;
  // The slot, if the expression is one name and nothing else.
  std::optional<size_t> sole_slot() const;
  std::optional<int64_t> constant() const;

 private:
  friend class ExpressionParser;

  // In postfix order. '#' pushes `operand`, '$' the value in that slot, '<' and '>' are min and
  // max.
  struct Step {
    char operation;
    int64_t operand = 0;
  };

  __int128_t evaluate_widely(const std::vector<int64_t>& values) const;

  std::vector<Step> steps_;
};

}  // namespace grader::input
