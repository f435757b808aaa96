// A term that is missing: plus or minus one, a remainder, a factor or a variable.

#include <fmt/format.h>

#include "grader/base/text.h"
#include "grader/source/edits/numbers.h"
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
    return code.is(outer.pivot, "== !=") ? 11 : 11.5;
  }
  if (code.callee(outer) == "range") return 8;
  if (code.is_printed(e)) return 9;
  if (code.is(e.first - 1, ":") || code.is(e.last, ":")) return 9.5;
  if (outer.form == Expression::kBinary) return 12.5;
  return outer.form == Expression::kIndex ? 11.8 : 10.8;
}

void add_terms(const Code& code, const Expression& e, Offers& offers) {
  const double cost = cost_of_shift(code, e) + (e.type.is(Type::kChar) ? 3 : 0);
  const std::string sum = code.bound(e, kSum);
  if (cost != kNever) {
    offers.rewrite(e, code.joined(sum, "+", "1"), kSum, {Kind::kOffByOne, cost});
    offers.rewrite(e, code.joined(sum, "-", "1"), kSum, {Kind::kOffByOne, cost + 0.5});
    offers.rewrite(e, code.joined(sum, "+", "2"), kSum, {Kind::kOffByOne, cost + 4});
    offers.rewrite(e, code.joined(sum, "-", "2"), kSum, {Kind::kOffByOne, cost + 5});
  }
  const Expression& outer = code.parent(e);
  if (e.form == Expression::kGroup) return;
  const double base = outer.form == Expression::kIndex ? 1.5
                      : code.callee(outer) == "range"  ? -1
                                                       : 0;
  const std::string product = code.bound(e, kProduct);
  if (!code.is_binary(outer, "*")) {
    offers.rewrite(e, code.joined(product, "*", "2"), kProduct, {Kind::kOperator, base + 14.5});
    offers.rewrite(e, code.joined(product, code.python() ? "//" : "/", "2"), kProduct,
                   {Kind::kOperator, base + 15.5});
  }
  if (outer.form == Expression::kBinary && !code.is_binary(outer, kComparisons)) return;
  if (!code.is(e.first, "-"))
    offers.rewrite(e, "-" + code.bound(e, kPrefix), kPrefix, {Kind::kOperator, base + 14.5});
  double extra = base + 16;
  for (const Variable* variable : code.nearby(e.first, 7)) {
    const Type type = variable->type;
    if (code.python() ? type.collection() || type.is(Type::kBool)
                      : !type.number() || (code.java() && type.sort > e.type.sort))
      continue;
    extra += 0.2;
    if (variable->name == code.text(e)) continue;
    offers.rewrite(e, code.joined(sum, "+", variable->name), kSum, {Kind::kVariable, extra});
    offers.rewrite(e, code.joined(sum, "-", variable->name), kSum, {Kind::kVariable, extra});
    offers.rewrite(e, code.joined(product, "*", variable->name), kProduct,
                   {Kind::kVariable, extra + 1.5});
    if (!e.type.is(Type::kReal) && !type.is(Type::kReal))
      offers.rewrite(e, code.joined(product, "%", variable->name), kProduct,
                     {Kind::kRemainder, extra + 2});
    // The two arguments of std::min must have one type.
    if (code.plain_c() || (!code.python() && !code.java() && type != e.type)) continue;
    for (const char* function : {"min", "max"}) {
      offers.rewrite(e,
                     fmt::format("{}{}({}, {})", code.language.library, function, code.text(e),
                                 variable->name),
                     kTight, {Kind::kCall, extra + 1});
    }
  }
}

void round_up(const Code& code, const Expression& e, Offers& offers) {
  const Expression& divisor = code.operand(e, 1);
  if (e.type.is(Type::kReal) || code.text(divisor) == "2") return;
  const std::string top = code.joined(
      code.joined(code.text(code.without_brackets(code.operand(e, 0))), "+", code.text(divisor)),
      "-", "1");
  offers.rewrite(e, code.joined(fmt::format("({})", top), code.word(e.pivot), code.text(divisor)),
                 kProduct, {Kind::kOffByOne, 11});
}

// The names of the source's moduli, or else its numbers, or else those that the symptoms suggest.
std::vector<std::string> moduli_of(const Code& code, const Hints& hints) {
  std::vector<std::string> found;
  const auto add = [&](std::string_view modulus) {
    if (found.size() < 2 && !contains(found, modulus)) found.emplace_back(modulus);
  };
  for (const Expression* e : code.editable()) {
    const double value = constant_value(code, *e).value_or(0);
    if (value != 998'244'353 && value != 1'000'000'007) continue;
    if (code.is(e->first - 1, "=") && code.is_name(e->first - 2)) add(code.word(e->first - 2));
    if (code.is(e->first - 2, "define")) add(code.word(e->first - 1));
    if (code.is(e->first - 1, "% %=")) add(code.text(*e));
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
  if (e.type.is(Type::kReal) && !code.python()) return;
  const auto reduced = [&](std::string_view text) { return code.joined(text, "%", modulus); };
  if (code.is_binary(e, "%")) {
    // A negative remainder.
    if (!code.python() && code.mentions("-", e.first, e.last))
      offers.rewrite(e, reduced(fmt::format("({})", code.joined(code.text(e), "+", modulus))),
                     kProduct, {Kind::kRemainder, 9.5});
    return;
  }
  if (code.is_binary(outer, "%")) return;
  const bool ends = e.parent == kNone && e.last + code.language.terminator.size() == statement.last;
  if (ends && code.is(e.first - 1, "+= -= *=") && statement.kind == Statement::Kind::kSimple) {
    const std::string_view target = code.text(statement.first, e.first - 1);
    const std::string_view sign = code.word(e.first - 1).substr(0, 1);
    std::string total = code.joined(target, sign, code.bound(e, sign == "+" ? kSum : kProduct));
    if (sign == "-" && !code.python()) total = code.joined(total, "+", modulus);
    offers.replace(e.first - 1, e.last, "= " + reduced(fmt::format("({})", total)),
                   {Kind::kRemainder, 8.5});
  }
  double cost = kNever;
  if (code.is_binary(e, "*")) cost = code.python() ? 13 : 10;
  if (ends && code.is(e.first - 1, "= return")) cost = e.form == Expression::kBinary ? 9.5 : 11.5;
  if (outer.form == Expression::kCall || outer.form == Expression::kList ||
      outer.type.is(Type::kText))
    cost = std::min(cost, 12.5);
  if (code.is_printed(e)) cost = 6.5;
  if (cost == kNever) return;
  offers.rewrite(e, reduced(code.bound(e, kProduct)), kProduct, {Kind::kRemainder, cost});
  if (!code.python() && (code.is_printed(e) || code.is_binary(e, "-"))) {
    const std::string lifted = code.joined(reduced(code.bound(e, kProduct)), "+", modulus);
    offers.rewrite(e, reduced(fmt::format("({})", lifted)), kProduct, {Kind::kRemainder, cost + 1});
  }
}

// An answer that may still be the infinity that it started as.
void report_unreached(const Code& code, const Expression& e, Offers& offers) {
  for (const char* name : {"INF", "inf"}) {
    if (code.lookup(name, e.first) == nullptr || code.text(e) == name) continue;
    offers.rewrite(e,
                   code.python() ? fmt::format("{0} if {0} < {1} else -1", code.text(e), name)
                                 : fmt::format("{0} < {1} ? {0} : -1", code.text(e), name),
                   kLoose, {Kind::kCondition, 9.5});
  }
}

}  // namespace

void offer_arithmetic(const Code& code, const Hints& hints, Offers& offers) {
  const std::vector<std::string> moduli = moduli_of(code, hints);
  for (const Expression* e : code.editable()) {
    if (!code.is_quantity(*e) || code.is_literal(*e) || constant_value(code, *e)) continue;
    // Java does not narrow a sum to a character.
    if (code.java() && e->type.is(Type::kChar) && e->parent == kNone) continue;
    add_terms(code, *e, offers);
    if (code.is_printed(*e)) report_unreached(code, *e, offers);
    if (code.is_binary(*e, "/ //")) round_up(code, *e, offers);
    for (const std::string& modulus : moduli) take_remainder(code, *e, modulus, offers);
  }
}

}  // namespace grader::source::editing
