#include "reference/curation/targets.h"

#include "reference/curation/slips.h"
#include "reference/mistake_forms.h"

namespace grader::marble {
namespace {

Target modelled(const Variant& variant, std::initializer_list<const Form*> forms, double weight) {
  Flaws flaws = right_program(variant);
  for (const Form* form : forms) form->apply(flaws);
  return {
      [flaws](const Board& board) { return static_cast<int>(flawed_search(flaws, board).size()); },
      weight, forms.size() == 1};
}

// Mistakes in printing show on nearly any board.
bool needs_a_chosen_board(const Form& form) {
  return form.part != Form::Part::kExtra && form.part != Form::Part::kNoAnswer &&
         form.mistake->id != "sibling-problem" && form.mistake->id != "count-off-by-one";
}

}  // namespace

std::vector<Target> wrong_programs(const Variant& variant) {
  std::vector<Form> forms = mistake_forms(variant);
  std::erase_if(forms, [](const Form& form) { return !needs_a_chosen_board(form); });
  std::vector<Target> targets;
  for (const Form& form : forms) {
    const bool few_versions = form.pairing <= Form::Pairing::kOrdinary;
    const double weight = few_versions ? 20 : form.part == Form::Part::kLimit ? 2 : 0.5;
    targets.push_back(modelled(variant, {&form}, weight));
    // One mistake can hide another: the pair's own target counts only boards that show the second.
    for (const Form& second : forms) {
      if (!few_versions || form.part == Form::Part::kLimit || second.part != Form::Part::kLimit ||
          second.pairing > Form::Pairing::kOrdinary) {
        continue;
      }
      const Target first_alone = modelled(variant, {&form}, 0);
      const Target both = modelled(variant, {&form, &second}, 0);
      targets.push_back({[=](const Board& board) {
                           const int found = both.program(board);
                           const int fewest = static_cast<int>(solve(board).size());
                           const int right = fewest <= variant.limit ? fewest : 0;
                           return first_alone.program(board) == right ? found : right;
                         },
                         form.pairing == Form::Pairing::kFrequent ? 10.0 : 1.0});
    }
  }
  std::vector<Slip> slips = synthetic_slips();
  if (variant.asks == Variant::Asks::kCountAndTilts) {
    for (Slip& slip : path_slips()) slips.push_back(std::move(slip));
  }
  for (const Slip& slip : slips) {
    targets.push_back({[slip, limit = variant.limit](const Board& board) {
      const int found = slip(board);
      return found <= limit ? found : 0;
    }});
  }
  return targets;
}

bool changes_answer(const Variant& variant, int fewest, int found) {
  const int right = fewest <= variant.limit ? fewest : 0;
  return variant.asks == Variant::Asks::kWhether ? (right == 0) != (found == 0) : right != found;
}

}  // namespace grader::marble
