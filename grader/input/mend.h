#pragma once

#include <set>

#include "grader/base/random.h"
#include "grader/input/evaluation.h"

namespace grader::input {

// Changes values until a condition holds, each within what its own field allows. It climbs down
// the condition's distance from the truth, so it can meet what chance alone would not.
struct Mender {
  // On failure the values may have changed too.
  bool mend(const Term& condition);

  Evaluation evaluation;
  // The slots whose values may change.
  const std::set<size_t>& movable;
  Random& random;
  // It gives up once the evaluation has taken this many steps.
  int64_t most_steps;

 private:
  struct Change {
    int64_t* cell;
    int64_t before;
  };

  bool climb(const Term& condition);
  void move_one(const std::vector<Item>& items, Wide distance);
  void move_many(const std::vector<Item>& items, Wide distance);
  void put(const Item& item, Wide wanted);
  void set(int64_t& cell, int64_t number);
  bool exhausted() const { return evaluation.steps > most_steps; }

 public:
  // Those of the move that is being tried.
  std::vector<Change> changes;
};

}  // namespace grader::input
