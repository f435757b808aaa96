// Another library function, one put round an expression or taken away, and other arguments.

#include <fmt/format.h>

#include "grader/base/text.h"
#include "grader/source/edits/offers.h"

namespace grader::source::editing {
namespace {

void swap_library_names(const Code& code, Offers& offers) {
  for (size_t at = 0; at < code.tokens.size(); ++at) {
    if (!code.live(at) || code.is(at, Token::Kind::kOperator) || code.declarations().declares[at])
      continue;
    const Variable* variable = code.is(at - 1, ".") ? nullptr : code.variable_at(at);
    if (variable != nullptr && !variable->function) continue;
    const Kind kind = code.is_name(at) ? Kind::kCall : Kind::kConstant;
    for (const Language::Swap& swap : code.language.names) {
      if (!code.is(at, swap.from)) continue;
      for (const std::string_view name : split_tokens(swap.to)) {
        const bool needs_argument = name == "print" && code.is(at + 2, ")");
        const bool ends_loop = code.java() && code.is(at - 2, "while");
        if (!needs_argument && !ends_loop) offers.replace(at, std::string(name), {kind, swap.cost});
      }
    }
  }
}

bool fits(const Code& code, const Expression& e, Language::Wrapper::Fits what) {
  switch (what) {
    case Language::Wrapper::kNumber:
      return code.is_quantity(e) && code.parent(e).form != Expression::kIndex;
    case Language::Wrapper::kDifference:
      return code.is_binary(e, "-") || (code.is_printed(e) && e.type.number());
    case Language::Wrapper::kFraction:
      return e.type.is(Type::kReal) || (code.python() && code.is_printed(e) && code.is_quantity(e));
    default:
      if (e.type.is(Type::kUnknown) && e.form == Expression::kCall)
        return code.parent(e).form != Expression::kBinary;
      return (e.type.collection() || code.is(e.first - 1, "in")) && e.form != Expression::kList;
  }
}

void wrap(const Code& code, const Expression& e, const Hints& hints, Offers& offers) {
  if (!code.is_value(e) || code.is_literal(e) || e.form == Expression::kGroup) return;
  for (const Language::Wrapper& wrapper : code.language.wrappers) {
    if (!fits(code, e, wrapper.fits)) continue;
    const std::string_view function = wrapper.pattern.substr(0, wrapper.pattern.find('('));
    if (function == code.callee(e) || function == code.callee(code.parent(e))) continue;
    if (code.callee(e) == "range") continue;
    const bool bracketed = wrapper.pattern.ends_with("@)");
    const bool cast = wrapper.pattern.starts_with('(');
    double hint = wrapper.fits == Language::Wrapper::kFraction && hints.fraction ? 3 : 0;
    if (wrapper.fits == Language::Wrapper::kCollection && !e.type.collection()) hint = -2;
    offers.rewrite(e,
                   with_replaced(wrapper.pattern, "@", code.bound(e, bracketed ? kLoose : kTight)),
                   cast ? kPrefix : kTight, {Kind::kCall, wrapper.cost - hint});
  }
}

void unwrap(const Code& code, const Expression& e, Offers& offers) {
  const auto keep = [&](const Expression& inner, double cost) {
    const bool alike = inner.type == e.type || (inner.type.number() && e.type.number());
    if ((code.python() || alike) && !(code.is_literal(inner) && code.is_printed(e)))
      offers.rewrite(e, std::string(code.text(inner)), inner.binding, {Kind::kCall, cost});
  };
  if (!code.is_value(e)) return;
  const Expression& base = code.operand(e, 0);
  if (e.form == Expression::kIndex && code.python()) keep(base, e.type.collection() ? 11 : 14.5);
  if (e.form == Expression::kCall && base.form == Expression::kMember)
    keep(code.operand(base, 0), 13);
  if (e.operands.size() > 3 || one_of(code.callee(e), "range map")) return;
  const bool keeps_type = one_of(code.callee(e), "min max abs sorted reversed set int round");
  for (size_t i = 1; i < e.operands.size(); ++i) keep(code.operand(e, i), keeps_type ? 11 : 14);
}

// `best = x` that should have been `best = max(best, x)`.
void keep_best(const Code& code, const Expression& e, Offers& offers) {
  const Statement& statement = code.statement_at(e.first);
  if (code.plain_c() || e.parent != kNone || !code.is(e.first - 1, "=") || !code.is_quantity(e) ||
      statement.kind != Statement::Kind::kSimple || statement.parent == kNone ||
      code.find(", =", statement.first, e.first) != e.first - 1 ||
      one_of(code.callee(e), "min max"))
    return;
  const Variable* target = code.variable_at(statement.first);
  if (target != nullptr && target->token == statement.first) return;
  for (const char* function : {"min", "max"}) {
    offers.rewrite(e,
                   fmt::format("{}{}({}, {})", code.language.library, function,
                               code.text(statement.first, e.first - 1), code.text(e)),
                   kTight, {Kind::kCall, code.is_literal(e) ? 14.0 : 11.5});
  }
}

void change_python_arguments(const Code& code, const Expression& e, const Hints& hints,
                             Offers& offers) {
  const std::string_view name = code.callee(e);
  const size_t count = e.operands.size() - 1;
  const auto append = [&](std::string_view argument, Price price) {
    if (code.mentions(argument.substr(0, argument.find('=')), e.pivot, e.last)) return;
    offers.replace(e.last - 1, fmt::format("{}{})", count > 0 ? ", " : "", argument), price);
  };
  if (one_of(name, "sort sorted")) {
    append("reverse=True", {Kind::kCall, 10});
    append("key=lambda x: x[1]", {Kind::kCall, 12});
    append("key=lambda x: x[0]", {Kind::kCall, 12});
    append("key=lambda x: (x[0], -x[1])", {Kind::kCall, 12.5});
    append("key=int", {Kind::kCall, 13});
  }
  if (one_of(name, "input readline") && count == 0 && !code.is(e.last, ".")) {
    offers.rewrite(e, fmt::format("{}.strip()", code.text(e)), kTight, {Kind::kCall, 11});
    offers.rewrite(e, fmt::format("{}.split()", code.text(e)), kTight, {Kind::kCall, 11});
    offers.rewrite(e, fmt::format("int({})", code.text(e)), kTight, {Kind::kCall, 9.5});
  }
  if (count == 0) return;
  const Expression& first = code.operand(e, 1);
  if (name == "input") offers.replace(e.pivot, e.last, "()", {Kind::kText, 2});
  if (name == "enumerate" && count == 1) append("1", {Kind::kOffByOne, 9.5});
  if (name == "pop" && count == 1) offers.replace(e.pivot, e.last, "()", {Kind::kCall, 11});
  if (name == "range")
    offers.rewrite(e, fmt::format("reversed({})", code.text(e)), kTight, {Kind::kCall, 11.5});
  if (name == "range" && count == 1) {
    const std::string_view end = code.text(first);
    offers.rewrite(first, fmt::format("1, {}", end), kTight, {Kind::kOffByOne, 8.7});
    offers.rewrite(first, "1, " + code.joined(end, "+", "1"), kTight, {Kind::kOffByOne, 9.5});
  }
  if (name == "range" && count == 2)
    offers.replace(first.first, code.operand(e, 2).last, std::string(code.text(code.operand(e, 2))),
                   {Kind::kOffByOne, code.text(first) == "1" ? 7.5 : 11});
  if (name != "print") return;
  const double layout = hints.spacing ? 8 : 12;
  append("end=\"\"", {Kind::kText, layout});
  append("end=\" \"", {Kind::kText, layout});
  if (count > 1 || code.is(first.first, "*")) {
    append("sep=\"\"", {Kind::kText, 10});
    append("sep=\"\\n\"", {Kind::kText, layout});
  } else if (!first.type.number() && !first.type.is(Type::kText)) {
    const double cost = hints.brackets ? 3 : 7.5;
    offers.rewrite(first, "*" + code.bound(first, kTight), kTight, {Kind::kCall, cost});
    offers.rewrite(first, fmt::format("*{}, sep=\"\"", code.bound(first, kTight)), kTight,
                   {Kind::kCall, cost + 2});
  }
}

void drop_arguments(const Code& code, const Expression& e, Offers& offers) {
  for (size_t at = code.find(",", e.pivot + 1, e.last); at < e.last;) {
    const size_t next = code.find(",", at + 1, e.last - 1);
    offers.replace(at, next, "", {Kind::kDeletion, code.is(at + 2, "=") ? 10.0 : 13});
    at = code.is(next, ",") ? next : e.last;
  }
}

void take_addresses(const Code& code, const Expression& e, Offers& offers) {
  Parts parts;
  for (size_t i = 2; i < e.operands.size(); ++i) {
    const Expression& argument = code.operand(e, i);
    if (argument.type.number())
      parts.push_back(
          offers.over(argument.first, argument.last, fmt::format("&{}", code.text(argument))));
  }
  offers.add(std::move(parts), e.first, {Kind::kOperator, 1});
}

}  // namespace

void offer_calls(const Code& code, const Hints& hints, Offers& offers) {
  swap_library_names(code, offers);
  for (const Expression* each : code.editable()) {
    const Expression& e = *each;
    wrap(code, e, hints, offers);
    keep_best(code, e, offers);
    if (e.form == Expression::kCall || e.form == Expression::kIndex) unwrap(code, e, offers);
    if (code.python() && e.form == Expression::kIndex && e.operands.size() == 2 &&
        !e.type.collection() && code.is_binary(code.parent(e), "== !=")) {
      offers.replace(e.last - 1, ":]", {Kind::kOperator, 13});
      offers.replace(e.pivot, "[:", {Kind::kOperator, 13.5});
    }
    if (e.form != Expression::kCall || code.declarations().declares[e.first]) continue;
    if (code.callee(e) == "scanf") take_addresses(code, e, offers);
    if (code.python()) {
      change_python_arguments(code, e, hints, offers);
      if (one_of(code.callee(e), "print sort sorted range min max enumerate"))
        drop_arguments(code, e, offers);
    }
  }
}

}  // namespace grader::source::editing
