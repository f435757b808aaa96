#include "grader/inputs/second_look.h"

#include <algorithm>

#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/inputs/validation.h"

namespace grader::inputs {

SecondLook::SecondLook(const ProblemSpec& spec, const Reference& reference,
                       const program::Toolchain& toolchain)
    : spec_(spec), reference_(reference) {
  // A problem's own validator has the last word, and its other solutions are there for regress.
  if (!spec.folder.empty() && !spec.validators.empty()) return;
  for (const program::Source& other : spec.other_references)
    others_.emplace_back(other, spec.reference_time_limit, toolchain);
}

const std::vector<std::string>& SecondLook::samples() const {
  std::call_once(samples_read_, [this] { samples_ = sample_inputs(spec_); });
  return samples_;
}

// An added blank line tells a program that stops after the last line from one that wants more.
SecondLook::Reading SecondLook::reading_of(const std::string& input, double seconds) const {
  const std::string longer = input + "\n";
  sandbox::Invocation invocation{.input = longer, .limits = kToolLimits, .line_by_line = true};
  invocation.limits.cpu_seconds = seconds;
  const sandbox::Run run = reference_.program().run(invocation);
  if (!exited_with(run, 0)) return Reading::kFailed;
  if (run.unread_bytes > 1) return Reading::kStopsEarly;
  return run.unread_bytes == 1 ? Reading::kExact : Reading::kToTheEnd;
}

bool SecondLook::reads_well(const std::string& input, double seconds) const {
  // Each line costs a switch between two processes.
  constexpr int64_t kMostLines = 2000;
  static constexpr size_t kMostSamples = 6;
  if (std::ranges::count(input, '\n') > kMostLines) return true;
  std::call_once(readings_taken_, [this] {
    for (size_t i = 0; i < std::min(samples().size(), kMostSamples); ++i)
      sample_readings_.insert(reading_of(samples()[i], reference_.time_limit()));
  });
  if (sample_readings_.contains(Reading::kFailed)) return true;
  const Reading reading = reading_of(input, seconds);
  return reading == Reading::kExact || sample_readings_.contains(reading);
}

bool SecondLook::trips_sanitizer(const std::string& input) const {
  const auto trips = [this](const std::string& text) {
    sandbox::Invocation invocation{.input = text, .limits = kToolLimits};
    invocation.limits.cpu_seconds = reference_.time_limit();
    const std::optional<sandbox::Run> run = reference_.program().run_sanitized(invocation);
    return run && !run->succeeded() && run->ending <= sandbox::Run::Ending::kSignalled;
  };
  std::call_once(sanitizer_tried_,
                 [&] { samples_trip_sanitizer_ = std::ranges::any_of(samples(), trips); });
  return !samples_trip_sanitizer_ && trips(input);
}

std::optional<Phrase> SecondLook::find_doubt(const std::string& input, bool guessed,
                                             const Accepts& accepts) const {
  for (const Reference& other : others_) {
    const std::optional<Case> theirs = other.admit(input);
    if (theirs && (!theirs->answer || accepts(*theirs->answer))) continue;
    ++disputed_;
    return phrase("The references disagree on this input.");
  }
  if (!guessed || (reads_well(input, reference_.time_limit()) && !trips_sanitizer(input)))
    return std::nullopt;
  ++discarded_;
  return phrase("The reference misreads this input or trips a sanitizer, so it may be invalid.");
}

std::optional<Phrase> SecondLook::doubt(const std::string& input, bool guessed,
                                        const Accepts& accepts) const {
  if (!guessed && others_.empty()) return std::nullopt;
  const std::string name = content_name(input);
  std::unique_lock lock(mutex_);
  if (const auto known = doubts_.find(name); known != doubts_.end()) return known->second;
  lock.unlock();
  std::optional<Phrase> found = find_doubt(input, guessed, accepts);
  lock.lock();
  return doubts_[name] = std::move(found);
}

std::vector<Note> SecondLook::notes() const {
  std::vector<Note> notes;
  if (discarded_ > 0) {
    notes.push_back(
        {"inputs-discarded", phrase("Guessed inputs discarded because the reference crashed, left "
                                    "input unread or tripped a sanitizer: {}.",
                                    with_commas(discarded_))});
  }
  if (disputed_ > 0) {
    notes.push_back({"references-disagree",
                     phrase("Inputs discarded because the references disagree on them: {}. Either "
                            "those inputs are invalid, or a reference is wrong.",
                            with_commas(disputed_))});
  }
  return notes;
}

}  // namespace grader::inputs
