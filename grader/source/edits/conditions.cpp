// A condition forced, negated, or with a clause fewer or more.

#include <fmt/format.h>

#include "grader/base/text.h"
#include "grader/source/edits/offers.h"

namespace grader::source::editing {
namespace {

void negate(const Code& code, const Expression& e, Offers& offers) {
  // Their operators have opposites.
  if (code.is_binary(e, "< <= > >= == != in not") || code.is(e.pivot, "! not")) return;
  const Binding binding = code.python() ? kNot : kPrefix;
  offers.rewrite(
      e, fmt::format("{}{}", code.language.negation, code.bound(e, binding)), binding,
      {kCondition, e.form == Expression::kBinary ? weight::kNegateBinary : weight::kNegate});
}

void drop_clauses(const Code& code, const Expression& e, Offers& offers) {
  for (size_t side = 0; side < 2; ++side) {
    const Expression& kept = code.operand(e, side);
    offers.keep_only(e, kept, {kCondition, weight::kDropClause, true});
    negate(code, kept, offers);
  }
}

std::vector<const Expression*> comparisons_in(const Code& code, const Expression& e) {
  if (code.is_binary(e, kComparisons)) return {&e};
  std::vector<const Expression*> found;
  for (size_t side = 0; side < 2 && code.is_binary(e, "&& || and or"); ++side) {
    for (const Expression* inner :
         comparisons_in(code, code.without_brackets(code.operand(e, side))))
      found.push_back(inner);
  }
  return found;
}

// Bounds and flags only: a test for one value would fit one input.
void add_clauses(const Code& code, const Expression& e, Offers& offers) {
  const auto add = [&](std::string_view clause, double cost) {
    offers.rewrite(e, fmt::format("{} {} {}", clause, code.language.both, code.bound(e, kAnd)),
                   kAnd, {kCondition, cost, true});
  };
  // The lower bound that an upper one lacks.
  for (const Expression* clause : comparisons_in(code, e)) {
    const Expression& subject =
        code.operand(*clause, code.is_literal(code.operand(*clause, 0)) ? 1 : 0);
    if (!code.is_quantity(subject) || subject.type.is(Type::kBool)) continue;
    for (const auto& [within, beyond] : {std::pair{">", "<="}, {">=", "<"}}) {
      add(fmt::format("{} {} 0", code.text(subject), within), weight::kAndLowerBound);
      offers.rewrite(e,
                     fmt::format("{} {} 0 {} {}", code.text(subject), beyond, code.language.either,
                                 code.text(e)),
                     kOr, {kCondition, weight::kOrLowerBound, true});
    }
  }
  std::vector<std::string_view> numbers;
  double cost = weight::kAndVariable;
  for (const Variable* variable : code.nearby(e.last - 1, 7)) {
    const std::string_view name = variable->name;
    cost += weight::kPerNearerClause;
    if (variable->type.is(Type::kBool) || (code.language.dynamic && variable->type.collection()))
      add(name, cost);
    if (variable->type.is(Type::kBool))
      add(fmt::format("{}{}", code.language.negation, name), cost);
    if (!variable->type.number() && !(code.language.dynamic && variable->type.is(Type::kUnknown)))
      continue;
    add(fmt::format("{} > 0", name), cost);
    add(fmt::format("{} >= 0", name), cost + weight::kIfZeroAllowed);
    add(fmt::format("{} > 1", name), cost + weight::kIfOneExcluded);
    for (const std::string_view other : numbers) {
      for (const char* sign : {"!=", "<", ">", "<=", ">="})
        add(fmt::format("{} {} {}", other, sign, name),
            cost + (*sign == '!' ? weight::kIfUnequalPair : weight::kIfOrderedPair));
    }
    if (numbers.size() < 3) numbers.push_back(name);
  }
}

void change_condition(const Code& code, const Expression& e, Offers& offers) {
  const bool loops = code.is(code.statement_at(e.first).first, "while for") &&
                     !code.is(e.first - 1, "if") && !code.is(e.last, "?");
  if (code.is_literal(e)) return;
  if (!loops || !code.language.strict)
    offers.rewrite(e, code.language.yes, kTight,
                   {kCondition, loops ? weight::kLoopForever : weight::kForceTrue, true});
  if (!loops) {
    offers.rewrite(e, code.language.no, kTight, {kCondition, weight::kForceFalse, true});
    negate(code, code.without_brackets(e), offers);
  }
  if (!loops || !code.is(code.statement_at(e.first).first, "for"))
    add_clauses(code, code.without_brackets(e), offers);
}

void change_keyword(const Code& code, size_t index, Offers& offers) {
  const Statement& statement = code.statements[index];
  const size_t first = statement.first;
  const bool alone = code.outline.last_clause(index) == index;
  const std::vector<size_t>& siblings = code.outline.siblings(index);
  const auto place = std::ranges::lower_bound(siblings, index);
  if (code.is(first, "if")) {
    const size_t previous = place == siblings.begin() ? kNone : code.statements[place[-1]].first;
    if (code.is(previous, "if elif") || (code.is(previous, "else") && code.is(previous + 1, "if")))
      offers.replace(first, code.language.else_if, {kCondition, weight::kIfToElseIf});
    if (alone) offers.replace(first, "while", {kCondition, weight::kIfToWhile});
  } else if (code.is(first, "while") && statement.last > statement.header_end) {
    offers.replace(first, "if", {kCondition, weight::kWhileToIf});
  } else if (code.is(first, "elif") || (code.is(first, "else") && code.is(first + 1, "if"))) {
    offers.replace(first, first + split_tokens(code.language.else_if).size(), "if",
                   {kCondition, weight::kElseIfToIf});
    if (alone)
      offers.replace(first, statement.header_end, code.language.otherwise,
                     {kCondition, weight::kElseIfToElse, true});
  }
  // As in `for (...);` before a block.
  if (!code.language.indented && code.is(first, "if for while") &&
      code.is(statement.header_end, ";") && statement.last == statement.header_end + 1)
    offers.replace(statement.header_end, "", {kDeletion, weight::kDropEmptyBody});
}

}  // namespace

void offer_conditions(const Code& code, Offers& offers) {
  for (const Expression& e : code.editable()) {
    if (code.is_binary(e, "&& || and or")) drop_clauses(code, e, offers);
    if (code.is_condition(e)) change_condition(code, e, offers);
  }
  for (size_t index = 0; index < code.statements.size(); ++index)
    change_keyword(code, index, offers);
}

}  // namespace grader::source::editing
