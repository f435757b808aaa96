// Wider types, with the formats and the reading calls that go with them.

#include <fmt/format.h>

#include <set>

#include "grader/source/edits/offers.h"

namespace grader::source::editing {
namespace {

// Declarations are known by the first token of their type, which `int a, b;` shares.
using Chosen = std::set<size_t>;

struct Widening {
  std::string_view type;
  std::string_view read_format;
  std::string_view print_format;
  std::string_view java_name;  // As in nextLong and Long.parseLong.
};

bool is_chosen(const Code& code, const Chosen& chosen, size_t at) {
  const Variable* variable = code.is_name(at) ? code.variable_at(at) : nullptr;
  return variable != nullptr && chosen.contains(variable->type_first);
}

void update_format(const Code& code, const Expression& call, const Chosen& chosen,
                   const Widening& to, Parts& parts) {
  Literal format = literal_at(code, call.pivot + 1);
  bool changed = false;
  for (size_t i = 0; i < format.fields.size() && i + 2 < call.operands.size(); ++i) {
    const Expression& argument = code.operand(call, i + 2);
    bool affected = false;
    for (size_t at = argument.first; at < argument.last;
         at = code.is(at, "[") ? code.after(at) : at + 1)
      affected |= is_chosen(code, chosen, at);
    std::string& field = format.fields[i];
    const bool reads = code.callee(call) == "scanf";
    if (!affected || !(field.ends_with('d') || field.ends_with('i') || (reads && field == "%f")))
      continue;
    field.replace(field.find_first_not_of("%0123456789.-+"), field.npos,
                  reads ? to.read_format : to.print_format);
    changed = true;
  }
  const Token& token = code.tokens[call.pivot + 1];
  if (changed) parts.push_back({token.begin, token.end(), format.spelling()});
}

// What is assigned to a chosen variable is read or made in the new type.
void update_value(const Code& code, const Expression& target, const Widening& to, Offers& offers,
                  Parts& parts) {
  const size_t end = code.find(", ; )", target.last, code.statement_at(target.first).header_end);
  for (size_t at = target.last; at < end; at = code.is(at, "[") ? code.after(at) : at + 1) {
    if (code.is(at, "nextInt"))
      parts.push_back(offers.over(at, fmt::format("next{}", to.java_name)));
    if (code.is(at, "ni") && code.lookup("nl", at) != nullptr)
      parts.push_back(offers.over(at, "nl"));
    if (code.is(at, "parseInt") && code.is(at - 2, "Integer"))
      parts.push_back(offers.over(at - 2, at + 1, fmt::format("{0}.parse{0}", to.java_name)));
    if (code.is(at, "int") &&
        (code.is(at - 1, "new") || (code.is(at - 1, "( <") && code.is(at + 1, ") >"))))
      parts.push_back(offers.over(at, to.type));
  }
}

void widen(const Code& code, const Chosen& chosen, const Widening& to, double cost,
           Offers& offers) {
  if (chosen.empty()) return;
  Parts parts;
  for (size_t at : chosen) {
    while (!code.is(at, "int float")) ++at;
    parts.push_back(offers.over(at, to.type));
  }
  for (const Expression& e : code.editable()) {
    if (!code.java() && one_of(code.callee(e), "scanf printf"))
      update_format(code, e, chosen, to, parts);
    if (code.is(e.last, "= += -= *=") && e.parent == kNone && is_chosen(code, chosen, e.first))
      update_value(code, e, to, offers, parts);
  }
  offers.add(std::move(parts), *chosen.begin(), {kWiderType, cost});
}

// The declarations of the ints that Java needs as such: indices, and what is assigned to them.
Chosen needed_as_int(const Code& code) {
  Chosen needed;
  const auto need = [&](size_t first, size_t last) {
    for (size_t at = first; at < last; ++at) {
      if (const Variable* variable = code.is_name(at) ? code.variable_at(at) : nullptr)
        needed.insert(variable->type_first);
    }
  };
  for (int round = 0; round < 3; ++round) {
    for (const Expression& e : code.editable()) {
      if (e.form == Expression::kIndex || one_of(code.callee(e), "charAt substring get set repeat"))
        need(e.pivot, e.last);
      if (code.is(e.last, "=") && e.type.is(Type::kInt) && is_chosen(code, needed, e.first))
        need(e.last, code.find(", ;", e.last, code.statement_at(e.first).header_end));
    }
  }
  return needed;
}

void widen_declarations(const Code& code, Offers& offers) {
  constexpr size_t kMostSingles = 60;
  const Widening to_long{code.language.wide_type, "lld", "lld", "Long"};
  const Widening to_double{"double", "lf", "f", "Double"};
  const Chosen fixed = code.language.strict ? needed_as_int(code) : Chosen{};
  Chosen ints;
  Chosen floats;
  Chosen locals;
  for (const Variable& variable : code.declarations().variables) {
    const size_t first = variable.type_first;
    if (!code.live(variable.token) || !code.mentions("int float", first, variable.type_last) ||
        code.mentions("long short", first, variable.type_last) ||
        one_of(variable.name, "main argc"))
      continue;
    if (variable.type.sort == Type::kReal) floats.insert(first);
    if (variable.type.sort != Type::kInt || fixed.contains(first) || !ints.insert(first).second)
      continue;
    const Statement& statement = code.statement_at(first);
    if (statement.executable) locals.insert(first);
    if (ints.size() > kMostSingles) continue;
    const double cost = statement.kind == Statement::Kind::kLoop ? weight::kWidenCounter
                        : statement.executable                   ? weight::kWidenLocal
                                                                 : weight::kWidenOther;
    widen(code, {first}, to_long, cost + offers.weights.if_one_widened, offers);
    if (statement.kind == Statement::Kind::kDeclaration && statement.executable)
      widen(code, {first}, to_double, offers.weights.int_to_double, offers);
  }
  widen(code, locals, to_long, weight::kWidenLocals, offers);
  widen(code, ints, to_long, weight::kWidenAll, offers);
  widen(code, floats, to_double, weight::kWidenFloats, offers);
}

void widen_operation(const Code& code, const Expression& e, Offers& offers) {
  const Expression& left = code.operand(e, 0);
  const auto cast = [&](std::string_view type, double cost) {
    offers.replace(left.first, left.last, fmt::format("({}){}", type, code.bound(left, kPrefix)),
                   {kWiderType, cost});
  };
  if (code.is(e.pivot, "/") && e.type.number() && !e.type.is(Type::kReal))
    cast("double", offers.weights.real_division);
  if (!e.type.is(Type::kInt) || !code.is(e.pivot, "* << +") || code.is_binary(left, "* +")) return;
  for (const Expression* outer = &e; outer->parent != kNone; outer = &code.parent(*outer)) {
    if (code.parent(*outer).form == Expression::kIndex) return;
  }
  const double cost = code.is(e.pivot, "+") ? weight::kWidenSum : weight::kWidenProduct;
  if (code.is(left.first, Token::Kind::kNumber) && code.is_literal(left)) {
    offers.replace(left.first, fmt::format("{}{}", code.text(left), code.language.wide_suffix),
                   {kWiderType, cost});
  } else if (!code.is(e.pivot, "+") || !code.is_literal(code.operand(e, 1))) {
    cast(code.language.wide_type, cost);
  }
}

}  // namespace

void offer_types(const Code& code, Offers& offers) {
  if (!code.language.overflows) return;
  widen_declarations(code, offers);
  for (const Expression& e : code.editable()) {
    if (e.form == Expression::kBinary) widen_operation(code, e, offers);
    if (e.form == Expression::kCast && code.text(e.first, e.first + 3) == "(int)")
      offers.replace(e.first + 1, code.language.wide_type, {kWiderType, weight::kWidenCast});
    if (code.is(e.first - 3, "var auto") && code.is_literal(e) && e.type.is(Type::kInt))
      offers.replace(e.first, fmt::format("{}{}", code.text(e), code.language.wide_suffix),
                     {kWiderType, weight::kWidenAuto});
    if (code.callee(e) == "accumulate" && code.is(e.last - 2, "0"))
      offers.replace(e.last - 2, "0LL", {kWiderType, weight::kWidenAccumulate});
  }
}

}  // namespace grader::source::editing
