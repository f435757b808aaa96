#include "grader/source/edits.h"

#include "grader/source/edits/offers.h"

namespace grader::source {
namespace {

using Span = std::pair<size_t, size_t>;

void offer_in_expressions(const Code& code, editing::Offers& offers) {
  offer_operators(code, offers);
  offer_conditions(code, offers);
  offer_constants(code, offers);
  offer_arithmetic(code, offers);
  offer_names(code, offers);
  offer_expressions(code, offers);
  offer_calls(code, offers);
}

// Turns each f-string into a tuple of its fields, byte for byte, and lists where those are.
std::vector<Span> open_f_strings(const Code& code, std::string& text) {
  std::vector<Span> fields;
  for (const Literal& literal : literals_of(code)) {
    if (literal.fields.empty() || literal.opener.find_first_of("fF") == std::string::npos) continue;
    const Token& token = code.tokens[literal.token];
    text.replace(token.begin, token.text.size(),
                 "(" + std::string(token.text.size() - 2, ' ') + ")");
    size_t at = token.begin + literal.opener.size();
    for (size_t i = 0; i < literal.fields.size(); at += literal.fields[i++].size()) {
      at += literal.stretches[i].size();
      const std::string& field = literal.fields[i];
      const size_t format = field.rfind(':');
      const bool has_format =
          format != field.npos && field.find_first_of("])", format) == field.npos;
      const size_t length = (has_format ? format : field.size() - 1) - 1;
      text.replace(at + 1, length, field, 1, length);
      if (i > 0) text[at] = ',';
      fields.emplace_back(at + 1, at + 1 + length);
    }
  }
  return fields;
}

// The edits that the fields of f-strings would get if they stood outside.
void offer_in_f_strings(const Code& code, bool called_from_outside, editing::Offers& offers) {
  std::string text = code.outline.text();
  const std::vector<Span> fields = code.python() ? open_f_strings(code, text) : std::vector<Span>();
  if (fields.empty()) return;
  const Outline opened(std::move(text), Dialect::kPython);
  const Code inner(opened, called_from_outside);
  editing::Offers all(inner, offers.hints);
  offer_in_expressions(inner, all);
  const auto is_within = [&](const Replacement& part) {
    return std::ranges::any_of(fields, [&](const Span& field) {
      return field.first <= part.begin && part.end <= field.second;
    });
  };
  for (Edit& edit : std::move(all).ranked()) {
    if (std::ranges::all_of(edit.parts, is_within)) offers.adopt(std::move(edit));
  }
}

}  // namespace

std::vector<Edit> small_edits(const Outline& outline, const std::vector<Symptom>& symptoms,
                              bool called_from_outside) {
  const Code code(outline, called_from_outside);
  const editing::Hints hints(symptoms);
  editing::Offers offers(code, hints);
  offer_in_expressions(code, offers);
  offer_in_f_strings(code, called_from_outside, offers);
  offer_types(code, offers);
  offer_text(code, offers);
  offer_expected_text(code, offers);
  offer_separators(code, offers);
  offer_statements(code, offers);
  offer_moves(code, offers);
  offer_cures(code, offers);
  return std::move(offers).ranked();
}

}  // namespace grader::source
