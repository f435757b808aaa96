#include "grader/regress/history.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/format_version.h"
#include "grader/base/text.h"
#include "grader/base/yaml.h"
#include "grader/regress/regress.h"

namespace grader::regress {
namespace {

// Both must hold, since machines differ and short runs are noisy.
constexpr double kClearlySlowerFactor = 2;
constexpr double kClearlySlowerSeconds = 0.02;

void compare_with_earlier(RegressCheck& check, const EarlierCheck& earlier) {
  using enum RegressCheck::Status;
  const bool was_failing = earlier.status == kFailed || earlier.status == kKnown;
  if (check.failing() && !was_failing) check.change = RegressCheck::Change::kNewlyFailing;
  if (check.status == kPassed && was_failing) check.change = RegressCheck::Change::kNewlyPassing;
  if (!check.case_seconds || !earlier.case_seconds) return;
  const double now = *check.case_seconds;
  const double before = *earlier.case_seconds;
  if (now >= before * kClearlySlowerFactor && now >= before + kClearlySlowerSeconds) {
    check.warnings.push_back(fmt::format(
        "slower than in the baseline: {:.1f} ms a case, from {:.1f} ms", now * 1e3, before * 1e3));
  }
}

}  // namespace

KnownFailures load_known_failures(const fs::path& file,
                                  const std::vector<RegressProblem>& problems) {
  const std::vector<std::string> ids = check_ids(problems, true);
  const Yaml list = Yaml::load(file);
  refuse_newer_format(list);
  list.allow_keys({"format", "failures"});
  KnownFailures known;
  if (list.find("failures") == nullptr) return known;
  for (const Yaml& entry : list.at("failures").entries()) {
    const auto may_hold = [&](const RegressProblem& listed) {
      return !listed.fault.empty() && entry.key().starts_with(listed.name + "/");
    };
    if (!contains(ids, entry.key()) && std::ranges::none_of(problems, may_hold)) {
      entry.fail("there is no such check" + suggestion(entry.key(), ids));
    }
    if (entry.is_null() || trim(entry.text()).empty()) entry.fail("give the reason");
    known.emplace(entry.key(), trim(entry.text()));
  }
  return known;
}

std::vector<Case> baseline_cases(const Baseline& baseline, const std::string& id,
                                 const Problem& problem) {
  std::vector<Case> cases;
  const auto earlier = baseline.find(id);
  if (earlier == baseline.end()) return cases;
  for (const std::string& input : earlier->second.counterexamples) {
    const std::string name = fmt::format("the baseline's counterexample {}", cases.size() + 1);
    try {
      cases.push_back({.name = name, .input = problem.validate(input, name)});
    } catch (const UsageError&) {
      continue;  // The problem's constraints have changed since.
    }
  }
  return cases;
}

void compare_with_history(RegressCheck& check, const Baseline& baseline,
                          const KnownFailures& known) {
  if (const auto listed = known.find(check.id()); listed != known.end()) {
    if (check.failing()) {
      check.status = RegressCheck::Status::kKnown;
      check.known_reason = listed->second;
    } else if (check.status == RegressCheck::Status::kPassed) {
      check.warnings.emplace_back("listed as a known failure, but it passed: remove it if fixed");
    }
  }
  if (baseline.empty()) return;
  const auto earlier = baseline.find(check.id());
  compare_with_earlier(check, earlier == baseline.end() ? EarlierCheck() : earlier->second);
}

}  // namespace grader::regress
