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
    const Kind kind = code.is_name(at) ? kCall : kConstant;
    const bool ends_loop = code.language.strict && code.is(at - 2, "while");
    offers.swap(at, offers.weights.names, {kind, 0}, [&](std::string_view name) {
      return !ends_loop && !(name == "print" && code.is(at + 2, ")"));
    });
  }
}

bool fits(const Code& code, const Expression& e, Wrapper::Fits what) {
  switch (what) {
    case Wrapper::kNumber:
      return code.is_quantity(e) && code.parent(e).form != Expression::kIndex;
    case Wrapper::kDifference:
      return code.is_binary(e, "-") || (code.is_printed(e) && e.type.number());
    case Wrapper::kFraction:
      return e.type.is(Type::kReal) ||
             (code.language.dynamic && code.is_printed(e) && code.is_quantity(e));
    default:
      if (e.type.is(Type::kUnknown) && e.form == Expression::kCall)
        return code.parent(e).form != Expression::kBinary;
      return (e.type.collection() || code.is(e.first - 1, "in")) && e.form != Expression::kList;
  }
}

void wrap(const Code& code, const Expression& e, Offers& offers) {
  if (!code.is_value(e) || code.is_literal(e) || e.form == Expression::kGroup) return;
  for (const Wrapper& wrapper : offers.weights.wrappers) {
    if (!fits(code, e, wrapper.fits)) continue;
    const std::string_view function = wrapper.pattern.substr(0, wrapper.pattern.find('('));
    if (function == code.callee(e) || function == code.callee(code.parent(e))) continue;
    if (code.callee(e) == "range") continue;

    double hint =
        wrapper.fits == Wrapper::kFraction && offers.hints.fraction ? weight::kIfFractionShown : 0;
    if (wrapper.fits == Wrapper::kCollection && !e.type.collection())
      hint = weight::kIfMaybeNoCollection;
    offers.wrap(e, wrapper.pattern, {kCall, wrapper.cost + hint});
  }
}

void unwrap(const Code& code, const Expression& e, Offers& offers) {
  const auto keep = [&](const Expression& inner, double cost) {
    const bool alike = inner.type == e.type || (inner.type.number() && e.type.number());
    if ((code.language.dynamic || alike) && !(code.is_literal(inner) && code.is_printed(e)))
      offers.keep_only(e, inner, {kCall, cost});
  };
  if (!code.is_value(e)) return;
  const Expression& base = code.operand(e, 0);
  if (e.form == Expression::kIndex && code.language.dynamic)
    keep(base, e.type.collection() ? weight::kDropSlice : weight::kDropIndex);
  if (e.form == Expression::kCall && base.form == Expression::kMember)
    keep(code.operand(base, 0), weight::kDropMethod);
  if (e.operands.size() > 3 || one_of(code.callee(e), "range map")) return;
  const bool keeps_type = one_of(code.callee(e), "min max abs sorted reversed set int round");
  for (size_t i = 1; i < e.operands.size(); ++i)
    keep(code.operand(e, i), keeps_type ? weight::kDropAlikeCall : weight::kDropCall);
}

// `best = x` that should have been `best = max(best, x)`.
void keep_best(const Code& code, const Expression& e, Offers& offers) {
  const Statement& statement = code.statement_at(e.first);
  // The names of a structured binding have no declared type.
  const bool may_be_number = e.form == Expression::kAtom && e.type.is(Type::kUnknown);
  if (code.language.min_max == Language::kNoMinMax || e.parent != kNone ||
      !code.is(e.first - 1, "=") ||
      !(code.is_quantity(e) || (may_be_number && !code.language.strict)) ||
      statement.kind != Statement::Kind::kSimple || statement.parent == kNone ||
      code.find(", =", statement.first, e.first) != e.first - 1 ||
      one_of(code.callee(e), "min max") || code.introduces(statement.first))
    return;
  offers.choose_between(e, code.text(statement.first, e.first - 1), code.text(e),
                        code.is_literal(e) ? weight::kKeepBestNumber : weight::kKeepBest);
}

void change_python_arguments(const Code& code, const Expression& e, Offers& offers) {
  const std::string_view name = code.callee(e);
  const size_t count = e.operands.size() - 1;
  const auto append = [&](std::string_view argument, Price price) {
    if (code.mentions(argument.substr(0, argument.find('=')), e.pivot, e.last)) return;
    offers.replace(e.last - 1, fmt::format("{}{})", count > 0 ? ", " : "", argument), price);
  };
  if (one_of(name, "sort sorted")) {
    append("reverse=True", {kCall, weight::kSortReversed});
    append("key=lambda x: x[1]", {kCall, weight::kSortByItem});
    append("key=lambda x: x[0]", {kCall, weight::kSortByItem});
    append("key=lambda x: (x[0], -x[1])", {kCall, weight::kSortByTwoItems});
    append("key=int", {kCall, weight::kSortAsNumbers});
  }
  if (one_of(name, "input readline") && count == 0 && !code.is(e.last, ".")) {
    offers.wrap(e, "@.strip()", {kCall, weight::kInputMethod});
    offers.wrap(e, "@.split()", {kCall, weight::kInputMethod});
    offers.wrap(e, "int(@)", {kCall, weight::kInputAsNumber});
  }
  if (count == 0) return;
  const Expression& first = code.operand(e, 1);
  if (name == "input") offers.replace(e.pivot, e.last, "()", {kText, weight::kDropPrompt});
  if (name == "enumerate" && count == 1) append("1", {kOffByOne, weight::kCountFromOne});
  if (name == "pop" && count == 1) offers.replace(e.pivot, e.last, "()", {kCall, weight::kPopLast});
  if (name == "range") offers.wrap(e, "reversed(@)", {kCall, weight::kRangeReversed});
  if (name == "range" && count == 1) {
    const std::string_view end = code.text(first);
    offers.rewrite(first, fmt::format("1, {}", end), kTight, {kOffByOne, weight::kRangeFromOne});
    offers.rewrite(first, "1, " + code.joined(end, "+", "1"), kTight,
                   {kOffByOne, weight::kRangeShifted});
  }
  if (name == "range" && count == 2)
    offers.replace(
        first.first, code.operand(e, 2).last, code.text(code.operand(e, 2)),
        {kOffByOne, code.text(first) == "1" ? weight::kRangeFromZero : weight::kDropRangeStart});
  if (name != "print") return;
  const double layout = offers.hints.spacing ? weight::kPrintSpacingShown : weight::kPrintSpacing;
  append("end=\"\"", {kText, layout});
  append("end=\" \"", {kText, layout});
  if (count > 1 || code.is(first.first, "*")) {
    append("sep=\"\"", {kText, weight::kPrintJoined});
    append("sep=\"\\n\"", {kText, layout});
  } else if (!first.type.number() && !first.type.is(Type::kText)) {
    const double cost = offers.hints.brackets ? weight::kUnpackShown : weight::kUnpack;
    offers.wrap(first, "*@", {kCall, cost});
    offers.wrap(first, "*@, sep=\"\"", {kCall, cost + weight::kIfJoined});
  }
}

void drop_arguments(const Code& code, const Expression& e, Offers& offers) {
  for (size_t at = code.find(",", e.pivot + 1, e.last); at < e.last;) {
    const size_t next = code.find(",", at + 1, e.last - 1);
    offers.replace(
        at, next, "",
        {kDeletion, code.is(at + 2, "=") ? weight::kDropKeyword : weight::kDropArgument});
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
  offers.add(std::move(parts), e.first, {kOperator, weight::kTakeAddresses});
}

}  // namespace

void offer_calls(const Code& code, Offers& offers) {
  swap_library_names(code, offers);
  for (const Expression& e : code.editable()) {
    wrap(code, e, offers);
    keep_best(code, e, offers);
    if (e.form == Expression::kCall || e.form == Expression::kIndex) unwrap(code, e, offers);
    if (code.python() && e.form == Expression::kIndex && e.operands.size() == 2 &&
        !e.type.collection() && code.is_binary(code.parent(e), "== !=")) {
      offers.replace(e.last - 1, ":]", {kOperator, weight::kSliceFrom});
      offers.replace(e.pivot, "[:", {kOperator, weight::kSliceUpTo});
    }
    if (e.form != Expression::kCall || code.declarations().declares[e.first]) continue;
    if (code.callee(e) == "scanf") take_addresses(code, e, offers);
    if (code.python()) {
      change_python_arguments(code, e, offers);
      if (one_of(code.callee(e), "print sort sorted range min max enumerate"))
        drop_arguments(code, e, offers);
    }
  }
}

}  // namespace grader::source::editing
