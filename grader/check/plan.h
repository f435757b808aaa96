#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "grader/base/yaml.h"
#include "grader/judge/suite.h"

namespace grader {

// What a hunt runs, and how much it may spend.
struct HuntPlan {
  uint64_t seed = 1;
  int jobs = 1;

  // Earlier counterexamples, run before all else and not counted against `cases`.
  std::vector<Case> replay;
  Suite suite;
  // Without rules of its own, the suite ends early if the first cases all fail in one way.
  SuiteRules* rules = nullptr;

  // For the search after the suite. With neither, it goes on until a failure or an interrupt.
  std::optional<double> search_seconds;
  std::optional<uint64_t> cases;  // The suite's included.
  // How many more cases may be searched for other failures once there is one.
  uint64_t cases_after_failure = 0;
  // The rest of the suite is skipped after this many runs have passed a limit.
  int most_overruns = 1;

  size_t most_counterexamples = 1;
  // For minimising each counterexample. With no runs, failures are reported as they were found.
  uint64_t minimise_runs = 0;
  double minimise_seconds = 0;
  bool diagnose = true;
  // Whether to rerun a crash under the sanitizers, which costs a compilation.
  bool locate_crashes = true;
};

// The plan that the configuration's `search` section describes, with no cases yet.
HuntPlan configured_plan(const Yaml& config);

}  // namespace grader
