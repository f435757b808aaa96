// A term that is missing: plus or minus one, a remainder, a factor or a variable.

#include <fmt/format.h>

#include "grader/base/text.h"
#include "grader/source/edits/offers.h"

namespace grader::source::editing {
namespace {

// What it costs to change this quantity by one, or kNever where another edit says the same better.
double cost_of_shift(const Code& code, const Expression& e) {
  const Expression& outer = code.parent(e);
  if (code.is_binary(e, "+ -") && code.is_literal(code.operand(e, 1))) return kNever;
  if ((code.is_binary(outer, "+ -") && !outer.type.collection()) || e.form == Expression::kGroup)
    return kNever;
  if (code.is_binary(outer, kComparisons)) {
    if (outer.first == e.first) return kNever;
    return code.is(outer.pivot, "== !=") ? weight::kShiftInEquality : weight::kShiftInOrder;
  }
  if (code.callee(outer) == "range") return weight::kShiftInRange;
  if (code.is_printed(e)) return weight::kShiftPrinted;
  if (code.is(e.first - 1, ":") || code.is(e.last, ":")) return weight::kShiftInSlice;
  if (outer.form == Expression::kBinary) return weight::kShiftOperand;
  return outer.form == Expression::kIndex ? weight::kShiftIndex : weight::kShift;
}

void add_terms(const Code& code, const Expression& e, Offers& offers) {
  const double cost = cost_of_shift(code, e) + (e.type.is(Type::kChar) ? weight::kIfCharacter : 0);
  if (cost != kNever) {
    offers.extend(e, "+", "1", {kOffByOne, cost});
    offers.extend(e, "-", "1", {kOffByOne, cost + weight::kIfMinusOne});
    offers.extend(e, "+", "2", {kOffByOne, cost + weight::kIfPlusTwo});
    offers.extend(e, "-", "2", {kOffByOne, cost + weight::kIfMinusTwo});
  }
  const Expression& outer = code.parent(e);
  if (e.form == Expression::kGroup) return;
  const double base = outer.form == Expression::kIndex ? weight::kIfIndex
                      : code.callee(outer) == "range"  ? weight::kIfRange
                                                       : 0;
  if (!code.is_binary(outer, "*")) {
    offers.extend(e, "*", "2", {kOperator, base + weight::kTimesTwo});
    offers.extend(e, code.language.whole_division, "2", {kOperator, base + weight::kOverTwo});
  }
  if (outer.form == Expression::kBinary && !code.is_binary(outer, kComparisons)) return;
  if (!code.is(e.first, "-"))
    offers.rewrite(e, "-" + code.bound(e, kPrefix), kPrefix, {kOperator, base + weight::kOpposite});
  double extra = base + weight::kTerm;
  for (const Variable* variable : code.nearby(e.first, 7)) {
    const Type type = variable->type;
    if (code.language.dynamic ? type.collection() || type.is(Type::kBool)
                              : !type.number() || (code.language.strict && type.sort > e.type.sort))
      continue;
    extra += weight::kPerNearerTerm;
    if (variable->name == code.text(e)) continue;
    offers.extend(e, "+", variable->name, {kVariable, extra});
    offers.extend(e, "-", variable->name, {kVariable, extra});
    offers.extend(e, "*", variable->name, {kVariable, extra + weight::kIfFactor});
    if (!e.type.is(Type::kReal) && !type.is(Type::kReal))
      offers.extend(e, "%", variable->name, {kRemainder, extra + weight::kIfModulus});
    if (code.language.min_max == Language::kNoMinMax ||
        (code.language.min_max == Language::kOfOneType && type != e.type))
      continue;
    offers.choose_between(e, code.text(e), variable->name, extra + weight::kIfExtremum);
  }
}

void round_up(const Code& code, const Expression& e, Offers& offers) {
  const Expression& divisor = code.operand(e, 1);
  if (e.type.is(Type::kReal) || code.text(divisor) == "2") return;
  const std::string top = code.joined(
      code.joined(code.text(code.without_brackets(code.operand(e, 0))), "+", code.text(divisor)),
      "-", "1");
  offers.rewrite(e, code.joined(fmt::format("({})", top), code.word(e.pivot), code.text(divisor)),
                 kProduct, {kOffByOne, weight::kRoundUp});
}

// The names of the source's moduli, or else its numbers, or else those that the symptoms suggest.
std::vector<std::string> moduli_of(const Code& code, const Hints& hints) {
  std::vector<std::string> found;
  const auto add = [&](std::string_view modulus) {
    if (found.size() < 2 && !contains(found, modulus)) found.emplace_back(modulus);
  };
  for (const Expression& e : code.editable()) {
    const double value = constant_value(code, e).value_or(0);
    if (value != 998'244'353 && value != 1'000'000'007) continue;
    if (code.is(e.first - 1, "=") && code.is_name(e.first - 2)) add(code.word(e.first - 2));
    if (code.is(e.first - 2, "define")) add(code.word(e.first - 1));
    if (code.is(e.first - 1, "% %=")) add(code.text(e));
  }
  for (const Variable& variable : code.declarations().variables) {
    if (!variable.function && one_of(lower_case(variable.name), "mod modulo modulus"))
      add(variable.name);
  }
  if (found.empty()) {
    for (const int64_t modulus : hints.moduli) add(std::to_string(modulus));
  }
  return found;
}

void take_remainder(const Code& code, const Expression& e, const std::string& modulus,
                    Offers& offers) {
  const Expression& outer = code.parent(e);
  const Statement& statement = code.statement_at(e.first);
  const bool named = !code.mentions_of(modulus).empty();
  if ((named && code.lookup(modulus, e.first) == nullptr) || code.text(e) == modulus) return;
  if (e.type.is(Type::kReal) && !code.language.dynamic) return;
  const auto reduced = [&](std::string_view text) { return code.joined(text, "%", modulus); };
  if (code.is_binary(e, "%")) {
    // A negative remainder.
    if (code.language.signed_remainder && code.mentions("-", e.first, e.last))
      offers.rewrite(e, reduced(fmt::format("({})", code.joined(code.text(e), "+", modulus))),
                     kProduct, {kRemainder, weight::kReduceNegative});
    return;
  }
  if (code.is_binary(outer, "%")) return;
  const bool ends = e.parent == kNone && e.last + code.language.terminator.size() == statement.last;
  if (ends && code.is(e.first - 1, "+= -= *=") && statement.kind == Statement::Kind::kSimple) {
    const std::string_view target = code.text(statement.first, e.first - 1);
    const std::string_view sign = code.word(e.first - 1).substr(0, 1);
    std::string total = code.joined(target, sign, code.bound(e, sign == "+" ? kSum : kProduct));
    if (sign == "-" && code.language.signed_remainder) total = code.joined(total, "+", modulus);
    offers.replace(e.first - 1, e.last, "= " + reduced(fmt::format("({})", total)),
                   {kRemainder, weight::kReduceTotal});
  }
  double cost = kNever;
  if (code.is_binary(e, "*")) cost = offers.weights.reduce_product;
  if (ends && code.is(e.first - 1, "= return"))
    cost = e.form == Expression::kBinary ? weight::kReduceResult : weight::kReducePlainResult;
  if (outer.form == Expression::kCall || outer.form == Expression::kList ||
      outer.type.is(Type::kText))
    cost = std::min(cost, weight::kReduceArgument);
  if (code.is_printed(e)) cost = weight::kReducePrinted;
  if (cost == kNever) return;
  offers.extend(e, "%", modulus, {kRemainder, cost});
  if (code.language.signed_remainder && (code.is_printed(e) || code.is_binary(e, "-"))) {
    const std::string lifted = code.joined(reduced(code.bound(e, kProduct)), "+", modulus);
    offers.rewrite(e, reduced(fmt::format("({})", lifted)), kProduct,
                   {kRemainder, cost + weight::kIfMadePositive});
  }
}

// An answer that may still be the infinity that it started as.
void report_unreached(const Code& code, const Expression& e, Offers& offers) {
  for (const char* name : {"INF", "inf"}) {
    if (code.lookup(name, e.first) == nullptr || code.text(e) == name) continue;
    offers.rewrite(e,
                   fmt::format(fmt::runtime(code.language.conditional),
                               fmt::format("{} < {}", code.text(e), name), code.text(e), -1),
                   kLoose, {kCondition, weight::kReportUnreached});
  }
}

}  // namespace

void offer_arithmetic(const Code& code, Offers& offers) {
  const std::vector<std::string> moduli = moduli_of(code, offers.hints);
  for (const Expression& e : code.editable()) {
    if (!code.is_quantity(e) || code.is_literal(e) || constant_value(code, e)) continue;
    // Java does not narrow a sum to a character.
    if (code.language.strict && e.type.is(Type::kChar) && e.parent == kNone) continue;
    add_terms(code, e, offers);
    if (code.is_printed(e)) report_unreached(code, e, offers);
    if (code.is_binary(e, "/ //")) round_up(code, e, offers);
    for (const std::string& modulus : moduli) take_remainder(code, e, modulus, offers);
  }
}

}  // namespace grader::source::editing
