#include "grader/source/edits.h"

#include "grader/source/edits/offers.h"

namespace grader::source {

std::vector<Edit> small_edits(const Outline& outline, const std::vector<Symptom>& symptoms,
                              bool called_from_outside) {
  const editing::Code code(outline, called_from_outside);
  const editing::Hints hints(symptoms);
  editing::Offers offers(code, hints);
  offer_operators(code, offers);
  offer_conditions(code, offers);
  offer_constants(code, offers);
  offer_arithmetic(code, hints, offers);
  offer_names(code, offers);
  offer_calls(code, hints, offers);
  offer_types(code, offers);
  offer_text(code, hints, offers);
  offer_expected_text(code, hints, offers);
  offer_separators(code, hints, offers);
  offer_statements(code, hints, offers);
  offer_moves(code, offers);
  return std::move(offers).ranked();
}

}  // namespace grader::source
