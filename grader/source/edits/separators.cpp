// A loop that prints a separator after its last item too.

#include <fmt/format.h>

#include "grader/source/edits/offers.h"

namespace grader::source::editing {
namespace {

// For each counting loop, the test that another round follows.
std::map<size_t, std::string> tests_for_more(const Code& code) {
  std::map<size_t, std::string> tests;
  for (const Expression& e : code.editable()) {
    if (!code.is(code.statement_at(e.first).first, "for") || !code.is_condition(e) ||
        !code.is_binary(e, "< <= > >="))
      continue;
    const std::string_view sign = code.word(e.pivot).substr(0, 1);
    std::string limit(code.text(code.operand(e, 1)));
    if (code.is(e.pivot, "< >"))
      limit = limit == "0" && sign == ">" ? "1" : code.joined(limit, sign == "<" ? "-" : "+", "1");
    tests[code.outline.owner(e.first)] =
        fmt::format("{} {} {}", code.text(code.operand(e, 0)), sign, limit);
  }
  return tests;
}

// Takes the blank off the end of a literal, and returns it.
std::string take_separator(Literal& literal) {
  std::string& end = literal.stretches.back();
  for (const std::string_view blank : {" ", "\\t"}) {
    if (!end.ends_with(blank)) continue;
    end.resize(end.size() - blank.size());
    return std::string(blank);
  }
  return "";
}

}  // namespace

void offer_separators(const Code& code, Offers& offers) {
  if (!offers.hints.spacing) return;
  const std::map<size_t, std::string> tests = tests_for_more(code);
  Parts earlier;
  for (Literal& literal : literals_of(code)) {
    const size_t at = literal.token;
    const std::string separator = take_separator(literal);
    if (separator.empty() || !code.is(at, Token::Kind::kString) || !code.prints_at(at)) continue;
    const auto test = tests.find(code.enclosing(code.outline.owner(at), Statement::Kind::kLoop));
    const std::string bare = literal.spelling();
    if (!literal.fields.empty()) {
      // The row goes on from an earlier loop, so the separator can come first.
      literal.stretches[0].insert(0, separator);
      offers.respell(literal, weight::kSeparatorFirst);
      if (!earlier.empty())
        offers.add({earlier[0], offers.over(at, literal.spelling())}, at,
                   {kText, weight::kSeparatorFirst});
    }
    if (test == tests.end()) continue;
    std::string choice = fmt::format("{} ? {} : {}", test->second, code.word(at), bare);
    if (!code.is(at - 1, "(") || !code.is(at + 1, ", )")) choice = fmt::format("({})", choice);
    offers.replace(at, choice, {kText, weight::kSeparatorUnlessLast});
    if (!literal.fields.empty()) earlier = {offers.over(at, choice)};
  }
}

}  // namespace grader::source::editing
