#pragma once

#include <functional>

#include "grader/judge/judgement.h"

namespace grader::search {

// A search that chooses its cases by how the earlier ones went.
class SteeredSource : public CaseSource {
 public:
  // To be learnt from a case, in the order of the cases.
  using Lesson = std::function<void()>;

  // Looks at a case that did not fail. Any thread may call it.
  virtual Lesson study(const judge::Trial& trial) = 0;

  // Whether all earlier lessons must be learnt, and then pause() called, before case `index`.
  virtual bool pauses_before(uint64_t /*index*/) const { return false; }
  // Once the search `is_over`, the work may be left unfinished. A brief search compiles nothing.
  virtual void pause(const std::function<bool()>& /*is_over*/, bool /*is_brief*/) {}

  // The program's lines that none of the traced cases ran.
  virtual std::vector<int> unreached_lines() const { return {}; }
};

// The mutator's input as a case of the search.
inline PendingCase pending_mutation(const Problem& problem, std::string input, uint64_t number) {
  return [&problem, input = std::move(input), number] {
    std::optional<Case> test = problem.admit_to_search(input);
    if (test) test->name = "mutation " + std::to_string(number);
    if (test) test->group = kSearchGroup;
    if (test) test->origin = Origin::kSearched;
    return test;
  };
}

}  // namespace grader::search
