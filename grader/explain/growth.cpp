#include "grader/explain/growth.h"

#include <cmath>
#include <map>

#include "grader/base/text.h"
#include "grader/problem/scaler.h"
#include "grader/search/corpus.h"

namespace grader::explain {
namespace {

using Extents = std::vector<int64_t>;
using Group = std::vector<size_t>;  // Places among the dimensions.

constexpr double kLongestRun = 0.6;
// An exponent is measured between two sizes that are so many times apart.
constexpr double kStep = 2.5;

// A logarithm or a cache adds a little to the measured exponent, and never takes from it.
double rounded_exponent(double measured) {
  const double whole = std::floor(measured + 0.25);
  return measured - whole > 0.38 && measured < 2 ? whole + 0.5
                                                 : std::max(whole, std::round(measured - 0.1));
}

// Times the program on an input as some of its dimensions shrink together.
class Timing {
 public:
  Timing(search::Executor& executor, const ScalableInput& input, bool of_counts)
      : executor_(executor),
        input_(input),
        longest_(std::min(kLongestRun, executor.runner().time_limit())) {
    for (const Dimension& each : input.dimensions) {
      if (each.is_count == of_counts && each.value > 3) group_.push_back(own_.size());
      own_.push_back(each.value);
    }
  }

  // Looks for a size at which a run ends, and yet takes long enough to measure.
  bool find_base() {
    constexpr int kMostTries = 9;
    constexpr double kShortestUseful = 0.015;
    const std::optional<double> start_up = group_.empty() ? std::nullopt : seconds_at(at_power(0));
    if (!start_up || std::isinf(*start_up)) return false;
    start_up_ = *start_up;
    double low = 0;
    double high = 1;
    for (int tries = 0; tries < kMostTries && work_ < longest_ / 4; ++tries) {
      const double power = tries == 0 ? 0.75 : (low + high) / 2;
      const std::optional<double> work = work_at(at_power(power));
      (work && std::isinf(*work) ? high : low) = power;
      if (work && std::isfinite(*work) && *work > work_)
        std::tie(base_, work_) = std::pair(at_power(power), *work);
    }
    return work_ >= kShortestUseful;
  }

  std::optional<std::string> base_input() const { return input_.at(base_); }
  std::optional<std::string> whole_input() const { return input_.at(own_); }

  std::optional<Growth> growth() {
    constexpr double kSteepestPower = 5.5;
    constexpr int64_t kLargestInAnExponent = 100;
    work_ = std::min(work_, work_at(base_, true).value_or(work_));
    const size_t main = std::ranges::max(group_, {}, [&](size_t i) { return own_[i]; });
    const std::optional<double> joint = exponent_of(group_);
    Growth found{.kind = Growth::Kind::kAlgorithm};
    if (base_[main] <= kLargestInAnExponent && joint.value_or(HUGE_VAL) > kSteepestPower - 2)
      add_ratio(found);
    if (!found.ratio && joint && *joint > 0.4 && *joint < kSteepestPower)
      add_factors(*joint, main, found);
    if (found.variable.empty()) return std::nullopt;
    return found;
  }

  // How the reference's time grows over the same step. Too short a time counts as linear.
  double reference_exponent() const {
    constexpr double kShortestUseful = 0.03;
    const auto seconds = [&](const Extents& values) {
      const auto input = input_.at(values);
      return input ? executor_.problem().reference_seconds(*input, executor_.runner().time_limit())
                   : std::nullopt;
    };
    // It has been quick on this input before, so a failure now is the machine's.
    const double whole = seconds(own_).value_or(0);
    if (whole < kShortestUseful) return 1;
    return std::max(
        1.0, std::log(whole / seconds(divided(own_, group_)).value_or(whole)) / std::log(kStep));
  }

 private:
  Extents at_power(double power) const {
    Extents values = own_;
    for (const size_t i : group_)
      values[i] = std::min<int64_t>(own_[i], std::llround(std::pow(1.0L * own_[i], power)));
    return values;
  }

  static Extents divided(Extents values, const Group& group) {
    for (const size_t i : group) values[i] = std::max<int64_t>(std::llround(values[i] / kStep), 1);
    return values;
  }

  // Infinite if it does not end in time. Nothing if there is no such input, or it crashes. With
  // `again`, the lesser of two runs.
  std::optional<double> seconds_at(const Extents& values, bool again = false) {
    const auto [known, is_new] = times_.try_emplace(values);
    const auto input = is_new || again ? input_.at(values) : std::nullopt;
    for (int runs = (is_new ? 1 : 0) + (again ? 1 : 0); input && runs > 0; --runs) {
      judge::Runner& runner = executor_.runner();
      const judge::Judgement run =
          runner.screen({.input = *input, .unanswerable = true}, longest_ / runner.time_limit());
      executor_.count_run();
      if (run.verdict == judge::Verdict::kTLE)
        return known->second = known->second.value_or(HUGE_VAL);
      if (!run.failed())
        known->second = std::min(run.cpu_seconds, known->second.value_or(HUGE_VAL));
    }
    return known->second;
  }

  std::optional<double> work_at(const Extents& values, bool again = false) {
    constexpr double kLeastWork = 2e-4;
    const std::optional<double> seconds = seconds_at(values, again);
    return seconds ? std::optional(std::max(*seconds - start_up_, kLeastWork)) : std::nullopt;
  }

  std::optional<double> exponent_of(const Group& group) {
    const Extents smaller = divided(base_, group);
    const size_t main = std::ranges::max(group, {}, [&](size_t i) { return base_[i]; });
    const std::optional<double> work = work_at(smaller, true);
    if (!work || std::isinf(*work) || smaller[main] == base_[main]) return std::nullopt;
    return std::log(work_ / *work) / std::log(1.0 * base_[main] / smaller[main]);
  }

  // The ratio must be more than even a fifth power would have at this size.
  void add_ratio(Growth& found) {
    for (const size_t i : group_) {
      Extents smaller = base_;
      smaller[i] -= 2;
      const std::optional<double> work = smaller[i] < 1 ? std::nullopt : work_at(smaller, true);
      const double ratio = std::sqrt(work_ / work.value_or(work_));
      const double of_a_power = std::pow(1.0 * base_[i] / std::max<int64_t>(smaller[i], 1), 2.5);
      if (ratio < std::max({1.3, of_a_power, found.ratio.value_or(0)})) continue;
      found.ratio = std::round(10 * ratio) / 10;
      describe(i, {i}, std::pow(ratio, input_.dimensions[i].limit - base_[i]), found);
    }
  }

  void add_factors(double joint, size_t main, Growth& found) {
    constexpr size_t kMostTried = 4;
    std::vector<std::pair<double, size_t>> powers;
    double sum = 0;
    for (size_t n = 0; n < group_.size() && group_.size() > 1 && n < kMostTried; ++n) {
      const double exponent = rounded_exponent(exponent_of({group_[n]}).value_or(0));
      if (exponent > 0) powers.emplace_back(exponent, group_[n]);
      sum += std::max(exponent, 0.0);
    }
    // A count that bounds another takes that one along, and so has the whole exponent alone.
    const auto whole =
        std::ranges::find(powers, rounded_exponent(joint), &std::pair<double, size_t>::first);
    if (whole != powers.end()) main = whole->second;
    if (std::abs(sum - joint) > 0.6 || powers.empty()) powers = {{rounded_exponent(joint), main}};
    std::ranges::stable_sort(powers, std::greater(), &std::pair<double, size_t>::first);
    double times = 1;
    Group named;
    for (const auto& [exponent, i] : powers) {
      found.factors.push_back({input_.dimensions[i].name, exponent});
      times *= std::pow(1.0 * input_.dimensions[i].limit / base_[i], exponent);
      named.push_back(i);
    }
    found.exponent = powers[0].first;
    describe(named[0], named, times, found);
  }

  // At the limits of the `named`, the work is so many `times` that at the base.
  void describe(size_t main, const Group& named, double times, Growth& found) const {
    constexpr double kLongestEstimate = 1e30;
    found.variable = input_.dimensions[main].name;
    std::map<int64_t, double> by_value;
    for (const auto& [values, seconds] : times_) {
      if (seconds && std::isfinite(*seconds) && values != base_ && values[main] != base_[main])
        by_value.try_emplace(values[main], *seconds);
    }
    by_value[base_[main]] = start_up_ + work_;
    found.points.clear();
    for (const auto& [value, seconds] : by_value) found.points.push_back({value, seconds});
    if (!executor_.problem().scaler()->reaches_limits()) return;
    std::vector<std::string> limits;
    for (const size_t i : named)
      limits.push_back(input_.dimensions[i].name + " = " + with_commas(input_.dimensions[i].limit));
    found.limit = join(limits, ", ");
    found.seconds_at_limit = std::min(start_up_ + work_ * times, kLongestEstimate);
  }

  search::Executor& executor_;
  const ScalableInput& input_;
  const double longest_;
  Extents own_;
  Group group_;
  std::map<Extents, std::optional<double>> times_;
  double start_up_ = 0;
  // The size that the others are compared with, and its time beyond starting up.
  Extents base_;
  double work_ = 0;
};

double total_exponent(const Growth& growth) {
  double total = growth.ratio ? HUGE_VAL : 0;
  for (const Growth::Factor& factor : growth.factors) total += factor.exponent;
  return total;
}

void add_lines(search::Executor& executor, const std::string& input, Growth& growth) {
  constexpr double kSeconds = 0.8;
  const auto profile = executor.runner().profile({.input = input, .unanswerable = true}, kSeconds);
  if (!profile) return;
  growth.lines = profile->lines;
  growth.share = profile->share;
  if (growth.exponent && total_exponent(growth) <= 2 && *growth.exponent <= 1 &&
      profile->input_output_share > 0.6)
    growth.kind = Growth::Kind::kInputOutput;
}

bool has_large_number(std::string_view input) {
  constexpr double kSmallNumber = 1000;
  return std::ranges::any_of(split_tokens(input), [](std::string_view token) {
    return std::abs(parse_number(token).value_or(0)) > kSmallNumber;
  });
}

// Counts are the usual cause, so values are tried only if those explain nothing.
std::optional<Growth> measured_growth(search::Executor& executor, const ScalableInput& input,
                                      bool only_if_steeper) {
  for (const bool of_counts : {true, false}) {
    Timing timing(executor, input, of_counts);
    std::optional<Growth> growth = timing.find_base() ? timing.growth() : std::nullopt;
    if (!growth) continue;
    if (only_if_steeper && total_exponent(*growth) < timing.reference_exponent() + 0.45)
      return std::nullopt;
    // On the whole input, reading may take all the time that is sampled. On the base, starting may.
    add_lines(executor, timing.base_input().value_or(""), *growth);
    if (growth->lines.empty()) add_lines(executor, timing.whole_input().value_or(""), *growth);
    return growth;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Growth> growth_at_time_out(search::Executor& executor, const std::string& input) {
  const Scaler* scaler = executor.problem().scaler();
  const ScalableInput scalable = scaler == nullptr ? ScalableInput() : scaler->scalable(input);
  std::optional<Growth> growth = measured_growth(executor, scalable, false);
  // An estimate that the time-out itself refutes is left out.
  if (growth && growth->seconds_at_limit < executor.runner().time_limit())
    growth->seconds_at_limit.reset();
  return growth;
}

std::optional<Growth> place_of_time_out(search::Executor& executor, const std::string& input) {
  constexpr size_t kSmallInput = 200;
  Growth growth;
  add_lines(executor, input, growth);
  if (executor.problem().scaler() != nullptr && input.size() <= kSmallInput &&
      !has_large_number(input))
    growth.kind = Growth::Kind::kEndlessLoop;
  if (growth.kind == Growth::Kind::kUnknown && growth.lines.empty()) return std::nullopt;
  return growth;
}

bool may_grow_riskily(search::Executor& executor, const judge::Trial& slowest) {
  constexpr double kMuchOfTheLimit = 0.25;
  return slowest.judgement.cpu_seconds >= kMuchOfTheLimit * executor.runner().time_limit() &&
         executor.problem().scaler() != nullptr;
}

std::optional<Growth> risky_growth(search::Executor& executor, const judge::Trial& slowest) {
  constexpr double kTimesTheReference = 3;
  const Problem& problem = executor.problem();
  const double seconds = slowest.judgement.cpu_seconds;
  if (!may_grow_riskily(executor, slowest) ||
      !problem.reference_seconds(slowest.test.input, seconds / kTimesTheReference))
    return std::nullopt;
  return measured_growth(executor, problem.scaler()->scalable(slowest.test.input), true);
}

}  // namespace grader::explain
