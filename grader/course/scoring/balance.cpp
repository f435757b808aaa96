#include "grader/course/scoring/balance.h"

#include <algorithm>

#include "grader/oracle/wording/atoms.h"

namespace grader::course {
namespace {

// Fewer say nothing of balance.
constexpr size_t kFewestCases = 4;
constexpr size_t kMostOutcomes = 6;
constexpr double kMuch = 0.55;
constexpr double kLittle = 0.1001;

// The cases, by what their answers have in common.
using Kinds = std::map<std::string, std::vector<size_t>>;

double share_if(const Rubric& rubric, const std::vector<size_t>& cases, bool passes_those) {
  const Outcomes outcomes = rubric.walk([&](size_t index) {
    const bool passes = std::ranges::binary_search(cases, index) == passes_those;
    return CaseOutcome{passes ? judge::Verdict::kAC : judge::Verdict::kWA};
  });
  return rubric.mark(outcomes).score / rubric.max_score();
}

}  // namespace

void weigh_answers(const Rubric& rubric, const std::vector<std::optional<std::string>>& answers,
                   GradedProblem& problem) {
  if (answers.size() < kFewestCases || rubric.max_score() <= 0) return;
  Kinds same;
  Kinds same_words;
  for (size_t i = 0; i < answers.size(); ++i) {
    if (!answers[i]) continue;
    oracle::Atoms atoms = oracle::atoms_of(*answers[i]);
    same[oracle::spelling_of(atoms)].push_back(i);
    std::erase_if(atoms, [](const oracle::Atom& atom) { return !atom.is_word(); });
    same_words[oracle::spelling_of(atoms)].push_back(i);
  }
  for (const auto& [answer, cases] : same) {
    if (cases.size() * kMostOutcomes < answers.size()) continue;
    const double share = share_if(rubric, cases, true);
    if (share >= (problem.trivial ? problem.trivial->share : kMuch))
      problem.trivial = {*answers[cases.front()], share};
  }
  const auto is_a_choice = [&](const Kinds& kinds) {
    return kinds.size() > 1 && kinds.size() <= kMostOutcomes && 2 * kinds.size() <= answers.size();
  };
  if (std::count(answers.begin(), answers.end(), std::nullopt) > 0 ||
      (!is_a_choice(same_words) && !is_a_choice(same)))
    return;
  for (const auto& [kind, cases] : is_a_choice(same_words) ? same_words : same) {
    if (const double lost = 1 - share_if(rubric, cases, false); lost <= kLittle)
      problem.light_outcomes.push_back({*answers[cases.front()], lost});
  }
}

}  // namespace grader::course
