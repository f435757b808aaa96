#include "grader/infer/stated/linear.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace grader::infer {

Linear Linear::plus(const Linear& other, long double times) const {
  Linear sum = *this;
  sum.constant += times * other.constant;
  for (const auto& [atom, factor] : other.terms) {
    if ((sum.terms[atom] += times * factor) == 0) sum.terms.erase(atom);
  }
  return sum;
}

std::optional<Linear> Linear::whole() const {
  constexpr int kMostMultiple = 12;
  for (int multiple = 1; multiple <= kMostMultiple; ++multiple) {
    Linear scaled = times(multiple);
    const auto rounds = [](auto& term) {
      const long double before = std::exchange(term.second, std::round(term.second));
      return std::abs(before - term.second) < 1e-9L && term.second != 0;
    };
    if (std::ranges::all_of(scaled.terms, rounds)) return scaled;
  }
  return std::nullopt;
}

std::string Linear::text() const {
  std::string sum;
  for (const bool positive : {true, false}) {
    for (const auto& [atom, factor] : terms) {
      if ((factor > 0) != positive) continue;
      sum += !positive ? "-" : sum.empty() ? "" : "+";
      sum += (std::abs(factor) == 1 ? "" : numeral(std::abs(factor)) + "*") + atom.text;
    }
    if (constant != 0 && (constant > 0) == positive)
      sum += (positive && !sum.empty() ? "+" : "") + numeral(constant);
  }
  return sum.empty() ? "0" : sum;
}

std::optional<Linear> linear_of(const Formula& formula,
                                const std::function<std::optional<Atom>(const Formula&)>& atom_of) {
  if (const auto constant = constant_of(formula))
    return std::isfinite(*constant) ? std::optional(Linear{.constant = *constant}) : std::nullopt;
  const std::vector<Formula>& sides = formula.operands;
  if (formula.is("+") || formula.is("-")) {
    const auto left = linear_of(sides[0], atom_of);
    const auto right = left ? linear_of(sides[1], atom_of) : std::nullopt;
    return right ? std::optional(left->plus(*right, formula.is("+") ? 1 : -1)) : std::nullopt;
  }
  for (size_t side = formula.is("*") ? 0 : 1; side < 2 && (formula.is("*") || formula.is("/"));
       ++side) {
    const long double factor = constant_of(sides[side]).value_or(0);
    if (factor == 0 || !std::isfinite(factor)) continue;
    const auto other = linear_of(sides[1 - side], atom_of);
    return other ? std::optional(other->times(formula.is("*") ? factor : 1 / factor)) : other;
  }
  const std::optional<Atom> atom = atom_of(formula);
  return atom ? std::optional(Linear{{{*atom, 1}}}) : std::nullopt;
}

std::string numeral(long double number) {
  constexpr size_t kFewestZeros = 5;
  std::string digits = fmt::format("{:.0f}", number == 0 ? 0 : number);
  const size_t end = digits.find_last_not_of('0') + 1;
  const size_t zeros = digits.size() - end;
  if (zeros < kFewestZeros || end > 2 + (number < 0 ? 1 : 0)) return digits;
  const std::string lead = digits.substr(0, end);
  return fmt::format("{}10^{}", lead == "1" ? "" : lead == "-1" ? "-" : lead + "*", zeros);
}

}  // namespace grader::infer
