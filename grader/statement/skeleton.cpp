#include "grader/statement/skeleton.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "grader/base/text.h"

namespace grader::statement {
namespace {

const Pattern& mark_pattern() {
  static const Pattern pattern(R"(‹[a-z](\d+)›)");
  return pattern;
}

std::string single_spaced(std::string_view text) {
  const auto words = split_tokens(text);
  return join({words.begin(), words.end()}, " ");
}

// The letter by which patterns know a formula.
char letter_of(const Formula& formula) {
  if (formula.is("and") || formula.is("or")) return 'c';
  if (formula.kind == Formula::kText || formula.is("range")) return 'l';
  if (constant_of(formula)) return 'n';
  const bool of_a_name = formula.kind == Formula::kCall &&
                         contains({"series", "tuple", "len", "abs", "item"}, formula.text) &&
                         letter_of(formula.operands[0]) == 'v';
  const bool is_name =
      formula.kind == Formula::kName || of_a_name || formula.is("sum") || formula.is("total");
  return is_name ? 'v' : 'e';
}

Formula spliced(const Formula& meaning, std::string_view name, const std::vector<Formula>& values) {
  if (meaning.is_bare_name() && meaning.text == name)
    return values.size() == 1 ? values[0] : Formula::call("and", values);
  Formula copy{meaning.kind, meaning.text};
  for (const Formula& operand : meaning.operands) {
    if (operand.is_bare_name() && operand.text == name) {
      copy.operands.insert(copy.operands.end(), values.begin(), values.end());
    } else {
      copy.operands.push_back(spliced(operand, name, values));
    }
  }
  return copy;
}

}  // namespace

std::vector<Formula> substituted(const Formula& meaning, std::string_view name,
                                 const std::vector<Formula>& values, bool each) {
  if (spliced(meaning, name, {}) == meaning) return {meaning};
  if (!each) return {spliced(meaning, name, values)};
  std::vector<Formula> all;
  all.reserve(values.size());
  for (const Formula& value : values) all.push_back(spliced(meaning, name, {value}));
  return all;
}

Skeleton::Skeleton(const Lexemes& sentence) {
  static const Pattern aside(
      R"(\( ((?:‹c\d+›|[,;]|and|단|where|이고|かつ)(?: (?:‹c\d+›|[,;]|and|이고|かつ))*) \))");
  for (std::span<const Lexeme> rest = sentence; !rest.empty(); text_ += ' ') {
    std::optional<Formula> formula = take_chain(rest);
    if (!formula) formula = take_expression(rest);
    if (formula) {
      text_ += mark_term(std::move(*formula));
    } else {
      text_ += with_replaced(rest[0].text, "‹", "<");
      rest = rest.subspan(1);
    }
  }
  text_ = single_spaced(aside.replace(text_, [&](const Pattern::Match& match) {
    if (match[1].find("‹") != std::string::npos)
      std::ranges::copy(formulas_in(match[1]), std::back_inserter(asides_));
    return "";
  }));
}

std::string Skeleton::mark(Item item) {
  const char letter = item.kind == Wording::kTerm    ? letter_of(item.meanings[0])
                      : item.kind == Wording::kClaim ? 'p'
                                                     : 'o';
  marks_.push_back(std::move(item));
  return fmt::format("‹{}{}›", letter, marks_.size() - 1);
}

std::string Skeleton::mark_term(Formula formula) {
  return mark({Wording::kTerm, {std::move(formula)}});
}

std::vector<Formula> Skeleton::formulas_in(std::string_view part) const {
  std::vector<Formula> formulas;
  for (const Pattern::Match& match : mark_pattern().find_all(part))
    formulas.push_back(marks_.at(std::stoul(std::string(match[1]))).meanings.at(0));
  if (formulas.empty()) formulas.push_back({Formula::kText, std::string(part)});
  return formulas;
}

std::vector<Formula> Skeleton::filled(const Wording& wording, const Pattern::Match& match) const {
  std::vector<Formula> meanings = wording.meanings;
  int number = 0;
  for (size_t group = 1; group < match.size() && !meanings.empty(); ++group) {
    if (match[group].empty()) continue;
    const std::string name = fmt::format("X{}", ++number);
    const std::vector<Formula> values = formulas_in(match[group]);
    for (const Formula& meaning : std::exchange(meanings, {})) {
      const bool each = wording.kind != Wording::kClaim || meaning.is("occurs");
      std::ranges::copy(substituted(meaning, name, values, each), std::back_inserter(meanings));
    }
  }
  // A meaning that needs more than was matched is not meant.
  const std::string next = fmt::format("X{}", number + 1);
  std::erase_if(meanings, [&](const Formula& meaning) {
    return substituted(meaning, next, {}, true).empty();
  });
  return meanings;
}

void Skeleton::apply(const Wording& wording) {
  constexpr size_t kMostMarks = 2000;
  text_ = single_spaced(wording.pattern.replace(text_, [&](const Pattern::Match& match) {
    if (marks_.size() > kMostMarks) return std::string(match[0]);
    if (wording.kind == Wording::kSkip) return std::string(" ");
    if (wording.kind != Wording::kTerm)
      return " " + mark({wording.kind, filled(wording, match)}) + " ";
    std::vector<std::string> terms;
    for (Formula& term : filled(wording, match)) terms.push_back(mark_term(std::move(term)));
    return " " + join(terms, " , ") + " ";
  }));
}

std::vector<Formula> Skeleton::meanings_of(const Wording& wording) const {
  std::vector<Formula> all;
  for (const Pattern::Match& match : wording.pattern.find_all(text_))
    std::ranges::copy(filled(wording, match), std::back_inserter(all));
  return all;
}

std::vector<Skeleton::Item> Skeleton::items() const {
  std::vector<Item> all;
  for (const std::string_view word : split_tokens(text_)) {
    const auto match = mark_pattern().at(word);
    all.push_back(match ? marks_.at(std::stoul(std::string((*match)[1]))) : Item());
  }
  return all;
}

}  // namespace grader::statement
