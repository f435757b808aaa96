#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "grader/packages/problem_spec.h"
#include "grader/oracle/reference.h"

namespace grader::inputs {

// Looks in the references' behaviour for signs that an input is invalid. A sign that the samples
// show too is no sign. Any thread may use it.
class SecondLook {
 public:
  // Whether the checker accepts another reference's output.
  using Accepts = std::function<bool(std::string_view)>;

  // The arguments must outlive it.
  SecondLook(const ProblemSpec& spec, const Reference& reference,
             const program::Toolchain& toolchain);

  // Whether the reference ends normally within `seconds`, having read as much as it reads of a
  // sample.
  bool reads_well(const std::string& input, double seconds) const;

  // Why the input is to be discarded, if it is. Other references always have a say; how the
  // reference reads and what the sanitizers find count only against a `guessed` input.
  std::optional<Phrase> doubt(const std::string& input, bool guessed, const Accepts& accepts) const;

  void count_discarded() const { ++discarded_; }
  std::vector<Note> notes() const;

 private:
  enum class Reading { kFailed, kStopsEarly, kExact, kToTheEnd };

  const std::vector<std::string>& samples() const;
  Reading reading_of(const std::string& input, double seconds) const;
  bool trips_sanitizer(const std::string& input) const;
  std::optional<Phrase> find_doubt(const std::string& input, bool guessed,
                                   const Accepts& accepts) const;

  const ProblemSpec& spec_;
  const Reference& reference_;
  std::deque<Reference> others_;

  mutable std::once_flag samples_read_;
  mutable std::vector<std::string> samples_;
  mutable std::once_flag readings_taken_;
  mutable std::set<Reading> sample_readings_;
  mutable std::once_flag sanitizer_tried_;
  mutable bool samples_trip_sanitizer_ = false;

  mutable std::mutex mutex_;
  mutable std::map<std::string, std::optional<Phrase>> doubts_;  // By the input's content name.
  mutable std::atomic<uint64_t> discarded_ = 0;
  mutable std::atomic<uint64_t> disputed_ = 0;
};

}  // namespace grader::inputs
