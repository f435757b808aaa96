// Small expressions that are built from the names in scope.

#include <fmt/format.h>

#include <set>

#include "grader/base/text.h"
#include "grader/source/edits/splicer.h"

namespace grader::source::editing {
namespace {

constexpr size_t kMostNames = 9;

// Whether it could stand where `e` does, as a whole number.
bool is_whole(const Code& code, const Variable& variable, const Expression& e) {
  const Type type = variable.type;
  if (code.language.dynamic) return type.is(Type::kLong) || type.is(Type::kUnknown);
  return type.is(Type::kInt) || (type.is(Type::kLong) && (!code.language.strict || e.type == type));
}

bool is_list(const Code& code, const Variable& variable) {
  if (code.language.dynamic) return variable.type.is(Type::kObject);
  return variable.type.rank == 1 && Type{variable.type.sort}.number();
}

// An item of what may be a tuple or a row.
void take_item(const Code& code, const Expression& e, Offers& offers) {
  if (!code.language.dynamic || !code.is_value(e) || !e.type.is(Type::kUnknown) ||
      (e.form != Expression::kIndex && (e.form != Expression::kAtom || !code.variable_at(e.first))))
    return;
  const bool compared =
      e.form == Expression::kIndex && code.is_binary(code.parent(e), kComparisons);
  for (const char* pattern : {"@[0]", "@[1]"})
    offers.wrap(e, pattern, {kVariable, compared ? weight::kItemCompared : weight::kItem});
}

// In the place of a number or a name.
void replace_atom(const Code& code, const Expression& e, Offers& offers) {
  const Expression& outer = code.parent(e);
  const bool bounds = code.callee(outer) == "range" || code.is(e.first - 1, ":") ||
                      code.is(e.last, ":") ||
                      code.statement_at(e.first).kind == Statement::Kind::kLoop;
  double extra = bounds ? weight::kIfInRange : 0;
  const auto offer = [&](const std::string& text, Binding binding, double cost) {
    offers.rewrite(e, text, binding, {kVariable, cost + extra});
  };
  const std::vector<const Variable*> near = code.nearby(e.first, kMostNames);
  const auto counter = std::ranges::find_if(near, [&](const Variable* variable) {
    return code.statement_at(variable->token).kind == Statement::Kind::kLoop &&
           is_whole(code, *variable, e);
  });
  const bool is_term = code.is_binary(outer, "+ -");
  for (const Variable* variable : near) {
    const std::string name(variable->name);
    extra += weight::kPerNearerPart;
    if (const std::string length = length_expression(code, *variable); !length.empty()) {
      offer(length, kPrefix, weight::kLength);
      if (!is_term) offer(code.joined(length, "-", "1"), kSum, weight::kLastIndex);
    }
    if (is_list(code, *variable) && !bounds && outer.form != Expression::kIndex) {
      if (code.is(e.first - 1, "=")) offer(name + "[0]", kTight, weight::kFirstElement);
      if (counter != near.end())
        offer(fmt::format("{}[{}]", name, (*counter)->name), kTight, weight::kElement);
    }
    if (!is_whole(code, *variable, e) || name == code.text(e) || is_term) continue;
    offer(code.joined(name, "-", "1"), kSum, weight::kNameShifted);
    offer(code.joined(name, "+", "1"), kSum, weight::kNameShifted);
    if (constant_value(code, e) > 2 && !code.is_binary(outer, "* / // %"))
      offers.extend(e, code.language.whole_division, name, {kVariable, weight::kOverName + extra});
  }
}

// What is left of a whole, and a floor under a difference.
void complement(const Code& code, const Expression& e, Offers& offers) {
  if (code.parent(e).form == Expression::kBinary && !code.is_printed(e)) return;
  double cost = code.is_printed(e) ? weight::kComplementPrinted : weight::kComplement;
  for (const Variable* variable : code.nearby(e.first, kMostNames)) {
    if (!is_whole(code, *variable, e) || variable->name == code.text(e)) continue;
    cost += weight::kPerNearerPart;
    offers.rewrite(e, code.joined(variable->name, "-", code.bound(e, kProduct)), kSum,
                   {kVariable, cost});
  }
  if (code.language.min_max == Language::kOfOneType && e.type.number() && code.is_binary(e, "-"))
    offers.wrap(e, "max<long long>(0, @)", {kCall, weight::kAtLeastZero});
}

// Such as `size[y] += size[x]` for `size[x] += size[y]`.
void exchange_names(const Code& code, const Statement& statement, Offers& offers) {
  constexpr size_t kMostDifferent = 5;
  std::map<const Variable*, std::vector<size_t>> uses;
  for (size_t at = statement.first; at < statement.header_end; ++at) {
    const Variable* variable = code.is(at - 1, ".") ? nullptr : code.variable_at(at);
    if (variable != nullptr && !variable->function) uses[variable].push_back(at);
  }
  if (uses.size() > kMostDifferent) return;
  for (auto one = uses.begin(); one != uses.end(); ++one) {
    for (auto other = std::next(one); other != uses.end(); ++other) {
      if (one->first->type != other->first->type) continue;
      Parts parts;
      for (const size_t at : one->second) parts.push_back(offers.over(at, other->first->name));
      for (const size_t at : other->second) parts.push_back(offers.over(at, one->first->name));
      offers.add(std::move(parts), statement.first, {kVariable, weight::kSwapNames});
    }
  }
}

// A statement in a loop that should not run in every round.
void guard_statement(const Code& code, size_t index, Offers& offers) {
  constexpr size_t kMostGuarding = 4;
  const Statement& statement = code.statements[index];
  const Splicer splicer(code);
  if (code.around(index, Statement::Kind::kLoop) == kNone || code.reads(statement) ||
      code.introduces(statement.first) || !statement.children.empty() || splicer.jumps(index) ||
      code.is(statement.last, "else"))
    return;
  const auto offer = [&](const std::string& test, double cost) {
    offers.add(
        splicer.substitution(index, index, splicer.guarded(test, {splicer.lifted(index, index)})),
        statement.first, {kCondition, cost, true});
  };
  std::vector<std::string_view> numbers;
  double cost = weight::kGuardStatement;
  for (const Variable* variable : code.nearby(statement.last - 1, kMostNames)) {
    const bool is_number =
        variable->type.number() || (code.language.dynamic && variable->type.is(Type::kUnknown));
    if (!is_number || variable->name == code.word(statement.first) ||
        numbers.size() == kMostGuarding)
      continue;
    cost += weight::kPerNearerPart;
    offer(fmt::format("{} > 0", variable->name), cost);
    if (numbers.size() == 1)
      offer(fmt::format("{} != {}", variable->name, numbers[0]), cost + weight::kIfGuardsPair);
    numbers.push_back(variable->name);
  }
}

// A round of a loop that would reach beyond a collection.
void skip_beyond_ends(const Code& code, const Expression& e, Offers& offers) {
  const size_t index = code.outline.owner(e.first);
  if (e.operands.size() != 2 || code.around(index, Statement::Kind::kLoop) == kNone) return;
  const Expression& place = code.operand(e, 1);
  if (code.plain_c() || code.is_literal(place) || !code.is_quantity(place)) return;
  const char* length = code.python() ? "len({})" : code.java() ? "{}.length" : "(int){}.size()";
  const std::string test =
      fmt::format("{0} < 0 {1} {0} >= {2}", code.text(place), code.language.either,
                  fmt::format(fmt::runtime(length), code.text(code.operand(e, 0))));
  const Splicer splicer(code);
  offers.add(splicer.insertion({code.outline.first_clause(index), false},
                               splicer.guarded(test, {code.python() ? "continue" : "continue;"})),
             e.first, {kCondition, weight::kSkipBeyondEnds, true});
}

// A table of accepted words that lacks one, which is mostly part of another or in the input.
void extend_table(const Code& code, const Expression& e, Offers& offers) {
  constexpr size_t kLongestEntry = 8;
  constexpr size_t kMostEntries = 24;
  if (!code.is(e.first - 1, "in") || e.operands.size() < 2) return;
  Literal entry = literal_at(code, code.operand(e, e.operands.size() - 1).first);
  if (entry.stretches.size() != 1) return;
  std::set<std::string> present;
  for (size_t i = 0; i < e.operands.size(); ++i) {
    for (const std::string& word : literal_at(code, code.operand(e, i).first).stretches)
      present.insert(word);
  }
  std::vector<std::string> words = offers.hints.input_words;
  for (const std::string& word : present) {
    for (size_t i = 0; i < word.size() && word.size() > 1 && word.size() <= kLongestEntry; ++i)
      words.push_back(word.substr(0, i) + word.substr(i + 1));
  }
  double cost = weight::kOtherEntry;
  const size_t most = present.size() + kMostEntries;
  for (const std::string& word : words) {
    if (word.size() > kLongestEntry || present.size() == most || !present.insert(word).second)
      continue;
    entry.stretches[0] = entry.escaped(word);
    offers.replace(entry.token, fmt::format("{}, {}", code.word(entry.token), entry.spelling()),
                   {kInsertion, cost += weight::kPerOtherEntry});
  }
}

}  // namespace

void offer_expressions(const Code& code, Offers& offers) {
  for (const Expression& e : code.editable()) {
    take_item(code, e, offers);
    if (e.form == Expression::kIndex && offers.hints.crashed) skip_beyond_ends(code, e, offers);
    if (e.form == Expression::kList || e.form == Expression::kGroup) extend_table(code, e, offers);
    if (!code.is_quantity(e) || e.type.is(Type::kReal) || e.type.is(Type::kChar)) continue;
    if (e.form == Expression::kAtom) replace_atom(code, e, offers);
    if (!code.is_literal(e) && e.form != Expression::kGroup) complement(code, e, offers);
  }
  for (size_t index = 0; index < code.statements.size(); ++index) {
    const Statement& statement = code.statements[index];
    if (!statement.executable || !code.live(statement.first) || code.reads(statement)) continue;
    if (statement.kind == Statement::Kind::kSimple) guard_statement(code, index, offers);
    if (statement.kind == Statement::Kind::kSimple || statement.kind == Statement::Kind::kBranch)
      exchange_names(code, statement, offers);
  }
}

}  // namespace grader::source::editing
