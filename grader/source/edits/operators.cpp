// Another operator, other operands or other brackets.

#include <fmt/format.h>

#include "grader/base/text.h"
#include "grader/source/edits/offers.h"

namespace grader::source::editing {
namespace {

template <typename Fits>
void swap_sign(const Code& code, size_t at, Offers& offers, double extra, Fits fits) {
  for (const Language::Swap& swap : code.language.operators) {
    if (!code.is(at, swap.from)) continue;
    for (const std::string_view sign : split_tokens(swap.to)) {
      if (fits(sign)) offers.replace(at, std::string(sign), {Kind::kOperator, swap.cost + extra});
    }
  }
}

void change_binary_sign(const Code& code, const Expression& e, Offers& offers) {
  const Expression& left = code.operand(e, 0);
  const Expression& right = code.operand(e, 1);
  const auto unordered = [&](Type type) {
    return type.is(Type::kBool) || (type.collection() && !code.python());
  };
  const bool ordered = !unordered(left.type) && !unordered(right.type);
  if (!e.type.collection() || (code.python() && code.is(e.pivot, "& | ^"))) {
    // The bound of a counting loop is seldom anything but off by one.
    const bool counts = code.is(code.statement_at(e.first).first, "for") && code.is_condition(e);
    swap_sign(code, e.pivot, offers, counts ? 2 : 0, [&](std::string_view sign) {
      if (counts) return sign[0] == code.word(e.pivot)[0] || code.is(e.pivot, "== != && ||");
      return ordered || !one_of(sign, "< <= > >= + %");
    });
  }
  if (code.python() && code.is(e.pivot, "in"))
    offers.replace(e.pivot, "not in", {Kind::kOperator, 11});
  if (code.is(e.pivot, "not")) offers.replace(e.pivot, e.pivot + 2, "in", {Kind::kOperator, 11});
  if (code.java() && code.is(e.pivot, "== !=") && !code.is(right.first, "null") &&
      !code.is_literal(left) &&
      (left.type.is(Type::kText) || right.type.is(Type::kText) ||
       (code.callee(left) == "get" && code.callee(right) == "get"))) {
    offers.rewrite(e,
                   fmt::format("{}{}.equals({})", code.is(e.pivot, "!=") ? "!" : "",
                               code.bound(left, kTight), code.text(right)),
                   kPrefix, {Kind::kOperator, 5});
  }
}

void rearrange(const Code& code, const Expression& e, Offers& offers) {
  const Expression& left = code.operand(e, 0);
  const Expression& right = code.operand(e, 1);
  const std::string_view sign = code.word(e.pivot);
  if (e.type.collection() && !code.is(e.pivot, "+")) return;
  if (code.is(e.pivot, "- / // % **") || e.type.collection()) {
    offers.rewrite(e,
                   code.joined(code.bound(right, e.binding), sign, code.bound(left, e.binding + 1)),
                   e.binding, {Kind::kOperator, 12.5});
  }
  if (!e.type.is(Type::kBool)) {
    const bool by_one = code.is(e.pivot, "+ -") && code.text(right) == "1";
    if (!code.is_literal(left) || !code.is_printed(e)) {
      offers.rewrite(e, std::string(code.text(left)), left.binding,
                     by_one ? Price{Kind::kOffByOne, 8.5} : Price{Kind::kDeletion, 11});
    }
    if (!code.is_literal(right) && (!code.java() || !e.type.collection() || code.is_printed(e)))
      offers.rewrite(e, std::string(code.text(right)), right.binding, {Kind::kDeletion, 12});
  }
  // Brackets that were forgotten, as in `a + b % m` and `a or b and c`.
  const auto alike = [&](const Expression& inner) {
    return inner.form == Expression::kBinary &&
           (!code.java() || inner.type.is(Type::kBool) == e.type.is(Type::kBool)) &&
           (inner.binding <= kAnd) == (e.binding <= kAnd) &&
           !(code.python() && e.binding == kPythonComparison);
  };
  if (alike(right)) {
    const std::string grouped =
        fmt::format("({})", code.text(e.first, code.operand(right, 0).last));
    offers.replace(e.first, code.operand(right, 0).last, grouped,
                   {Kind::kOperator, code.is(right.pivot, "% && and") ? 9.5 : 11.5});
  }
  if (alike(left) && !(code.is(left.pivot, "+ * && and || or") && left.binding == e.binding)) {
    const size_t first = code.operand(left, 1).first;
    offers.replace(first, e.last, fmt::format("({})", code.text(first, e.last)),
                   {Kind::kOperator, 12});
  }
  if (code.is(e.pivot, "*") && code.is_binary(left, "/ //")) {
    offers.rewrite(e,
                   code.joined(code.joined(code.text(code.operand(left, 0)), "*", code.text(right)),
                               code.word(left.pivot), code.text(code.operand(left, 1))),
                   kProduct, {Kind::kOperator, 10});
  }
}

void change_unary(const Code& code, const Expression& e, Offers& offers) {
  const Expression& inner = code.operand(e, 0);
  swap_sign(code, e.pivot, offers, 0, [&](std::string_view) { return code.is(e.pivot, "++ --"); });
  if (code.is(e.pivot, "- ~ ! not") || e.form == Expression::kCast)
    offers.rewrite(e, std::string(code.text(inner)), inner.binding, {Kind::kOperator, 10.5});
}

void change_assignment(const Code& code, const Expression& target, Offers& offers) {
  const size_t sign = target.last;
  const Statement& statement = code.statement_at(sign);
  const Variable* variable = code.variable_at(target.first);
  const bool first_value = variable != nullptr && variable->token == target.first;
  const bool chained = code.find("=", sign + 1, statement.header_end) < statement.header_end;
  if (first_value || (code.python() && (statement.first != target.first || chained))) return;
  if (!code.python() && code.is(statement.first, "if while") && code.is(sign, "="))
    offers.replace(sign, "==", {Kind::kOperator, 6});
  if (target.type.is(Type::kBool)) {
    if (code.is(sign, "=")) offers.replace(sign, "|=", {Kind::kOperator, 12});
    if (code.is(sign, "=")) offers.replace(sign, "&=", {Kind::kOperator, 12});
    return;
  }
  swap_sign(code, sign, offers, 0, [&](std::string_view other) {
    if (target.type.is(Type::kReal) && one_of(other, "|= ^=")) return false;
    return !target.type.collection() ||
           (one_of(other, "= +=") && (code.python() || target.type.is(Type::kText)));
  });
}

}  // namespace

void offer_operators(const Code& code, Offers& offers) {
  for (const Expression* each : code.editable()) {
    const Expression& e = *each;
    if (e.form == Expression::kBinary) {
      change_binary_sign(code, e, offers);
      rearrange(code, e, offers);
      if (code.is(e.pivot, "==") && e.parent == kNone && code.starts_statement(e.first) &&
          !code.is(e.last, "? if"))
        offers.replace(e.pivot, "=", {Kind::kOperator, 3});
    } else if (e.form == Expression::kUnary || e.form == Expression::kCast) {
      change_unary(code, e, offers);
    } else if (e.form == Expression::kGroup && e.operands.size() == 1 &&
               code.parent(e).form == Expression::kBinary &&
               code.operand(e, 0).binding <= code.parent(e).binding &&
               code.operand(e, 0).last + 1 == e.last) {
      offers.replace(e.first, e.last, std::string(code.text(code.operand(e, 0))),
                     {Kind::kOperator, 12.5});
    }
    if (code.is(e.last, kAssignments) && code.parent(e).last != e.last)
      change_assignment(code, e, offers);
  }
}

}  // namespace grader::source::editing
