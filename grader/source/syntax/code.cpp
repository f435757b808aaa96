#include "grader/source/syntax/code.h"

#include <fmt/format.h>

namespace grader::source {

Code::Code(const Outline& source, bool called_from_outside)
    : Words(source),
      declarations_(python() ? read_bindings(*this) : read_declarations(*this)),
      live_(live_tokens(*this, called_from_outside)),
      expressions_(read_expressions(*this, declarations_)) {
  constexpr size_t kLongest = 80;
  for (const Variable& variable : declarations_.variables)
    by_name_[variable.name].push_back(&variable);
  for (size_t at = 0; at < tokens.size(); ++at) {
    if (is_name(at)) mentions_[word(at)].push_back(at);
  }
  int spacing = 0;
  for (Expression& e : expressions_) {
    if (!live(e.first)) continue;
    e.type = type_of(e);
    if (e.last - e.first <= kLongest) editable_.emplace_back(e);
    if (is_binary(e, "+ - * %"))
      spacing += tokens[e.pivot - 1].end() < tokens[e.pivot].begin ? 1 : -1;
  }
  spaced_ = spacing >= 0;
}

std::string Code::bound(const Expression& e, int binding) const {
  return e.binding < binding ? fmt::format("({})", text(e)) : std::string(text(e));
}

std::string Code::joined(std::string_view left, std::string_view sign,
                         std::string_view right) const {
  const bool apart = spaced_ || right.starts_with('-') || right.starts_with('+');
  return fmt::format("{0}{3}{1}{3}{2}", left, sign, right, apart ? " " : "");
}

const Variable* Code::lookup(std::string_view name, size_t at) const {
  const auto found = by_name_.find(name);
  if (found == by_name_.end()) return nullptr;
  const Variable* best = nullptr;
  for (const Variable* variable : found->second) {
    // A Python function sees the globals that are bound after it.
    const bool global = python() && variable->scope_last == kNone && best == nullptr &&
                        enclosing(outline.owner(at), Statement::Kind::kFunction) != kNone;
    if (global || variable->visible_at(at) || variable->token == at) best = variable;
  }
  return best;
}

std::vector<const Variable*> Code::nearby(size_t at, size_t most) const {
  constexpr size_t kFarthest = 600;
  std::vector<const Variable*> found;
  std::vector<std::string_view> seen;
  const auto consider = [&](size_t other) {
    if (!is_name(other) || !live(other) || std::ranges::count(seen, word(other)) > 0) return;
    seen.push_back(word(other));
    const Variable* variable = lookup(word(other), at);
    if (variable == nullptr || variable->function || is(other, "_ self args")) return;
    const Statement& home = statement_at(variable->token);
    const bool unset = variable->scope_first == variable->token && at < home.header_end &&
                       at >= home.first &&
                       (python() || home.kind != Statement::Kind::kLoop ||
                        at < find(";", variable->token, home.header_end));
    if (!unset) found.push_back(variable);
  };
  // What came before counts as nearer than what follows.
  for (size_t step = 1; step < kFarthest && found.size() < most; ++step) {
    consider(at - step);
    if (step % 2 == 0) consider(at + step / 2);
  }
  return found;
}

const std::vector<size_t>& Code::mentions_of(std::string_view name) const {
  static const std::vector<size_t> kNoMentions;
  const auto found = mentions_.find(name);
  return found == mentions_.end() ? kNoMentions : found->second;
}

const Expression& Code::parent(const Expression& e) const {
  static const Expression kNoParent{.pivot = kNone};
  return e.parent == kNone ? kNoParent : expressions_[e.parent];
}

const Expression& Code::without_brackets(const Expression& e) const {
  const bool wraps = e.form == Expression::kGroup && e.operands.size() == 1;
  return wraps ? without_brackets(operand(e, 0)) : e;
}

bool Code::is_base(const Expression& e) const {
  const Expression& outer = parent(e);
  return outer.first == e.first &&
         (outer.form == Expression::kCall || outer.form == Expression::kIndex ||
          outer.form == Expression::kMember);
}

bool Code::is_value(const Expression& e) const {
  const Statement& statement = statement_at(e.first);
  const Expression& outer = parent(e);
  if (is_base(e) || declarations_.declares[e.first] || is(e.last, kAssignments)) return false;
  if (outer.form == Expression::kUnary && is(outer.pivot, "++ -- & new")) return false;
  if (e.form == Expression::kUnary && is(e.pivot, "++ -- & * new")) return false;
  if (e.first == statement.first && e.parent == kNone) return false;
  if (is(statement.first, "cin del case") || is(e.first, "cout cerr endl std")) return false;
  if (statement.kind == Statement::Kind::kFunction || statement.kind == Statement::Kind::kType)
    return false;
  if (is(e.first - 1, "as") || (is(e.first - 1, "->") && python())) return false;
  return !python() || e.parent != kNone || !is(e.last, ",") ||
         find("=", e.last, statement.header_end) == statement.header_end;
}

bool Code::is_quantity(const Expression& e) const {
  if (!is_value(e)) return false;
  if (e.type.number()) return !is(e.first, Token::Kind::kCharacter) || !is_printed(e);
  if (!e.type.is(Type::kUnknown) || is_condition(e) || is(e.first - 1, "in")) return false;
  if (e.form == Expression::kAtom && variable_at(e.first) == nullptr) return false;
  const Expression& outer = parent(e);
  if (is_binary(outer, "&& || and or") || is(outer.pivot, "! not")) return false;
  if (one_of(callee(outer), "len sorted set list sum join enumerate map zip")) return false;
  return python() || is_printed(e) || outer.form == Expression::kIndex ||
         is_binary(outer, "- * / % < <= > >=") || is(e.first - 1, "+= -=") ||
         (is_binary(outer, "+") && outer.type.is(Type::kText));
}

bool Code::is_condition(const Expression& e) const {
  if (python())
    return is(e.first - 1, "if elif while") && !is_base(e) && parent(e).first != e.first;
  if (is(e.last, "?")) return parent(e).last != e.last;
  if (e.parent != kNone) return false;
  return (is(e.first - 2, "if while") && after(e.first - 1) == e.last + 1) ||
         (is(statement_at(e.first).first, "for") && is(e.first - 1, ";") && is(e.last, ";"));
}

bool Code::is_printed(const Expression& e) const {
  const Expression& outer = parent(e);
  if (outer.form == Expression::kGroup || (is_binary(outer, "+") && outer.type.is(Type::kText)))
    return is_printed(outer);
  if (is_binary(outer, "<<")) return is(outer.first, "cout std") && outer.first != e.first;
  return !is_base(e) && one_of(callee(outer), language.printers);
}

Type Code::type_of_atom(size_t at) const {
  const std::string_view atom = word(at);
  if (is(at, Token::Kind::kString)) return {Type::kText};
  if (is(at, Token::Kind::kCharacter)) return {Type::kChar};
  if (is(at, "true false True False")) return {Type::kBool};
  if (is(at, "null None this")) return {Type::kObject};
  if (is(at, Token::Kind::kNumber)) {
    if (!atom.starts_with("0x") && atom.find_first_of(".eE") != atom.npos) return {Type::kReal};
    return {python() || atom.find_first_of("lL") != atom.npos ? Type::kLong : Type::kInt};
  }
  const Variable* variable = variable_at(at);
  return variable == nullptr ? Type{} : variable->type;
}

Type Code::type_of_call(const Expression& e) const {
  const std::string_view name = callee(e);
  const Variable* function = variable_at(e.pivot - 1);
  if (function != nullptr && function->function) return function->type;
  if (one_of(name, "min max abs") && e.operands.size() > 1) {
    const Type type = operand(e, e.operands.size() - 1).type;
    return type.number() ? type : Type{};
  }
  if (one_of(name, "size length strlen indexOf nextInt parseInt")) return {Type::kInt};
  if (one_of(name, "len int sum ord count nextLong parseLong round")) return {Type::kLong};
  if (one_of(name, "pow sqrt float nextDouble log log2 log10 hypot")) return {Type::kReal};
  if (one_of(name, "floor ceil")) return {python() ? Type::kLong : Type::kReal};
  if (one_of(name, "charAt getchar")) return {Type::kChar};
  if (one_of(name, "equals contains containsKey isEmpty empty startsWith endsWith any all"))
    return {Type::kBool};
  if (one_of(name, "str input join next nextLine readLine substring substr toString format chr"))
    return {Type::kText};
  if (one_of(name, "range list set sorted map zip split reversed enumerate tuple deque dict items"))
    return {Type::kObject};
  return {};
}

Type Code::type_of_binary(const Expression& e) const {
  if (is(e.pivot, kComparisons) || e.binding <= kPythonComparison) return {Type::kBool};
  const Type left = operand(e, 0).type;
  const Type right = operand(e, 1).type;
  if (is(e.first, "cout cin cerr std") && e.binding == kShift) return {Type::kObject};
  if (left.collection() || (left.is(Type::kBool) && java())) return left;
  if (right.collection()) return right;
  if (python() && is(e.pivot, "/")) return {Type::kReal};
  if (!left.number() && !right.number() && is(e.pivot, "+ & | ^")) return {};
  const auto width = [](Type type) { return type.number() ? type.sort : Type::kInt; };
  return {std::max({width(left), width(right), python() ? Type::kLong : Type::kInt})};
}

Type Code::type_of(const Expression& e) const {
  if (e.form == Expression::kAtom) return type_of_atom(e.first);
  if (e.form == Expression::kList) return {Type::kObject};
  if (e.operands.empty()) return {};
  Type inner = operand(e, 0).type;
  switch (e.form) {
    case Expression::kCall:
      return type_of_call(e);
    case Expression::kBinary:
      return type_of_binary(e);
    case Expression::kCast:
      return type_spelled(*this, declarations_, e.first + 1, after(e.first) - 1);
    case Expression::kMember:
      return is(e.pivot, "length") ? Type{Type::kInt} : Type{};
    case Expression::kUnary:
      if (is(e.pivot, "* & new")) return {Type::kObject};
      return is(e.pivot, "! not") ? Type{Type::kBool} : inner;
    case Expression::kIndex:
      if (python()) return find(":", e.pivot + 1, e.last) < e.last ? Type{Type::kObject} : Type{};
      if (inner.rank == 0) return inner.is(Type::kText) ? Type{Type::kChar} : Type{};
      --inner.rank;
      return inner;
    default:
      return e.operands.size() == 1 ? inner : Type{};
  }
}

std::string length_expression(const Code& code, const Variable& variable) {
  const Type type = variable.type;
  const auto is_declared = [&](std::string_view names) {
    return code.mentions(names, variable.type_first, variable.type_last);
  };
  if (code.python()) return type.collection() ? fmt::format("len({})", variable.name) : "";
  if (code.java()) {
    if (type.rank > 0 && !is_declared("<")) return fmt::format("{}.length", variable.name);
    if (is_declared("<")) return fmt::format("{}.size()", variable.name);
    return is_declared("String StringBuilder") ? fmt::format("{}.length()", variable.name) : "";
  }
  if (code.plain_c() || code.is(variable.token + 1, "[")) return "";
  const bool has_size = type.rank > 0 || type.is(Type::kText) || is_declared("set map deque queue");
  return has_size ? fmt::format("(int){}.size()", variable.name) : "";
}

}  // namespace grader::source
