#include "grader/outside/reference.h"

#include "grader/base/error.h"

namespace grader::outside {
namespace {

bool was_overwhelmed(const sandbox::Run& run) {
  return run.ending == sandbox::Run::Ending::kCpuLimit ||
         run.ending == sandbox::Run::Ending::kWallLimit ||
         run.ending == sandbox::Run::Ending::kMemoryLimit;
}

}  // namespace

Solution Reference::solve(const std::string& input) const {
  return answers_.get(input, [&]() -> Solution {
    sandbox::Invocation invocation{.input = input, .limits = kToolLimits};
    invocation.limits.cpu_seconds = time_limit_;
    sandbox::Run run = program_.run_warm(invocation, [](const sandbox::Run& warm) {
      return exited_with(warm, 0) || warm.ending == sandbox::Run::Ending::kCpuLimit;
    });
    if (exited_with(run, 0)) return {.text = std::move(run.output)};
    if (was_overwhelmed(run)) return {Solution::Outcome::kOverLimit};
    return {Solution::Outcome::kCrashed,
            program_.complaint(run, "on this input:" + quoted_input(input))};
  });
}

std::optional<std::string> Reference::answer(const std::string& input) const {
  Solution solution = solve(input);
  if (solution.outcome == Solution::Outcome::kCrashed) throw HarnessError(solution.text);
  const std::lock_guard lock(mutex_);
  if (solution.outcome == Solution::Outcome::kOverLimit) {
    shortest_unanswered_ = std::min(input.size(), shortest_unanswered_.value_or(SIZE_MAX));
    return std::nullopt;
  }
  if (input.size() > longest_answered_.size()) longest_answered_ = input;
  return std::move(solution.text);
}

std::optional<Case> Reference::admit(const std::string& candidate) const {
  if (beyond_reach(candidate)) return Case{.input = candidate, .unanswerable = true};
  Solution solution = solve(candidate);
  if (solution.outcome == Solution::Outcome::kAnswered)
    return Case{.input = candidate, .answer = std::move(solution.text)};
  const std::lock_guard lock(mutex_);
  if (solution.outcome == Solution::Outcome::kCrashed || !shortest_unanswered_) return std::nullopt;
  shortest_unanswered_ = std::min(candidate.size(), *shortest_unanswered_);
  return Case{.input = candidate, .unanswerable = true};
}

bool Reference::beyond_reach(const std::string& input) const {
  const std::lock_guard lock(mutex_);
  return input.size() >= shortest_unanswered_.value_or(SIZE_MAX) &&
         input.size() > longest_answered_.size();
}

std::optional<std::string> Reference::reach() const {
  const std::lock_guard lock(mutex_);
  return shortest_unanswered_ ? std::optional(longest_answered_) : std::nullopt;
}

}  // namespace grader::outside
