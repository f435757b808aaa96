#include <cmath>
#include <cstdlib>

#include "grader/source/syntax/code.h"

namespace grader::source {
namespace {

std::optional<double> unchecked_value(const Code& code, const Expression& e) {
  constexpr size_t kLongest = 16;
  if (e.last - e.first > kLongest || e.first == e.last) return std::nullopt;
  if (e.form == Expression::kAtom) {
    if (!code.is(e.first, Token::Kind::kNumber)) return std::nullopt;
    std::string digits(code.word(e.first));
    std::erase_if(digits, [](char symbol) { return symbol == '_' || symbol == '\''; });
    return std::strtod(digits.c_str(), nullptr);
  }
  if (e.operands.empty()) return std::nullopt;
  const std::optional<double> right = unchecked_value(code, code.operand(e, e.operands.size() - 1));
  if (!right) return std::nullopt;
  if (e.form == Expression::kCast || (e.form == Expression::kGroup && e.operands.size() == 1))
    return right;
  if (e.form == Expression::kUnary && code.is(e.pivot, "-")) return -*right;
  if (!code.is_binary(e, "+ - * ** <<")) return std::nullopt;
  const std::optional<double> left = unchecked_value(code, code.operand(e, 0));
  if (!left) return std::nullopt;
  if (code.is(e.pivot, "+")) return *left + *right;
  if (code.is(e.pivot, "-")) return *left - *right;
  if (code.is(e.pivot, "*")) return *left * *right;
  return code.is(e.pivot, "**") ? std::pow(*left, *right) : *left * std::exp2(*right);
}

}  // namespace

std::optional<double> constant_value(const Code& code, const Expression& e) {
  const std::optional<double> value = unchecked_value(code, e);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

}  // namespace grader::source
