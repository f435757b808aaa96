// Another operator, other operands or other brackets.

#include <fmt/format.h>

#include "grader/source/edits/offers.h"

namespace grader::source::editing {
namespace {

void change_binary_sign(const Code& code, const Expression& e, Offers& offers) {
  const Expression& left = code.operand(e, 0);
  const Expression& right = code.operand(e, 1);
  const auto unordered = [&](Type type) {
    return type.is(Type::kBool) || (type.collection() && !code.language.dynamic);
  };
  const bool ordered = !unordered(left.type) && !unordered(right.type);
  if (!e.type.collection() || (code.language.dynamic && code.is(e.pivot, "& | ^"))) {
    // The bound of a counting loop is seldom anything but off by one.
    const bool counts = code.is(code.statement_at(e.first).first, "for") && code.is_condition(e);
    const Price price{kOperator, counts ? weight::kIfLoopBound : 0};
    offers.swap(e.pivot, offers.weights.operators, price, [&](std::string_view sign) {
      if (counts) return sign[0] == code.word(e.pivot)[0] || code.is(e.pivot, "== != && ||");
      return ordered || !one_of(sign, "< <= > >= + %");
    });
  }
  if (code.python() && code.is(e.pivot, "in"))
    offers.replace(e.pivot, "not in", {kOperator, weight::kOtherMembership});
  if (code.is(e.pivot, "not"))
    offers.replace(e.pivot, e.pivot + 2, "in", {kOperator, weight::kOtherMembership});
  if (code.java() && code.is(e.pivot, "== !=") && !code.is(right.first, "null") &&
      !code.is_literal(left) &&
      (left.type.is(Type::kText) || right.type.is(Type::kText) ||
       (code.callee(left) == "get" && code.callee(right) == "get"))) {
    offers.rewrite(e,
                   fmt::format("{}{}.equals({})", code.is(e.pivot, "!=") ? "!" : "",
                               code.bound(left, kTight), code.text(right)),
                   kPrefix, {kOperator, weight::kCallEquals});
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
                   e.binding, {kOperator, weight::kReverseOperands});
  }
  if (!e.type.is(Type::kBool)) {
    const bool by_one = code.is(e.pivot, "+ -") && code.text(right) == "1";
    if (!code.is_literal(left) || !code.is_printed(e)) {
      offers.keep_only(
          e, left,
          by_one ? Price{kOffByOne, weight::kDropOne} : Price{kDeletion, weight::kDropRight});
    }
    if (!code.is_literal(right) &&
        (!code.language.strict || !e.type.collection() || code.is_printed(e)))
      offers.keep_only(e, right, {kDeletion, weight::kDropLeft});
  }
  // Brackets that were forgotten, as in `a + b % m` and `a or b and c`.
  const auto alike = [&](const Expression& inner) {
    return inner.form == Expression::kBinary &&
           (!code.language.strict || inner.type.is(Type::kBool) == e.type.is(Type::kBool)) &&
           (inner.binding <= kAnd) == (e.binding <= kAnd) &&
           !(code.python() && e.binding == kPythonComparison);
  };
  const auto bracket = [&](size_t first, size_t last, double cost) {
    offers.replace(first, last, fmt::format("({})", code.text(first, last)), {kOperator, cost});
  };
  if (alike(right))
    bracket(e.first, code.operand(right, 0).last,
            code.is(right.pivot, "% && and") ? weight::kBracketTrap : weight::kBracketLeft);
  if (alike(left) && !(code.is(left.pivot, "+ * && and || or") && left.binding == e.binding))
    bracket(code.operand(left, 1).first, e.last, weight::kBracketRight);
  if (code.is(e.pivot, "*") && code.is_binary(left, "/ //")) {
    offers.rewrite(e,
                   code.joined(code.joined(code.text(code.operand(left, 0)), "*", code.text(right)),
                               code.word(left.pivot), code.text(code.operand(left, 1))),
                   kProduct, {kOperator, weight::kDivideLast});
  }
}

void change_unary(const Code& code, const Expression& e, Offers& offers) {
  const Expression& inner = code.operand(e, 0);
  if (code.is(e.pivot, "++ --")) offers.swap(e.pivot, offers.weights.operators, {kOperator, 0});
  if (code.is(e.pivot, "- ~ ! not") || e.form == Expression::kCast)
    offers.keep_only(e, inner, {kOperator, weight::kDropPrefix});
}

void change_assignment(const Code& code, const Expression& target, Offers& offers) {
  const size_t sign = target.last;
  const Statement& statement = code.statement_at(sign);
  const bool first_value = code.introduces(target.first);
  const bool chained = code.find("=", sign + 1, statement.header_end) < statement.header_end;
  if (first_value || (code.language.dynamic && (statement.first != target.first || chained)))
    return;
  if (!code.language.dynamic && code.is(statement.first, "if while") && code.is(sign, "="))
    offers.replace(sign, "==", {kOperator, weight::kCompareInTest});
  if (target.type.is(Type::kBool)) {
    if (code.is(sign, "=")) offers.replace(sign, "|=", {kOperator, weight::kAccumulateFlag});
    if (code.is(sign, "=")) offers.replace(sign, "&=", {kOperator, weight::kAccumulateFlag});
    return;
  }
  offers.swap(sign, offers.weights.operators, {kOperator, 0}, [&](std::string_view other) {
    if (target.type.is(Type::kReal) && one_of(other, "|= ^=")) return false;
    return !target.type.collection() ||
           (one_of(other, "= +=") && (code.language.dynamic || target.type.is(Type::kText)));
  });
}

}  // namespace

void offer_operators(const Code& code, Offers& offers) {
  for (const Expression& e : code.editable()) {
    if (e.form == Expression::kBinary) {
      change_binary_sign(code, e, offers);
      rearrange(code, e, offers);
      if (code.is(e.pivot, "==") && e.parent == kNone && code.starts_statement(e.first) &&
          !code.is(e.last, "? if"))
        offers.replace(e.pivot, "=", {kOperator, weight::kAssignInStatement});
    } else if (e.form == Expression::kUnary || e.form == Expression::kCast) {
      change_unary(code, e, offers);
    } else if (e.form == Expression::kGroup && e.operands.size() == 1 &&
               code.parent(e).form == Expression::kBinary &&
               code.operand(e, 0).binding <= code.parent(e).binding &&
               code.operand(e, 0).last + 1 == e.last) {
      offers.replace(e.first, e.last, code.text(code.operand(e, 0)),
                     {kOperator, weight::kDropBrackets});
    }
    if (code.is(e.last, kAssignments) && code.parent(e).last != e.last)
      change_assignment(code, e, offers);
  }
}

}  // namespace grader::source::editing
