#include "grader/oracle/wording/gathering.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::oracle {
namespace {

constexpr size_t kLongestStudied = 4 << 10;
constexpr size_t kMostStored = 100;
constexpr size_t kMadeCases = 40;

// A case that the problem cannot make or answer is reported where it counts, and not here.
std::optional<Case> small_case(const Problem& problem, const PendingCase& make) try {
  std::optional<Case> test = make();
  if (!test || test->input.size() > kLongestStudied) return std::nullopt;
  test->answer = problem.answer_to(*test);
  return test->answer && test->answer->size() <= kLongestStudied ? test : std::nullopt;
} catch (const HarnessError&) {
  return std::nullopt;
} catch (const UsageError&) {
  return std::nullopt;
}

}  // namespace

AnswerStudy study_answers(const Problem& problem, const packages::ProblemSpec& spec) {
  std::vector<Case> stored;
  std::vector<Case> made;
  std::set<std::string> answers;
  const auto add = [&](const PendingCase& make, std::vector<Case>& into) {
    if (std::optional<Case> test = small_case(problem, make)) {
      answers.insert(*test->answer);
      into.push_back(std::move(*test));
    }
  };
  const Suite suite = problem.suite(kFixedSuiteSeed);
  for (size_t i = 0; i < std::min(spec.stored.size(), kMostStored); ++i) {
    const packages::StoredCase& file = spec.stored[i];
    if (!file.make_input && fs::file_size(file.input) <= kLongestStudied)
      add(suite[i].make, stored);
  }
  // A guessed input may be invalid, and its answer like no other.
  if (spec.reference &&
      (!spec.info.inputs_guessed || answers.size() < 2 || !spec.info.frees_wording)) {
    const std::unique_ptr<CaseSource> search = problem.search(kFixedSuiteSeed);
    for (size_t i = spec.stored.size(); i < suite.size() && made.size() < kMadeCases; ++i) {
      if (suite[i].group == kGeneratedGroup) add(suite[i].make, made);
    }
    for (size_t i = made.size(); i < kMadeCases / 2 && stored.size() < kMadeCases / 4; ++i) {
      if (const PendingCase next = search->next()) add(next, made);
    }
  }
  const auto rules = packages::TokenRules::from_flags(spec.rules.checker_arguments);
  const double tolerance = std::max(rules.absolute_tolerance, rules.relative_tolerance).value_or(0);
  std::vector<Case> by_reference = made;
  bool is_reworded = false;
  for (size_t i = 0; spec.reference && spec.info.frees_wording && i < stored.size(); ++i) {
    std::optional<Case> own = small_case(problem, [&] { return Case{.input = stored[i].input}; });
    if (!own) continue;
    is_reworded |= !problem.check(stored[i], *stored[i].answer, *own->answer).accepted;
    by_reference.push_back(std::move(*own));
  }
  if (is_reworded) return {std::move(stored), by_reference, tolerance};
  std::ranges::move(made, std::back_inserter(stored));
  return {std::move(stored), {}, tolerance};
}

}  // namespace grader::oracle
