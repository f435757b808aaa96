#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

namespace grader::oracle {

// How a reference did on one input.
struct Solution {
  enum class Outcome { kAnswered, kOverLimit, kFailed };

  Outcome outcome = Outcome::kAnswered;
  // The answer, or why there is none.
  std::string text;
};

// Remembers the reference's latest results, up to a number of bytes. Any thread may use it.
class AnswerCache {
 public:
  explicit AnswerCache(size_t most_bytes) : most_bytes_(most_bytes) {}

  // Calls `solve` unless the result is known, or another thread is already working it out. If
  // `solve` gives nothing, so does this, and the next caller tries again.
  std::optional<Solution> get(const std::string& input,
                              const std::function<std::optional<Solution>()>& solve);

 private:
  const size_t most_bytes_;
  std::mutex mutex_;
  std::condition_variable settled_;
  // By the input's hash. Empty while a thread is solving it.
  std::unordered_map<std::string, std::optional<Solution>> known_;
  std::deque<std::string> oldest_first_;
  size_t bytes_ = 0;
};

}  // namespace grader::oracle
