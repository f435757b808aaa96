#include <algorithm>

#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/course/problem_grader.h"
#include "grader/judge/judge.h"

namespace grader::course {

// The outcomes are recorded, so that a regrade runs nothing and places every file as before.
double ProblemGrader::share_of_samples(program::Source source) const {
  source.rules = problem_.info().build_rules;
  constexpr size_t kCasesInPlaceOfSamples = 3;
  const bool has_samples =
      std::ranges::count(entries_, kSampleGroup, &FrozenSuite::Entry::group) > 0;
  const std::string key =
      sha256(join({"samples", context_.toolchain.fingerprint(source), problem_.info().id,
                   problem_.info().fingerprint, conditions(), context_.conditions},
                  "\n"));
  CachedResult cached = context_.folder.load(key);
  std::optional<program::Build> build;
  std::optional<judge::Judge> runner;
  double tried = 0;
  double passed = 0;
  for (size_t i = 0; i < entries_.size(); ++i) {
    if (has_samples ? entries_[i].group != kSampleGroup : i >= kCasesInPlaceOfSamples) continue;
    const auto [outcome, is_new] =
        cached.outcomes.try_emplace(entries_[i].key, CaseOutcome{judge::Verdict::kCE});
    if (is_new && !build) {
      build = context_.toolchain.build(source);
      if (build->program != nullptr)
        runner.emplace(problem_, context_.toolchain, *build, context_.limits);
    }
    if (is_new && runner)
      outcome->second = CaseOutcome::of(runner->judge(suite_[i].make().value()), {});
    if (judge::is_overrun(outcome->second.verdict)) runner.reset();
    ++tried;
    passed += outcome->second.verdict == judge::Verdict::kAC || outcome->second.is_near_miss();
  }
  if (build) context_.folder.save(key, cached);
  return passed / std::max(tried, 1.0);
}

}  // namespace grader::course
