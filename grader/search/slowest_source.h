#pragma once

#include "grader/base/random.h"
#include "grader/problem/mutator.h"
#include "grader/search/search.h"

namespace grader::search {

// Mutates the inputs that took the program longest, mixed with the problem's own search. It follows
// measured times, so the seed alone does not fix its order.
class SlowestSource : public SteeredSource {
 public:
  SlowestSource(const Problem& problem, uint64_t seed)
      : mutator_(problem.mutator()), search_(problem.search(seed)), random_(seed) {}

  PendingCase next() override;
  void learn(const judge::Trial& passed) override;
  std::vector<Note> notes() const override { return search_->notes(); }

 private:
  struct Parent {
    std::string input;
    double seconds = 0;
  };

  const Mutator* mutator_;
  std::unique_ptr<CaseSource> search_;
  Random random_;
  std::vector<Parent> parents_;
  uint64_t mutations_ = 0;
};

}  // namespace grader::search
