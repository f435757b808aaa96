#include "grader/input/expression.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.h"
#include "grader/input/evaluation.h"

namespace grader::input {
namespace {

constexpr size_t kMostTerms = 300;

class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, const Names& names)
      : whole_(text), rest_(text), names_(names) {}

  Term amount() { return finished(single(sum()), "+ - * / or ^"); }

  Term condition() {
    Term term = finished(single(alternatives()), "a comparison, 'and' or 'or'");
    if (!term.is_condition()) fail("expected a condition, such as 'a < b'");
    return term;
  }

 private:
  using Kind = Term::Kind;
  using enum Term::Kind;

  [[noreturn]] void fail(const std::string& cause) const {
    throw UsageError(fmt::format("in '{}': {}", clip(trim(whole_), 60), cause));
  }

  Term finished(Term term, std::string_view wanted) {
    if (take(",")) fail("write numbers without commas, as 100000 or 10^5");
    if (take("=")) fail("write == to compare");
    if (!rest_.empty()) fail(fmt::format("expected {} before '{}'", wanted, clip(rest_, 20)));
    return term;
  }

  bool take(std::string_view symbol) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  std::string next_word() {
    rest_ = trim(rest_);
    return {rest_.begin(), std::find_if_not(rest_.begin(), rest_.end(), is_name_character)};
  }

  bool take_word(std::string_view word) { return next_word() == word && take(word); }

  void expect(std::string_view symbol) {
    if (take(symbol)) return;
    fail(fmt::format("'{}' is missing; between {{ and }}, quote a value that has a comma", symbol));
  }

  void count_term() {
    if (++terms_ > kMostTerms) fail("the expression is too long");
  }

  void count_terms_of(const Term& term) {
    count_term();
    for (const Term& operand : term.operands) count_terms_of(operand);
  }

  static Term constant(int64_t number) { return {.number = number}; }

  Term single(Term term) const {
    if (term.kind == kList)
      fail("expected a single value, not a list; use an index, len, sum, min, max or count");
    return term;
  }

  Term apply(Kind kind, std::vector<Term> operands) const {
    for (Term& operand : operands) operand = single(std::move(operand));
    return {kind, std::move(operands)};
  }

  Term joined(Kind kind, std::vector<Term> operands) const {
    return operands.size() == 1 ? operands[0] : apply(kind, std::move(operands));
  }

  Term alternatives() {
    std::vector<Term> parts{conjunction()};
    while (take_word("or")) parts.push_back(conjunction());
    return joined(kAny, std::move(parts));
  }

  Term conjunction() {
    std::vector<Term> parts{negation()};
    while (take_word("and")) parts.push_back(negation());
    return joined(kAll, std::move(parts));
  }

  Term negation() {
    if (names_.contains("not") || !take_word("not")) return comparisons();
    count_term();
    return apply(kNot, {negation()});
  }

  Term comparisons() {
    std::vector<Term> links;
    for (Term left = sum();;) {
      static constexpr std::array<std::string_view, 6> kSigns{"==", "!=", "<=", ">=", "<", ">"};
      const auto* sign = std::ranges::find_if(kSigns, [&](auto text) { return take(text); });
      if (sign == kSigns.end()) return links.empty() ? left : joined(kAll, std::move(links));
      // A middle term is copied, so nested chains would double in size at each level.
      if (!links.empty()) count_terms_of(left);
      Term right = sum();
      links.push_back(compare(left, *sign, right));
      left = std::move(right);
    }
  }

  Term compare(Term left, std::string_view sign, Term right) const {
    if (is_row(left) && is_row(right) && (left.kind == kList || right.kind == kList)) {
      left = {kOrder, {left, right}};
      right = constant(0);
    }
    if (sign == ">" || sign == "<=") std::swap(left, right);
    const Term test = apply(sign == "==" || sign == "!=" ? kEqual : kLess, {left, right});
    return sign.size() == 1 || sign == "==" ? test : apply(kNot, {test});
  }

  bool is_row(const Term& term) const {
    return term.kind == kText || (term.kind == kList && named_.at(*term.slot)->columns().empty());
  }

  Term sum() {
    Term term = product();
    for (bool plus = false; (plus = take("+")) || take("-");)
      term = apply(plus ? kAdd : kSubtract, {term, product()});
    return term;
  }

  Term product() {
    for (Term term = power();;) {
      const Kind kind = take("*") ? kMultiply : take("/") ? kDivide : take("%") ? kRemainder : kAdd;
      if (kind == kAdd) return term;
      term = apply(kind, {term, power()});
    }
  }

  Term power() {
    count_term();
    if (take("-")) return apply(kSubtract, {constant(0), power()});
    const Term base = atom();
    return take("^") ? apply(kPower, {base, power()}) : base;
  }

  Term atom() {
    if (take("(")) {
      Term inner = alternatives();
      expect(")");
      return inner;
    }
    for (const char* quote : {"\"", "'"}) {
      if (take(quote)) return text(quote);
    }
    const std::string word = next_word();
    rest_.remove_prefix(word.size());
    if (word.empty()) fail("expected a number or a name");
    if (std::isdigit(static_cast<unsigned char>(word[0])) != 0) return number(word);
    if (!take("(")) return name(word);
    Term result = call(word);
    expect(")");
    return result;
  }

  Term text(std::string_view quote) {
    const std::string word(rest_.substr(0, rest_.find(quote)));
    rest_.remove_prefix(word.size());
    expect(quote);
    Term term{.kind = kText, .number = word_code(word)};
    for (const char c : word) term.letters.push_back(word_code({&c, 1}));
    const auto spells = [&](const auto& entry) { return entry.second->can_spell(word); };
    if (std::ranges::none_of(names_, spells))
      fail(fmt::format("no earlier value can be '{}'", clip(word, 30)));
    return term;
  }

  // 100000, 100_000 or 1e5.
  Term number(std::string word) const {
    std::erase(word, '_');
    const size_t mark = word.find_first_of("eE");
    const auto digits = parse_integer(word.substr(0, mark));
    const auto exponent = mark == std::string::npos ? 0 : parse_integer(word.substr(mark + 1));
    if (!digits || !exponent) {
      fail(fmt::format("'{}' is not a 64-bit whole number; a product needs a *", clip(word, 30)));
    }
    if (*exponent == 0) return constant(*digits);
    return apply(kMultiply,
                 {constant(*digits), apply(kPower, {constant(10), constant(*exponent)})});
  }

  Term name(const std::string& word) {
    for (auto loop = loops_.rbegin(); loop != loops_.rend(); ++loop) {
      if (loop->first == word) return loop->second;
    }
    const auto found = names_.find(word);
    if (found == names_.end()) {
      std::vector<std::string> known;
      for (const auto& entry : names_) known.push_back(entry.first);
      fail(fmt::format("no value named '{}' comes before this{}", clip(word, 30),
                       suggestion(word, known)));
    }
    Field& field = *(named_[found->second->slot] = found->second);
    if (!field.has_values()) fail(fmt::format("'{}' has no value of its own", word));
    ++field.uses;
    if (field.is_whole_number()) return {.kind = kName, .slot = field.slot};
    if (field.is_single()) return {.kind = kItem, .operands = {constant(1)}, .slot = field.slot};
    Term list{.kind = kList, .slot = field.slot, .column = column_of(field)};
    const size_t most_indices = field.takes_whole_lines() && field.columns().empty() ? 2 : 1;
    while (list.operands.size() < most_indices && take("[")) {
      list.kind = kItem;
      list.operands.push_back(single(sum()));
      expect("]");
    }
    if (list.kind == kItem && list.operands.size() < most_indices)
      fail(fmt::format("a cell of a grid is {}[row][column]", word));
    return list;
  }

  size_t column_of(const Field& field) {
    std::vector<std::string> columns = field.columns();
    if (columns.empty() || (measuring_ && !trim(rest_).starts_with('.'))) return 0;
    const std::string word = take(".") ? next_word() : "";
    const auto found = std::ranges::find(columns, word);
    if (take(word) && !word.empty() && found != columns.end()) return found - columns.begin();
    std::erase(columns, "");
    fail(fmt::format("expected a dot after '{}', and one of its single values: {}", field.name,
                     join(columns, ", ")));
  }

  Term call(const std::string& word) {
    static const std::map<std::string, Kind> functions = {
        {"abs", kAbs}, {"all", kAll},           {"any", kAny},     {"count", kCount},
        {"gcd", kGcd}, {"distinct", kDistinct}, {"len", kLength},  {"max", kMax},
        {"min", kMin}, {"popcount", kPopcount}, {"prime", kPrime}, {"sum", kSum}};
    const auto found = functions.find(word);
    if (found == functions.end()) {
      std::vector<std::string> known;
      known.reserve(std::size(functions));
      for (const auto& entry : functions) known.push_back(entry.first);
      fail(fmt::format("there is no function '{}'{}", clip(word, 30), suggestion(word, known)));
    }
    const Kind kind = found->second;
    if (kind == kAbs || kind == kPopcount || kind == kPrime) return apply(kind, {sum()});
    if (kind == kLength) {
      measuring_ = true;
      const Term list = sum();
      measuring_ = false;
      return length_of(list);
    }
    if (const size_t at = own_for(); at != std::string::npos) return {kind, {comprehension(at)}};
    std::vector<Term> operands{alternatives()};
    if (operands[0].kind == kList) {
      Term loop = loop_over(operands[0]);
      if (kind != kCount) return {kind, {loop}};
      expect(",");
      // The value to count may hold loops of its own, which must not share this one's variable.
      loops_.emplace_back();
      loop.operands[0] = apply(kEqual, {loop.operands[0], sum()});
      loops_.pop_back();
      return {kind, {loop}};
    }
    expect(",");
    do {
      operands.push_back(alternatives());
    } while (take(","));
    return apply(kind, std::move(operands));
  }

  Term length_of(const Term& list) const {
    if (list.kind != kList) fail("expected an array, a string or another list");
    return {.kind = kLength, .slot = list.slot};
  }

  // Its body is the variable itself.
  Term loop_between(Term first, Term last) const {
    if (loops_.size() == kMostNestedLoops) fail("the loops are nested too deeply");
    const Term variable{.kind = kVariable, .number = std::ssize(loops_)};
    return {kLoop, {variable, single(std::move(first)), single(std::move(last))}, variable.number};
  }

  // Its body is the item.
  Term loop_over(Term list) const {
    Term loop = loop_between(constant(1), length_of(list));
    list.kind = kItem;
    list.operands = {loop.operands[0]};
    loop.operands[0] = list;
    return loop;
  }

  // Where the `for` of the call that has just opened stands, if it has one.
  size_t own_for() const {
    return find_outside_brackets(rest_.substr(0, find_outside_brackets(rest_, ")")), " for ");
  }

  // The body comes first in the text, but needs the variable that follows it.
  Term comprehension(size_t for_at) {
    const std::string_view body = rest_.substr(0, for_at);
    rest_.remove_prefix(for_at);
    expect("for");
    const std::string variable = next_word();
    if (variable.empty() || !take(variable) || !take_word("in"))
      fail("expected 'for x in a' or 'for i in 1..n'");
    const Term first = sum();
    Term loop = take("..") ? loop_between(first, sum()) : loop_over(first);
    const std::string_view after = std::exchange(rest_, body);
    loops_.emplace_back(variable, loop.operands[0]);
    loop.operands[0] = finished(single(alternatives()), "'for'");
    loops_.pop_back();
    rest_ = after;
    return loop;
  }

  std::string_view whole_;
  std::string_view rest_;
  const Names& names_;
  std::map<size_t, Field*> named_;
  // Each open loop's variable, and what it stands for.
  std::vector<std::pair<std::string, Term>> loops_;
  // Within len(), where a repeat or a graph needs no column.
  bool measuring_ = false;
  size_t terms_ = 0;
};

void collect_slots(const Term& term, std::vector<size_t>& slots) {
  if (term.slot) slots.push_back(*term.slot);
  for (const Term& operand : term.operands) collect_slots(operand, slots);
}

}  // namespace

Expression Expression::parse(std::string_view text, const Names& names) {
  Expression expression(ExpressionParser(text, names).amount());
  if (!expression.slots().empty()) return expression;
  const Scope nothing(0);
  const Wide value = Evaluation{nothing}.value(expression.root());
  if (value < INT64_MIN || value > INT64_MAX) {
    throw UsageError(fmt::format("'{}' does not fit in 64 bits; write {{big: 1..10^100}}",
                                 clip(trim(text), 60)));
  }
  return Expression(static_cast<int64_t>(value));
}

Expression Expression::parse_condition(std::string_view text, const Names& names) {
  return Expression(ExpressionParser(text, names).condition());
}

int64_t Expression::evaluate(const Scope& scope) const {
  if (root_->kind == Term::Kind::kNumber) return root_->number;
  const Wide value = Evaluation{scope}.value(*root_);
  return static_cast<int64_t>(std::clamp<Wide>(value, INT64_MIN, INT64_MAX));
}

std::vector<size_t> Expression::slots() const {
  std::vector<size_t> named;
  collect_slots(*root_, named);
  return named;
}

std::optional<size_t> Expression::sole_slot() const {
  return root_->kind == Term::Kind::kName ? root_->slot : std::nullopt;
}

std::optional<int64_t> Expression::constant() const {
  return root_->kind == Term::Kind::kNumber ? std::optional(root_->number) : std::nullopt;
}

int64_t word_code(std::string_view word) {
  if (word.size() == 1) return word[0] >= '0' && word[0] <= '9' ? word[0] - '0' : word[0];
  const auto number = parse_integer(word);
  if (number && std::to_string(*number) == word) return *number;
  uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char c : word) hash = (hash ^ c) * 0x100000001b3;
  return static_cast<int64_t>(hash >> 1);
}

size_t find_outside_brackets(std::string_view text, std::string_view wanted) {
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (depth == 0 && text.substr(i).starts_with(wanted)) return i;
    const char c = text[i];
    if (c == '(' || c == '[') ++depth;
    if (c == ')' || c == ']') --depth;
    if (c == '"' || c == '\'') i = std::min(text.find(c, i + 1), text.size());
  }
  return std::string_view::npos;
}

}  // namespace grader::input
