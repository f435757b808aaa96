#include "grader/oracle/wording/program_wording.h"

#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/oracle/numerals.h"
#include "grader/oracle/wording/respelling.h"
#include "grader/problem/layout.h"

namespace grader::oracle {
namespace {

// Beyond this, a strict comparison does not look for a near miss, and nothing is learnt.
constexpr size_t kLongestWorded = 16 << 10;

Note prompt_note() {
  return {kPromptFault,
          phrase("On at least one case the output is right apart from a prompt or a label, "
                 "such as 'Enter a number:'. Print only the answer.")};
}

// A note shows even where the cases are kept from the student, so it quotes nothing.
Note wording_note() {
  return {kWordingFault,
          phrase("On at least one case the results are right, and only the wording "
                 "differs. Copy the exercise's words, capitals and punctuation exactly.")};
}

std::string numbers_among(const Atoms& atoms) {
  Atoms numbers;
  std::ranges::copy_if(atoms, std::back_inserter(numbers), &Atom::is_number);
  return spelling_of(numbers);
}

std::string as_compared(const Problem& problem, std::string_view answer, std::string_view output) {
  return problem.info().reads_numbers ? without_thousands_commas(output, answer)
                                      : std::string(output);
}

}  // namespace

ProgramWording::ProgramWording(const Problem& problem, const Run& run)
    : problem_(problem), study_(*problem.answer_study()) {
  std::vector<Sighting> seen;
  std::vector<const Case*> cases;
  for (const Case& probe : study_.probes()) {
    const std::optional<std::string> output = run(probe);
    rephrases_all_ &= output.has_value();
    if (!output || output->size() > kLongestWorded || trim(*output).empty()) continue;
    seen.push_back({study_.parted(*probe.answer),
                    outputs_.emplace_back(as_compared(problem, *probe.answer, *output))});
    cases.push_back(&probe);
  }
  is_constant_ = study_.answers_vary() && std::set(outputs_.begin(), outputs_.end()).size() < 2;
  frame_ = Frame::learn(study_, seen);
  rephrases_all_ &= study_.phrases().size() > 1 && seen.size() == study_.probes().size();
  for (size_t i = 0; i < seen.size(); ++i) {
    const Unworded bare = frame_.unworded(study_, seen[i]);
    const Atoms wanted = seen[i].answer.all_results();
    rephrases_all_ = rephrases_all_ &&
                     respelling_of(study_, *cases[i], wanted, bare.printed) != Respelling::kWrong &&
                     has_right_numbers(*cases[i], wanted, bare.printed);
    if (!problem.check(*cases[i], bare.answer, bare.output).accepted) continue;
    if (!constant_words_) constant_words_ = bare.own_words;
    std::erase_if(*constant_words_,
                  [&](const auto& word) { return !bare.own_words.contains(word); });
  }
}

bool ProgramWording::may_matter(const Problem& problem, std::string_view answer,
                                std::string_view output) {
  if (!problem.info().compares_outputs) return false;
  if (problem.info().frees_wording) return true;
  if (answer.size() > kLongestWorded || output.size() > kLongestWorded) return false;
  const Atoms wanted = atoms_of(answer);
  const Atoms printed = atoms_of(output);
  if (wanted.size() == 1 && printed.size() == 1)
    return wanted[0].is_word() && is_slip(printed[0].text, wanted[0].text);
  return !printed.empty() && !(std::ranges::all_of(wanted, &Atom::is_number) &&
                               std::ranges::all_of(printed, &Atom::is_number));
}

bool ProgramWording::has_right_numbers(const Case& test, const Atoms& answer,
                                       const Atoms& output) const {
  return problem_.check(test, numbers_among(answer), numbers_among(output)).accepted;
}

Ruling ProgramWording::revised(Ruling ruling, const Case& test, const std::string& answer,
                               std::string_view output) const {
  if (is_constant_) return ruling;
  const std::string compared = as_compared(problem_, answer, output);
  const Sighting run{study_.parted(answer), compared};
  const Unworded bare = frame_.unworded(study_, run);
  Ruling of_results = problem_.check(test, bare.answer, bare.output);
  const bool is_right = of_results.accepted || of_results.kind == kSpacingKind;
  // A slip on only some inputs is not what the program always prints.
  const bool slips =
      is_right && constant_words_ && !std::ranges::includes(*constant_words_, bare.own_words) &&
      !(problem_.info().reads_numbers && std::ranges::any_of(bare.printed, &Atom::is_number));
  if (problem_.info().frees_wording && !slips) {
    ruling = std::move(of_results);
    if (is_right) return ruling;
  } else if (is_right) {
    const Atoms all = atoms_of(output);
    const bool opens_with_more =
        !slips && all.size() > run.answer.atoms.size() && bare.only_adds &&
        !std::equal(run.answer.atoms.begin(), run.answer.atoms.end(), all.begin());
    ruling.notes.push_back(opens_with_more ? prompt_note() : wording_note());
    if (!of_results.accepted) std::ranges::move(of_results.notes, std::back_inserter(ruling.notes));
    return ruling;
  }
  const Atoms wanted = run.answer.all_results();
  const Respelling found = respelling_of(study_, test, wanted, bare.printed);
  if ((found == Respelling::kSlip || (found == Respelling::kOtherWords && rephrases_all_)) &&
      has_right_numbers(test, wanted, bare.printed))
    ruling.notes.push_back(wording_note());
  return ruling;
}

}  // namespace grader::oracle
