#include "grader/package/reference.h"

namespace grader {
namespace {

bool was_overwhelmed(const Run& run) {
  return run.ending == Run::Ending::kCpuLimit || run.ending == Run::Ending::kWallLimit ||
         run.ending == Run::Ending::kMemoryLimit;
}

}  // namespace

Invocation Reference::invocation(const std::string& input) const {
  Invocation invocation{.input = input, .limits = kToolLimits, .warm = true};
  invocation.limits.cpu_seconds = time_limit_;
  return invocation;
}

std::optional<std::string> Reference::answer(const std::string& input) const {
  if (beyond_reach(input)) return std::nullopt;
  Run run = program_.run_warm(invocation(input), [](const Run& warm) {
    return exited_with(warm, 0) || warm.ending == Run::Ending::kCpuLimit;
  });
  const std::lock_guard lock(mutex_);
  if (was_overwhelmed(run)) {
    shortest_unanswered_ = std::min(input.size(), shortest_unanswered_.value_or(SIZE_MAX));
    return std::nullopt;
  }
  if (!exited_with(run, 0)) program_.blame(run, "on this input:" + quoted_input(input));
  if (input.size() > longest_answered_.size()) longest_answered_ = input;
  return std::move(run.output);
}

std::optional<Case> Reference::admit(const std::string& candidate) const {
  if (beyond_reach(candidate)) return Case{.input = candidate, .unanswerable = true};
  Run run = program_.run(invocation(candidate));
  if (exited_with(run, 0)) return Case{.input = candidate, .answer = std::move(run.output)};
  const std::lock_guard lock(mutex_);
  if (!was_overwhelmed(run) || !shortest_unanswered_) return std::nullopt;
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

}  // namespace grader
