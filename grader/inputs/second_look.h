#pragma once

#include <map>
#include <mutex>
#include <set>

#include "grader/base/lazy.h"
#include "grader/inputs/validation.h"

namespace grader::inputs {

// The inputs that one costly test has thrown out. Any thread may use it.
class Discards {
 public:
  // Calls `fails` only for an input that is new.
  bool holds(const std::string& input, const std::function<bool()>& fails) const;
  void count_another() const { ++count_; }
  uint64_t count() const { return count_; }

 private:
  mutable std::mutex mutex_;
  mutable std::map<std::string, bool> known_;  // By the input's content name.
  mutable std::atomic<uint64_t> count_ = 0;
};

// Looks in the reference's behaviour for signs that a guessed input is invalid. A sign that the
// samples show too is no sign. Any thread may use it.
class SecondLook {
 public:
  // The arguments must outlive it.
  SecondLook(const ProblemSpec& spec, const OutsideProgram& reference)
      : spec_(spec), reference_(reference) {}

  const program::Source& source() const { return reference_.source(); }

  // Whether the reference reads as much of the input as of a sample, and trips no sanitizer on it.
  bool seems_valid(const std::string& input) const;
  // Whether it soon reads a small input to its last token and no further, as far as that can be
  // told: by lines, by tokens, and by what it does without the last token. A slow one is
  // not watched, and passes.
  bool reads_exactly(const std::string& input) const;
  // As in infer::Evidence.
  bool reads_as_numbers(const std::vector<std::pair<std::string_view, size_t>>& tokens) const;

 private:
  enum class Reading { kFailed, kStopsEarly, kExact, kToTheEnd };

  // What it does on each of the first samples, and so should on any input.
  struct Habits {
    bool is_slow = false;
    bool reads_exactly_by_tokens = false;
    bool fails_without_last_token = false;
  };

  // Whether it ends normally within `seconds`, having read as much as it reads of a sample.
  bool reads_well(const std::string& input, double seconds) const;
  sandbox::Run warm_run(const std::string& input, double seconds) const;
  // Nothing unless it ends normally.
  std::optional<std::string> output_on(const std::string& input, double seconds) const;
  Reading reading_of(const std::string& input, double seconds) const;
  // Whether it gives `output` only with the last line, and whatever follows that. This takes warm
  // runs alone, where watching it read takes a fresh one.
  bool needs_exactly(const std::string& input, const std::string& output, double seconds) const;
  bool trips_sanitizer(const std::string& input) const;

  const ProblemSpec& spec_;
  const OutsideProgram& reference_;
  Lazy<std::set<Reading>> sample_readings_;
  mutable std::atomic<bool> waits_for_more_ = false;
  Lazy<Habits> habits_;
  Lazy<bool> samples_trip_sanitizer_;
};

}  // namespace grader::inputs
