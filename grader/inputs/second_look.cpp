#include "grader/inputs/second_look.h"

#include <algorithm>

#include "grader/base/hash.h"
#include "grader/base/text.h"

namespace grader::inputs {
namespace {

constexpr double kSecondsForATrial = 0.5;

std::string one_token_a_line(const std::string& input) {
  std::string text;
  for (const std::string_view token : split_tokens(input)) text.append(token) += '\n';
  return text;
}

std::string without_last_token(const std::string& input) {
  const auto tokens = split_tokens(input);
  return tokens.empty() ? input : input.substr(0, tokens.back().data() - input.data()) + "\n";
}

}  // namespace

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

bool SecondLook::needs_exactly(const std::string& input, const std::string& output,
                               double seconds) const {
  const size_t last_line = trim(input).empty() ? 0 : input.rfind('\n', input.size() - 2) + 1;
  if (waits_for_more_) return false;
  const sandbox::Run cut = warm_run(input.substr(0, last_line), kSecondsForATrial);
  // Some readers loop at the end of the input, which is slow to see.
  if (cut.ending == sandbox::Run::Ending::kCpuLimit) waits_for_more_ = true;
  return !cut.succeeded() && !waits_for_more_ && output_on(input + "?\n", seconds) == output;
}

bool SecondLook::reads_well(const std::string& input, double seconds) const {
  // Each line costs a switch between two processes.
  constexpr int64_t kMostLines = 2000;
  static constexpr size_t kMostSamples = 6;
  if (std::ranges::count(input, '\n') > kMostLines) return true;
  if (const auto output = output_on(input, seconds);
      output && needs_exactly(input, *output, seconds))
    return true;
  const std::set<Reading>& usual = sample_readings_.get([this] {
    const std::vector<std::string> samples = sample_inputs(spec_);
    std::set<Reading> readings;
    for (size_t i = 0; i < std::min(samples.size(), kMostSamples); ++i)
      readings.insert(reading_of(samples[i], spec_.reference_time_limit));
    return readings;
  });
  if (usual.contains(Reading::kFailed)) return true;
  const Reading reading = reading_of(input, seconds);
  if (usual.empty()) return reading != Reading::kFailed;
  return reading == Reading::kExact || usual.contains(reading);
}

sandbox::Run SecondLook::warm_run(const std::string& input, double seconds) const {
  sandbox::Invocation invocation{.input = input, .limits = packages::kToolLimits, .warm = true};
  invocation.limits.cpu_seconds = seconds;
  return reference_.run(invocation);
}

std::optional<std::string> SecondLook::output_on(const std::string& input, double seconds) const {
  sandbox::Run run = warm_run(input, seconds);
  return run.succeeded() ? std::optional(std::move(run.output)) : std::nullopt;
}

bool SecondLook::reads_exactly(const std::string& input) const {
  static constexpr size_t kSamplesWatched = 2;
  static constexpr size_t kLongestWatched = 4 << 10;
  const auto exact_by_tokens = [this](const std::string& text) {
    const std::string tokens = one_token_a_line(text);
    const std::optional<std::string> output = output_on(tokens, kSecondsForATrial);
    return output && (needs_exactly(tokens, *output, kSecondsForATrial) ||
                      reading_of(tokens, kSecondsForATrial) == Reading::kExact);
  };
  const auto needs_last_token = [this](const std::string& text) {
    return !output_on(without_last_token(text), kSecondsForATrial);
  };
  const Habits& habits = habits_.get([&] {
    std::vector<std::string> samples = sample_inputs(spec_);
    std::erase_if(samples, [](const std::string& text) { return text.size() > kLongestWatched; });
    samples.resize(std::min(samples.size(), kSamplesWatched));
    if (samples.empty()) return Habits();
    if (!output_on(samples[0], kSecondsForATrial * 0.8)) return Habits{.is_slow = true};
    // Either habit shows what the other would.
    if (std::ranges::all_of(samples, exact_by_tokens))
      return Habits{.reads_exactly_by_tokens = true};
    return Habits{.fails_without_last_token = std::ranges::all_of(samples, needs_last_token)};
  });
  if (habits.is_slow) return true;
  if (habits.reads_exactly_by_tokens && input.size() <= kLongestWatched)
    return exact_by_tokens(input);
  return reads_well(input, kSecondsForATrial) &&
         (!habits.fails_without_last_token || needs_last_token(input));
}

// To a reader of numbers, a sign and leading zeros change nothing.
bool SecondLook::reads_as_numbers(
    const std::vector<std::pair<std::string_view, size_t>>& tokens) const {
  constexpr size_t kMostSamples = 3;
  std::map<std::string_view, std::set<size_t, std::greater<>>> places;
  for (const auto& [sample, place] : tokens) {
    if (places.size() < kMostSamples || places.contains(sample)) places[sample].insert(place);
  }
  return std::ranges::all_of(places, [this](const auto& entry) {
    const std::string sample(entry.first);
    std::string padded = sample;
    for (const size_t place : entry.second) padded.insert(place, "+000");
    return output_on(padded, spec_.reference_time_limit) ==
           output_on(sample, spec_.reference_time_limit);
  });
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
