#include "grader/oracle/reference.h"

#include "grader/base/error.h"

namespace grader::oracle {
namespace {

bool was_overwhelmed(const sandbox::Run& run) {
  return run.ending == sandbox::Run::Ending::kCpuLimit ||
         run.ending == sandbox::Run::Ending::kWallLimit ||
         run.ending == sandbox::Run::Ending::kMemoryLimit;
}

}  // namespace

// Gives why it failed, unless `ran` shows that.
std::optional<std::string> Reference::interact(const sandbox::Invocation& invocation,
                                               sandbox::Run& ran) const {
  const program::Program& compiled = program_.compiled();
  program::Interaction done;
  try {
    done = interactor_->conduct(compiled, invocation, {.input = std::string(invocation.input)}, {});
  } catch (const HarnessError& error) {
    return error.what();  // An interactor may give up on an input that is invalid.
  }
  if (done.ruling && !done.ruling->accepted)
    return done.ruling->reason.english + " " + done.ruling->judges_message;
  if (done.run.deadlocked) return "It and the interactor both wait to read; does it flush?";
  ran = std::move(done.run);
  ran.output = std::move(done.record);
  return std::nullopt;
}

Solution Reference::run(const std::string& input, double seconds) const {
  sandbox::Invocation invocation{.input = input, .limits = kToolLimits};
  invocation.limits.cpu_seconds = seconds;
  sandbox::Run ran;
  if (interactor_ == nullptr) {
    ran = program_.run_warm(invocation, [](const sandbox::Run& warm) {
      return exited_with(warm, 0) || warm.ending == sandbox::Run::Ending::kCpuLimit;
    });
  } else if (auto failure = interact(invocation, ran)) {
    return {Solution::Outcome::kCrashed,
            fmt::format("{} fails on this input:{}\n{}", program_.title(), quoted_input(input),
                        *failure)};
  }
  const std::lock_guard lock(mutex_);
  if (was_overwhelmed(ran)) {
    ++overruns_;
    return {Solution::Outcome::kOverLimit};
  }
  if (!exited_with(ran, 0))
    return {Solution::Outcome::kCrashed,
            program_.complaint(ran, "on this input:" + quoted_input(input))};
  if (fastest_seconds_ == 0 || ran.cpu_seconds < fastest_seconds_)
    fastest_seconds_ = ran.cpu_seconds;
  return {.text = std::move(ran.output)};
}

Solution Reference::solve(const std::string& input) const {
  return answers_.get(input, [&] { return run(input, time_limit_); }).value();
}

void Reference::note_reach(const std::string& input, const Solution& solution) const {
  const std::lock_guard lock(mutex_);
  if (solution.outcome == Solution::Outcome::kOverLimit)
    shortest_unanswered_ = std::min(input.size(), shortest_unanswered_.value_or(SIZE_MAX));
  if (solution.outcome == Solution::Outcome::kAnswered && input.size() > longest_answered_.size())
    longest_answered_ = input;
}

std::optional<std::string> Reference::answer(const std::string& input) const {
  Solution solution = solve(input);
  if (solution.outcome == Solution::Outcome::kCrashed) throw HarnessError(solution.text);
  note_reach(input, solution);
  if (solution.outcome == Solution::Outcome::kOverLimit) return std::nullopt;
  return std::move(solution.text);
}

Solution Reference::attempt(const std::string& input) const {
  // A short input may be slow for its values, which says nothing of the next.
  constexpr size_t kShortInput = 1024;
  if (input.size() > kShortInput && beyond_reach(input)) return {Solution::Outcome::kOverLimit};
  std::unique_lock lock(mutex_);
  const double quick = 0.05 + 3 * fastest_seconds_ + 2e-6 * static_cast<double>(input.size());
  const bool hurried = overruns_ >= 2 && quick < time_limit_;
  lock.unlock();
  const std::optional<Solution> solution = answers_.get(input, [&]() -> std::optional<Solution> {
    Solution found = run(input, hurried ? quick : time_limit_);
    // It stays out of the cache, for a caller with more patience.
    if (hurried && found.outcome == Solution::Outcome::kOverLimit) return std::nullopt;
    return found;
  });
  if (!solution) return {Solution::Outcome::kOverLimit};
  note_reach(input, *solution);
  return *solution;
}

std::optional<Case> Reference::admit(const std::string& candidate) const {
  if (beyond_reach(candidate)) return Case{.input = candidate, .unanswerable = true};
  Solution solution = solve(candidate);
  if (solution.outcome == Solution::Outcome::kAnswered)
    return Case{.input = candidate, .answer = std::move(solution.text)};
  if (solution.outcome == Solution::Outcome::kCrashed || !reach()) return std::nullopt;
  note_reach(candidate, solution);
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

}  // namespace grader::oracle
