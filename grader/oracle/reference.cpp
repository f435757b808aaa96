#include "grader/oracle/reference.h"

#include "grader/base/error.h"

namespace grader::oracle {
namespace {

using enum Solution::Outcome;

bool was_overwhelmed(const sandbox::Run& run) {
  return run.ending == sandbox::Run::Ending::kCpuLimit ||
         run.ending == sandbox::Run::Ending::kWallLimit ||
         run.ending == sandbox::Run::Ending::kMemoryLimit;
}

}  // namespace

program::Interaction Reference::run(const Case& test, const sandbox::Limits& limits,
                                    bool warm) const {
  const sandbox::Invocation invocation{.input = test.input, .limits = limits};
  if (interactor_ != nullptr)
    return interactor_->conduct(program_.compiled(), invocation, test, {test.answer});
  const auto plausible = [](const sandbox::Run& ran) {
    return packages::exited_with(ran, 0) || ran.ending == sandbox::Run::Ending::kCpuLimit;
  };
  return {warm ? program_.run_warm(invocation, plausible) : program_.run(invocation)};
}

Solution Reference::solve_within(const std::string& input, double seconds) const {
  const auto failure = [&](const std::string& cause) {
    return Solution{kFailed, fmt::format("{} fails on this input:{}\n{}", program_.title(),
                                         packages::quoted_input(input), cause)};
  };
  sandbox::Limits limits = packages::kToolLimits;
  limits.cpu_seconds = seconds;
  program_.compiled();  // That failure is not the input's.
  program::Interaction done;
  try {
    done = run({.input = input}, limits, /*warm=*/true);
  } catch (const HarnessError& error) {
    if (interactor_ == nullptr) throw;
    return failure(error.what());  // An interactor may give up on an input that is invalid.
  }
  if (done.ruling && !done.ruling->accepted)
    return failure(done.ruling->reason.english + " " + done.ruling->judges_message);
  if (done.run.deadlocked)
    return failure("It and the interactor both wait to read; does it flush?");
  const std::lock_guard lock(mutex_);
  if (was_overwhelmed(done.run)) {
    ++record_.overruns;
    return {kOverLimit};
  }
  if (!packages::exited_with(done.run, 0))
    return {kFailed,
            program_.complaint(done.run, "on this input:" + packages::quoted_input(input))};
  if (record_.fastest_seconds == 0 || done.run.cpu_seconds < record_.fastest_seconds)
    record_.fastest_seconds = done.run.cpu_seconds;
  return {kAnswered, std::move(interactor_ == nullptr ? done.run.output : done.record)};
}

double Reference::patience(const std::string& input, Asker asker) const {
  const std::lock_guard lock(mutex_);
  if (asker != Asker::kSearch || record_.overruns < 2) return spec_.reference_time_limit;
  const double quick =
      0.05 + 3 * record_.fastest_seconds + 2e-6 * static_cast<double>(input.size());
  return std::min(quick, spec_.reference_time_limit);
}

Solution Reference::solve(const std::string& input, Asker asker) const {
  // A short input may be slow for its values, which says nothing of a search's next.
  constexpr size_t kShortInput = 1024;
  const bool minimising = asker == Asker::kMinimiser;
  if ((minimising || (asker == Asker::kSearch && input.size() > kShortInput)) &&
      beyond_reach(input))
    return {kOverLimit};
  const double seconds = patience(input, asker);
  std::optional<Solution> solution = answers_.get(input, [&]() -> std::optional<Solution> {
    Solution found = solve_within(input, seconds);
    // It stays out of the cache, for a caller with more patience.
    if (found.outcome == kOverLimit && seconds < spec_.reference_time_limit) return std::nullopt;
    return found;
  });
  if (!solution) return {kOverLimit};
  const std::lock_guard lock(mutex_);
  std::optional<size_t>& shortest = record_.shortest_unanswered;
  if (solution->outcome == kOverLimit) {
    if (minimising && !shortest) return {kFailed};
    shortest = std::min(input.size(), shortest.value_or(SIZE_MAX));
  }
  if (solution->outcome == kAnswered && !minimising &&
      input.size() > record_.longest_answered.size())
    record_.longest_answered = input;
  return std::move(*solution);
}

bool Reference::beyond_reach(const std::string& input) const {
  const std::lock_guard lock(mutex_);
  return input.size() >= record_.shortest_unanswered.value_or(SIZE_MAX) &&
         input.size() > record_.longest_answered.size();
}

std::optional<std::string> Reference::reach() const {
  const std::lock_guard lock(mutex_);
  return record_.shortest_unanswered ? std::optional(record_.longest_answered) : std::nullopt;
}

}  // namespace grader::oracle
