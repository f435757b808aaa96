// The usual cures for lost precision and for slow input and output.

#include <fmt/format.h>

#include "grader/source/edits/splicer.h"

namespace grader::source::editing {
namespace {

// The first statement of C++'s main, or kNone.
size_t start_of_main(const Code& code) {
  for (const Statement& statement : code.statements) {
    if (statement.kind == Statement::Kind::kFunction && defined_name(code, statement) == "main" &&
        !statement.children.empty())
      return statement.children[0];
  }
  return kNone;
}

bool uses(const Code& code, std::string_view name) { return !code.mentions_of(name).empty(); }

Parts each_replaced(const Code& code, std::string_view word, std::string_view text,
                    const Offers& offers) {
  Parts parts;
  for (size_t at = 0; at < code.tokens.size(); ++at) {
    if (code.is(at, word) && code.live(at) && !code.is(at - 1, "long define ::"))
      parts.push_back(offers.over(at, text));
  }
  return parts;
}

void cure_streams(const Code& code, Offers& offers) {
  const size_t start = start_of_main(code);
  if (start == kNone) return;
  const size_t home = code.statements[start].first;
  const std::string space = uses(code, "std") && code.mentions("namespace", 0, home) ? "" : "std::";
  const auto at_start = [&](const std::string& text) {
    return Splicer(code).insertion({start, false}, fmt::format(fmt::runtime(text), space));
  };
  const double precision = offers.hints.imprecise ? weight::kPrecisionShown : weight::kPrecision;
  if (uses(code, "cout") && !uses(code, "setprecision")) {
    offers.add(at_start("{0}cout << {0}fixed; {0}cout.precision(12);"), home,
               {kInsertion, precision});
    // A whole number from pow() would be printed as 1e+06.
    offers.add(at_start("{0}cout << {0}fixed; {0}cout.precision(0);"), home,
               {kInsertion, precision + weight::kPerNearerPart});
  }
  offers.add(each_replaced(code, "double", "long double", offers), home,
             {kWiderType, weight::kLongReal});
  if (!offers.hints.timed_out) return;
  const bool mixes = uses(code, "scanf") || uses(code, "printf") || uses(code, "puts");
  Parts input = mixes || uses(code, "sync_with_stdio") || !uses(code, "cin")
                    ? Parts()
                    : at_start("{0}ios::sync_with_stdio(false); {0}cin.tie(nullptr);");
  const Parts output = each_replaced(code, "endl", "'\\n'", offers);
  offers.add(input, home, {kInsertion, weight::kFastInput, false, true});
  offers.add(output, home, {kText, weight::kFastOutput, false, true});
  input.insert(input.end(), output.begin(), output.end());
  offers.add(std::move(input), home, {kInsertion, weight::kFastBoth, false, true});
}

// A collection that every call copies.
void pass_by_reference(const Code& code, Offers& offers) {
  for (const Variable& variable : code.declarations().variables) {
    const bool is_parameter =
        code.is(variable.type_first - 1, "( , const") && code.is(variable.token + 1, ", )");
    if (is_parameter && !code.is(variable.token - 1, "& && *") &&
        !length_expression(code, variable).empty())
      offers.add({offers.over(variable.token, fmt::format("&{}", variable.name))},
                 code.mentions_of(variable.name).back(),
                 {kOperator, weight::kByReference, false, true});
  }
}

void cure_python(const Code& code, Offers& offers) {
  if (code.statements.empty()) return;
  const auto at_top = [&](std::string_view text) {
    return Splicer(code).insertion({0, false}, text);
  };
  if (offers.hints.timed_out && uses(code, "input") && !uses(code, "stdin"))
    offers.add(at_top("import sys\ninput = lambda: sys.stdin.readline().rstrip()"),
               code.mentions_of("input")[0], {kInsertion, weight::kFastInput, false, true});
  // Beyond 2^53, a floating-point root may be off by one.
  for (const Expression& e : code.editable()) {
    if (!one_of(code.callee(e), "int floor") || e.operands.size() != 2) continue;
    const Expression& root = code.operand(e, 1);
    const bool is_power = code.is_binary(root, "**") &&
                          one_of(code.text(code.operand(root, 1)), "0.5 .5 (1/2) (0.5)");
    if (!is_power && (code.callee(root) != "sqrt" || root.operands.size() != 2)) continue;
    Parts parts = uses(code, "isqrt") ? Parts() : at_top("from math import isqrt");
    const Expression& square = code.without_brackets(code.operand(root, is_power ? 0 : 1));
    parts.push_back(offers.over(e.first, e.last, fmt::format("isqrt({})", code.text(square))));
    offers.add(std::move(parts), e.first, {kCall, weight::kWholeRoot});
  }
}

void cure_java_roots(const Code& code, Offers& offers) {
  for (const Expression& e : code.editable()) {
    if (e.form != Expression::kCast || code.callee(code.operand(e, 0)) != "sqrt" ||
        code.operand(e, 0).operands.size() != 2)
      continue;
    offers.rewrite(
        e,
        fmt::format("java.math.BigInteger.valueOf({}).sqrt().{}Value()",
                    code.text(code.operand(code.operand(e, 0), 1)), code.word(e.first + 1)),
        kTight, {kCall, weight::kWholeRoot});
  }
}

}  // namespace

void offer_cures(const Code& code, Offers& offers) {
  if (code.python()) cure_python(code, offers);
  if (code.java()) cure_java_roots(code, offers);
  if (code.outline.dialect() != Dialect::kCpp) return;
  cure_streams(code, offers);
  if (offers.hints.timed_out) pass_by_reference(code, offers);
}

}  // namespace grader::source::editing
