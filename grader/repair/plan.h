#pragma once

#include <cmath>

#include "grader/problem/problem.h"
#include "grader/search/search.h"

namespace grader::repair {

// The search knows its limits only as the search::Budgets that these functions start, each of a
// count and of seconds, so it takes one path whichever runs out.
struct RepairPlan {
  bool seeks_fix = false;
  // By count, timing has no say in the result, and fix_seconds is only a backstop.
  enum class Limit { kTime, kCount } limit = Limit::kTime;
  double fix_seconds = 0;
  uint64_t fix_edits = 0;
  size_t most_fixes = 3;
  // The new search that an edit must survive.
  double survival_seconds = 0;
  uint64_t survival_cases = 0;
  // Cases that the search skipped, since the program is known to pass them.
  Suite passed_before;

  // In edits. Some time is kept for confirming what the last round finds.
  search::Budget for_screening() const {
    return {limit == Limit::kCount ? fix_edits : UINT64_MAX,
            fix_seconds - std::min(survival_seconds, fix_seconds / 4)};
  }
  // In edits. Once one has passed, the workers together screen a few more, which may be better.
  search::Budget for_rivals() const {
    return {limit == Limit::kCount ? UINT64_MAX : 24, fix_seconds};
  }
  search::Budget for_confirming() const {
    return {UINT64_MAX, 1.5 * fix_seconds + survival_seconds};
  }
  search::Budget for_trimming() const {
    return {UINT64_MAX, limit == Limit::kCount ? fix_seconds : fix_seconds / 3};
  }
  // In runs, for work that only helps the search along.
  search::Budget for_step(uint64_t runs = UINT64_MAX) const {
    return {runs, limit == Limit::kCount ? fix_seconds : 1};
  }
  // Gives a search `effort` times the length that an edit must survive, after its suite.
  void limit_survival(search::SearchPlan& plan, double effort) const {
    if (limit == Limit::kTime)
      plan.search_seconds = survival_seconds * effort;
    else
      plan.cases = plan.suite.size() + std::llround(static_cast<double>(survival_cases) * effort);
  }
};

// Ends work that a slow program has drawn out.
class OutOfTime : public std::exception {};

inline void require_time(const search::Budget& budget) {
  if (budget.seconds_left() <= 0) throw OutOfTime();
}

}  // namespace grader::repair
