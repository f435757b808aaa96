// Another variable, member or function, and operands in another order.

#include <fmt/format.h>

#include <cmath>

#include "grader/base/text.h"
#include "grader/source/edits/offers.h"

namespace grader::source::editing {
namespace {

// What it costs extra to put a value of one type in the place of another.
double cost_of_mismatch(const Code& code, Type old, Type other) {
  if (old == other) return 0;
  if (code.language.dynamic) {
    if (old.is(Type::kUnknown) || other.is(Type::kUnknown))
      return old.collection() || other.collection() ? weight::kIfMaybeCollection
                                                    : weight::kIfMaybeAlike;
    return old.number() && other.number() ? weight::kIfMaybeAlike : weight::kIfOtherSort;
  }
  if (old.is(Type::kUnknown) || other.is(Type::kUnknown)) return weight::kIfUnknownType;
  if (!old.number() || !other.number()) return kNever;
  if (other.sort < old.sort)
    return other.is(Type::kChar) ? weight::kIfToCharacter : weight::kIfOtherWidth;
  return code.language.strict || other.is(Type::kReal) ? weight::kIfLossy : weight::kIfOtherWidth;
}

// Such as `l1` and `l2`, or `flag` and `Flag`.
bool look_alike(std::string_view one, std::string_view other) {
  if (lower_case(one) == lower_case(other)) return true;
  return one.size() > 1 && other.size() > 1 &&
         (one.substr(1) == other.substr(1) ||
          one.substr(0, one.size() - 1) == other.substr(0, other.size() - 1));
}

void change_variable(const Code& code, const Expression& e, Offers& offers) {
  const Variable* old = code.variable_at(e.first);
  const std::string_view name = code.word(e.first);
  const bool declared = code.declarations().declares[e.first];
  if (old == nullptr ? code.is(e.last, "( . ::") || code.language.strict ||
                           code.mentions_of(name).size() > 2 ||
                           code.is(e.first, "int str cin cout endl key end sep reverse EOF")
                     : old->function)
    return;
  const Statement& statement = code.statement_at(e.first);
  if (declared && (!code.language.dynamic || statement.kind != Statement::Kind::kSimple)) return;
  const bool unread = code.mentions_of(name).size() == 1;
  if (old != nullptr && old->token == e.first && !unread) return;
  const bool counts = !code.language.dynamic && old != nullptr && code.is(statement.first, "for") &&
                      &code.statement_at(old->token) == &statement;
  const double base =
      (code.is_printed(e) || code.callee(code.parent(e)) == "range" ? weight::kRenameTelling
                                                                    : weight::kRename) +
      (counts ? weight::kIfLoopCounter : 0) +
      (code.is(e.last, kAssignments) ? weight::kIfAssigned : 0);
  int place = 0;
  for (const Variable* other : code.nearby(e.first, 24)) {
    const double mismatch = cost_of_mismatch(code, e.type, other->type);
    const bool table = code.language.dynamic
                           ? other->type.is(Type::kObject)
                           : other->type.rank == 1 && other->type.sort == e.type.sort;
    if (table && code.is_quantity(e) && (code.language.dynamic || e.type.is(Type::kInt)))
      offers.replace(e.first, fmt::format("{}[{}]", other->name, name),
                     {kVariable, base + weight::kIfLookedUp});
    if (other == old || mismatch == kNever) continue;
    if (mismatch < weight::kLeastUnalike) ++place;
    // A variable that is set and never used is likely to be the one that was meant.
    const double idle =
        code.mentions_of(other->name).size() == 1 && code.statement_at(other->token).executable
            ? weight::kIfNeverUsed
            : 0;
    offers.replace(
        e.first, other->name,
        {kVariable, base + mismatch + weight::kPerDoublingOfRank * std::log2(1 + place) + idle +
                        (look_alike(name, other->name) ? weight::kIfLookAlike : 0)});
  }
  if (code.is_quantity(e) && !code.is_printed(e) && code.parent(e).form != Expression::kBinary) {
    offers.replace(e.first, "0", {kConstant, weight::kNameToZero});
    offers.replace(e.first, "1", {kConstant, weight::kNameToOne});
  }
}

// A variable in the place of a number or of a longer expression.
void name_quantity(const Code& code, const Expression& e, Offers& offers) {
  double cost = code.is_literal(e)
                    ? (code.is(e.first, "0 1") ? weight::kNameForBit : weight::kNameForNumber)
                    : weight::kNameForExpression;
  for (const Variable* other : code.nearby(e.first, 10)) {
    const double mismatch = cost_of_mismatch(code, e.type, other->type);
    if (code.language.dynamic && other->type.collection() && e.form != Expression::kBinary)
      offers.rewrite(e, fmt::format("len({})", other->name), kTight,
                     {kVariable, cost + weight::kIfLengthOf});
    if (mismatch > weight::kMostUnalikeNamed) continue;
    offers.rewrite(e, other->name, kTight, {kVariable, cost + mismatch});
    cost += weight::kPerNearerName;
  }
}

void exchange(const Code& code, const Expression& one, const Expression& other, double cost,
              Offers& offers) {
  if (cost_of_mismatch(code, one.type, other.type) > weight::kMostUnalikeSwapped) return;
  offers.replace(one.first, other.last,
                 fmt::format("{}{}{}", code.text(other),
                             code.outline.text().substr(
                                 code.tokens[one.last - 1].end(),
                                 code.tokens[other.first].begin - code.tokens[one.last - 1].end()),
                             code.text(one)),
                 {kVariable, cost});
}

void exchange_operands(const Code& code, const Expression& e, Offers& offers) {
  if (e.form == Expression::kIndex && e.operands.size() == 2) {
    const Expression& row = code.operand(e, 0);
    if (row.form == Expression::kIndex && row.operands.size() == 2)
      exchange(code, code.operand(row, 1), code.operand(e, 1), weight::kSwapIndices, offers);
  }
  if ((e.form != Expression::kCall && e.form != Expression::kList) ||
      one_of(code.callee(e), "min max gcd map swap") || code.declarations().declares[e.first])
    return;
  for (size_t i = e.form == Expression::kCall ? 2 : 1; i < e.operands.size(); ++i) {
    const Expression& left = code.operand(e, i - 1);
    if (code.is(left.last, ",") && code.operand(e, i).first == left.last + 1)
      exchange(code, left, code.operand(e, i),
               code.prints_at(e.first) ? weight::kSwapPrinted : weight::kSwapArguments, offers);
  }
}

// Targets that are unpacked in the wrong order, and the two results of a conditional expression.
void exchange_neighbours(const Code& code, Offers& offers) {
  std::map<size_t, const Expression*> widest;
  for (const Expression& e : code.editable()) widest[e.first] = &e;
  for (const auto& [first, e] : widest) {
    size_t next = kNone;
    if (code.python() && e->parent == kNone && code.is(e->last, ",")) next = e->last + 1;
    if (code.is(first - 1, "?") && code.is(e->last, ":")) next = e->last + 1;
    if (code.python() && code.is(e->last, "if") && !code.starts_statement(e->last)) {
      const auto test = widest.find(e->last + 1);
      if (test != widest.end() && code.is(test->second->last, "else"))
        next = test->second->last + 1;
    }
    if (const auto other = widest.find(next); other != widest.end())
      exchange(code, *e, *other->second,
               code.is(e->last, ",") ? weight::kSwapTargets : weight::kSwapResults, offers);
  }
}

// Members, and the source's own functions, that are used in the same way elsewhere.
void change_to_peers(const Code& code, Offers& offers) {
  constexpr size_t kMostPeers = 6;
  std::map<std::string, std::vector<size_t>> uses;
  for (const Expression& e : code.editable()) {
    if (e.form == Expression::kMember && !code.is(e.last, "(") &&
        !code.is(e.first, "System sys std") && !code.is(e.pivot, "length MAX_VALUE MIN_VALUE"))
      uses[fmt::format(".{}",
                       code.is(e.first, "self this") ? "self" : code.operand(e, 0).type.name)]
          .push_back(e.pivot);
    const Variable* function =
        e.form == Expression::kCall ? code.variable_at(e.pivot - 1) : nullptr;
    if (function != nullptr && function->function && function->token != e.pivot - 1)
      uses[fmt::format("{} {}", e.operands.size(),
                       code.text(function->type_first, function->type_last))]
          .push_back(e.pivot - 1);
  }
  for (const auto& [way, places] : uses) {
    std::vector<std::string> names;
    for (const size_t at : places) {
      if (names.size() < kMostPeers && !contains(names, code.word(at)))
        names.emplace_back(code.word(at));
    }
    for (const size_t at : places) {
      for (const std::string& name : names)
        offers.replace(at, name,
                       {code.is(at + 1, "(") ? kCall : kVariable,
                        weight::kPeerName + std::log2(names.size())});
    }
  }
}

}  // namespace

void offer_names(const Code& code, Offers& offers) {
  for (const Expression& e : code.editable()) {
    if (e.form == Expression::kAtom && code.is_name(e.first)) {
      if (e.last == e.first + 1) change_variable(code, e, offers);
    } else if (code.is_quantity(e) && e.form != Expression::kGroup) {
      name_quantity(code, e, offers);
    }
    exchange_operands(code, e, offers);
  }
  exchange_neighbours(code, offers);
  change_to_peers(code, offers);
}

}  // namespace grader::source::editing
