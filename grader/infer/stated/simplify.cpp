#include <algorithm>

#include "grader/base/text.h"
#include "grader/infer/stated/claims.h"

namespace grader::infer {
namespace {

using Formulas = std::vector<Formula>;

Formula compared(const std::string& sign, const Formula& left, const Formula& right) {
  return Formula::call(sign, {left, right});
}

// Whether they are one list's items at two positions, as A_i and A_j are.
bool are_two_rows(const Formula& one, const Formula& other) {
  if (one.is("tuple") && other.is("tuple"))
    return std::ranges::equal(one.operands, other.operands, are_two_rows);
  return one.kind == Formula::kName && other.kind == Formula::kName && one.text == other.text &&
         one != other && one.operands.size() == other.operands.size() && !one.operands.empty() &&
         std::ranges::all_of(one.operands, is_index) &&
         std::ranges::all_of(other.operands, is_index);
}

// Whether `later` is the item after `item`.
bool is_next(const Formula& item, const Formula& later) {
  if (item.kind != Formula::kName || item.text != later.text || item.operands.empty() ||
      later.operands.empty())
    return false;
  const Formula& index = item.operands.back();
  const Formula& next = later.operands.back();
  const Formula one = Formula::number(1);
  return next == compared("+", index, one) || index == compared("-", next, one);
}

std::optional<Formulas> simplified_order(const Formula& rule) {
  const Formula& left = rule.operands[0];
  const Formula& right = rule.operands[1];
  const bool strict = rule.is("<");
  if (is_next(left, right) || are_two_rows(left, right))
    return Formulas{Formula::call(strict ? "increasing" : "sorted", {Formula::name(left.text)})};
  if (is_next(right, left))
    return Formulas{
        Formula::call(strict ? "decreasing" : "descending", {Formula::name(left.text)})};
  Formulas parts;
  if (right.is("min") && right.operands.size() > 1) {
    for (const Formula& each : right.operands) parts.push_back(compared(rule.text, left, each));
  } else if (left.is("max") && left.operands.size() > 1) {
    for (const Formula& each : left.operands) parts.push_back(compared(rule.text, each, right));
  }
  return parts.empty() ? std::nullopt : std::optional(parts);
}

// Nothing if it is as simple as it gets.
std::optional<Formulas> one_step(const Formula& rule) {
  const Formulas& sides = rule.operands;
  if (rule.is("and")) return sides;
  if (rule.is("<") || rule.is("<=")) return simplified_order(rule);
  Formulas parts;
  if (rule.is("same") || rule.is("same_length")) {
    const auto side = [&](size_t i) {
      return rule.is("same") ? sides[i] : Formula::call("len", {sides[i]});
    };
    for (size_t i = 1; i < sides.size(); ++i) parts.push_back(compared("=", side(0), side(i)));
  } else if (rule.is("unlike_next")) {
    const Formula index = Formula::name("i");
    parts = {compared("!=", Formula::name(sides[0].text, {index}),
                      Formula::name(sides[0].text, {compared("+", index, Formula::number(1))}))};
  } else if (rule.is("once") && sides[0].operands.size() == 1 && sides[0].operands[0].is("=") &&
             sides[0].operands[0].operands[1].kind == Formula::kText) {
    parts = {Formula::call("occurs", sides[0].operands[0].operands)};
    parts[0].operands.resize(4, Formula::number(1));
  } else if (rule.is("unequal")) {
    Formula any = Formula::call("or", {});
    for (size_t i = 1; i < sides.size(); ++i)
      any.operands.push_back(compared("!=", sides[i], sides[0]));
    parts = {any};
  } else if (rule.is("power_of") && constant_of(sides[1]) == 2) {
    parts = {compared("=", Formula::call("popcount", {sides[0]}), Formula::number(1))};
  } else if (rule.is("in") && (sides[1].is("set") || sides[1].is("tuple"))) {
    parts = {Formula::call("among", {sides[0]})};
    std::ranges::copy(sides[1].operands, std::back_inserter(parts[0].operands));
  } else if (rule.is("among") && sides.size() > 2 &&
             std::any_of(sides.begin() + 1, sides.end(), std::mem_fn(&Formula::is_bare_name))) {
    // Letters that are not quoted look like names.
    parts = {rule};
    for (size_t i = 1; i < sides.size(); ++i) {
      if (sides[i].is_bare_name()) parts[0].operands[i].kind = Formula::kText;
    }
  } else if (rule.is("among") && sides.size() == 2 && sides[1].is("span")) {
    parts = {compared("<=", sides[1].operands[0], sides[0]),
             compared("<=", sides[0], sides[1].operands[1])};
  } else if (rule.is("!=") && are_two_rows(sides[0], sides[1])) {
    parts = {Formula::call("distinct", {sides[0]})};
  } else if (rule.is("!=") && sides[1].is("tuple") && sides[1].operands.size() == 2 &&
             are_two_rows(sides[0],
                          Formula::call("tuple", {sides[1].operands[1], sides[1].operands[0]}))) {
    parts = {Formula::call("simple", {})};
  } else if (rule.is("=") && are_two_rows(sides[0], sides[1]) && sides[0].operands.size() == 2) {
    parts = {Formula::call("symmetric", {sides[0]})};
  } else if (rule.is("!=") && sides[0].is("tuple") && sides[1].is("tuple") &&
             sides[0].operands.size() == sides[1].operands.size()) {
    parts = {Formula::call("or", {})};
    for (size_t i = 0; i < sides[0].operands.size(); ++i)
      parts[0].operands.push_back(compared("!=", sides[0].operands[i], sides[1].operands[i]));
  } else if (rule.is("or")) {
    Formula tuple = Formula::call("tuple", {});
    Formula among = Formula::call("among", {});
    for (const Formula& side : sides) {
      const Formula& one = side.is("and") && side.operands.size() == 1 ? side.operands[0] : side;
      if (one.is("!=") && are_two_rows(one.operands[0], one.operands[1]))
        tuple.operands.push_back(one.operands[0]);
      if (among.operands.empty() && one.is("=")) among.operands.push_back(one.operands[0]);
      if (one.is("=") && one.operands[0] == among.operands[0] && names_in(one.operands[1]).empty())
        among.operands.push_back(one.operands[1]);
    }
    if (tuple.operands.size() == sides.size()) parts = {Formula::call("distinct", {tuple})};
    if (among.operands.size() == sides.size() + 1) parts = {among};
  }
  return parts.empty() ? std::nullopt : std::optional(parts);
}

}  // namespace

std::vector<Formula> simplified(const Formula& rule) {
  const std::optional<Formulas> parts = one_step(rule);
  if (!parts) return {rule};
  Formulas all;
  for (const Formula& part : *parts) std::ranges::copy(simplified(part), std::back_inserter(all));
  return all;
}

std::optional<std::vector<std::string>> members_of(const Formula& among) {
  std::vector<std::string> members;
  for (size_t i = 1; i < among.operands.size(); ++i) {
    const Formula& item = among.operands[i];
    if (const auto number = constant_of(item); number && item.kind == Formula::kCall) {
      members.push_back(std::to_string(static_cast<int64_t>(std::clamp(*number, -9e18L, 9e18L))));
    } else if (item.is("range")) {
      const std::string ends =
          item.operands[0].text + (item.operands.size() > 1 ? "-" + item.operands[1].text : "");
      if (ends.size() % 3 != 0) return std::nullopt;
      for (size_t at = 0; at < ends.size(); at += 3) {
        for (int c = static_cast<unsigned char>(ends[at]); c > ' ' && c <= ends[at + 2]; ++c)
          members.emplace_back(1, static_cast<char>(c));
      }
    } else if (item.operands.empty()) {
      members.push_back(item.text);
    } else {
      return std::nullopt;
    }
  }
  return members;
}

}  // namespace grader::infer
