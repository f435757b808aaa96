#include "grader/problem/problem.h"

#include <algorithm>

#include "grader/base/text.h"

namespace grader::inline problem {

Phrase ProblemInfo::size_words(int64_t size) const {
  if (size_noun != ProblemInfo().size_noun) return phrase("{} {}", size_noun, with_commas(size));
  return size == 1 ? phrase("1 value") : phrase("{} values", with_commas(size));
}

Case known_failure(Case test) {
  test.origin = std::max(test.origin, Origin::kSaved);
  return test;
}

Suite suite_of(std::vector<Case> cases) {
  Suite suite;
  for (Case& test : cases) {
    std::string group = test.group;
    suite.push_back({std::move(group), [test = std::move(test)] { return test; }});
  }
  return suite;
}

std::vector<Case> all_cases(const Suite& suite) {
  std::vector<Case> cases;
  for (const SuiteCase& place : suite) {
    if (std::optional<Case> test = place.make()) cases.push_back(std::move(*test));
  }
  return cases;
}

std::optional<std::string> Problem::answer_to(const Case& test) const {
  if (test.answer || test.unanswerable || !info().has_reference || beyond_reach(test.input))
    return test.answer;
  return solve(test.input);
}

}  // namespace grader::inline problem
