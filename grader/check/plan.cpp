#include "grader/check/plan.h"

#include <limits>

namespace grader {

HuntPlan configured_plan(const Yaml& config) {
  constexpr int64_t kMany = 1'000'000'000;
  const Yaml& search = config.at("search");
  search.allow_keys({"seed", "budget", "counterexamples", "cases_after_failure", "overruns",
                     "minimise_runs", "minimise_seconds"});
  HuntPlan plan;
  plan.seed = search.at("seed").integer(0, std::numeric_limits<int64_t>::max());
  plan.search_seconds = search.at("budget").number(0, kMany);
  plan.most_counterexamples = search.at("counterexamples").integer(1, 100);
  plan.cases_after_failure = search.at("cases_after_failure").integer(0, 100'000);
  plan.most_overruns = static_cast<int>(search.at("overruns").integer(1, kMany));
  plan.minimise_runs = search.at("minimise_runs").integer(0, kMany);
  plan.minimise_seconds = search.at("minimise_seconds").number(0, kMany);
  return plan;
}

}  // namespace grader
