#include "grader/statement/formula.h"

#include <algorithm>
#include <cmath>

#include "grader/base/text.h"

namespace grader::statement {

std::optional<long double> constant_of(const Formula& formula) {
  if (formula.kind == Formula::kNumber) return std::strtold(formula.text.c_str(), nullptr);
  if (formula.kind != Formula::kCall || formula.operands.size() != 2) return std::nullopt;
  const auto a = constant_of(formula.operands[0]);
  const auto b = a ? constant_of(formula.operands[1]) : std::nullopt;
  if (!b) return std::nullopt;
  if (formula.is("+")) return *a + *b;
  if (formula.is("-")) return *a - *b;
  if (formula.is("*")) return *a * *b;
  if (formula.is("/") && *b != 0) return *a / *b;
  if (formula.is("^") && *a > 0) return std::pow(*a, *b);
  return std::nullopt;
}

std::vector<const Formula*> names_in(const Formula& formula) {
  if (formula.kind == Formula::kName) return {&formula};
  std::vector<const Formula*> names;
  for (const Formula& operand : formula.operands) {
    std::ranges::copy(names_in(operand), std::back_inserter(names));
    if (formula.is("series")) break;
  }
  return names;
}

std::string full_name(const Formula& name) {
  std::string full = name.text;
  for (const Formula& subscript : name.operands) {
    if (!subscript.operands.empty()) return "";
    full += "_" + subscript.text;
  }
  return full;
}

}  // namespace grader::statement
