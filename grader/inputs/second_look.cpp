#include "grader/inputs/second_look.h"

#include <algorithm>

#include "grader/base/hash.h"

namespace grader::inputs {

bool Discards::holds(const std::string& input, const std::function<bool()>& fails) const {
  const std::string name = content_name(input);
  std::unique_lock lock(mutex_);
  if (const auto known = known_.find(name); known != known_.end()) return known->second;
  lock.unlock();
  const bool failed = fails();
  if (failed) ++count_;
  lock.lock();
  return known_[name] = failed;
}

// An added blank line tells a program that stops after the last line from one that wants more.
SecondLook::Reading SecondLook::reading_of(const std::string& input, double seconds) const {
  const std::string longer = input + "\n";
  sandbox::Invocation invocation{
      .input = longer, .limits = packages::kToolLimits, .line_by_line = true};
  invocation.limits.cpu_seconds = seconds;
  const sandbox::Run run = reference_.run(invocation);
  if (!packages::exited_with(run, 0)) return Reading::kFailed;
  if (run.unread_bytes > 1) return Reading::kStopsEarly;
  return run.unread_bytes == 1 ? Reading::kExact : Reading::kToTheEnd;
}

bool SecondLook::reads_well(const std::string& input, double seconds) const {
  // Each line costs a switch between two processes.
  constexpr int64_t kMostLines = 2000;
  static constexpr size_t kMostSamples = 6;
  if (std::ranges::count(input, '\n') > kMostLines) return true;
  const std::set<Reading>& usual = sample_readings_.get([this] {
    const std::vector<std::string> samples = sample_inputs(spec_);
    std::set<Reading> readings;
    for (size_t i = 0; i < std::min(samples.size(), kMostSamples); ++i)
      readings.insert(reading_of(samples[i], spec_.reference_time_limit));
    return readings;
  });
  if (usual.contains(Reading::kFailed)) return true;
  const Reading reading = reading_of(input, seconds);
  return reading == Reading::kExact || usual.contains(reading);
}

bool SecondLook::trips_sanitizer(const std::string& input) const {
  sandbox::Invocation invocation{.input = input, .limits = packages::kToolLimits};
  invocation.limits.cpu_seconds = spec_.reference_time_limit;
  const std::optional<sandbox::Run> run = reference_.run_sanitized(invocation);
  return run && !run->succeeded() && run->ending <= sandbox::Run::Ending::kSignalled;
}

bool SecondLook::seems_valid(const std::string& input) const {
  const auto trips = std::bind_front(&SecondLook::trips_sanitizer, this);
  const auto samples_trip = [&] { return std::ranges::any_of(sample_inputs(spec_), trips); };
  return reads_well(input, spec_.reference_time_limit) &&
         (samples_trip_sanitizer_.get(samples_trip) || !trips(input));
}

}  // namespace grader::inputs
