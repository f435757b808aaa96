#pragma once

#include "grader/base/random.h"
#include "grader/problem/mutator.h"
#include "grader/search/steered_source.h"

namespace grader::search {

// Mutates the inputs that took the program longest, mixed with the problem's own search. It follows
// measured times, so the seed alone does not fix its order.
class SlowestSource : public SteeredSource {
 public:
  SlowestSource(const Problem& problem, uint64_t seed)
      : problem_(problem),
        mutator_(problem.mutator()),
        search_(problem.search(seed)),
        random_(seed) {}

  PendingCase next() override;
  Lesson study(const judge::Trial& trial) override;
  std::vector<Note> notes() const override;

 private:
  struct Parent {
    std::string input;
    double seconds = 0;
  };

  void keep(Parent parent);

  const Problem& problem_;
  const Mutator* mutator_;
  std::unique_ptr<CaseSource> search_;
  Random random_;
  std::vector<Parent> parents_;
  uint64_t mutations_ = 0;
};

}  // namespace grader::search
