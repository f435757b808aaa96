#include "grader/source/edits.h"

#include "grader/source/edits/offers.h"

namespace grader::source {

std::vector<Edit> small_edits(const Outline& outline, const std::vector<Symptom>& symptoms,
                              bool called_from_outside) {
  const Code code(outline, called_from_outside);
  const editing::Hints hints(symptoms);
  editing::Offers offers(code, hints);
  offer_operators(code, offers);
  offer_conditions(code, offers);
  offer_constants(code, offers);
  offer_arithmetic(code, offers);
  offer_names(code, offers);
  offer_calls(code, offers);
  offer_types(code, offers);
  offer_text(code, offers);
  offer_expected_text(code, offers);
  offer_separators(code, offers);
  offer_statements(code, offers);
  offer_moves(code, offers);
  return std::move(offers).ranked();
}

}  // namespace grader::source
