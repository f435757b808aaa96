#include "grader/oracle/answer_cache.h"

#include "grader/base/hash.h"

namespace grader::oracle {

std::optional<Solution> AnswerCache::get(const std::string& input,
                                         const std::function<std::optional<Solution>()>& solve) {
  constexpr size_t kBytesPerEntry = 320;
  const std::string key = sha256(input);
  std::unique_lock lock(mutex_);
  settled_.wait(lock, [&] { return !known_.contains(key) || known_.at(key); });
  if (const std::optional<Solution>& known = known_[key]) return known;
  lock.unlock();
  const auto give_up = [&] {
    lock.lock();
    known_.erase(key);
    settled_.notify_all();
  };
  std::optional<Solution> solution;
  try {
    solution = solve();
  } catch (...) {
    give_up();
    throw;
  }
  if (!solution) {
    give_up();
    return std::nullopt;
  }
  lock.lock();
  known_[key] = solution;
  oldest_first_.push_back(key);
  bytes_ += kBytesPerEntry + solution->text.size();
  for (; bytes_ > most_bytes_ && oldest_first_.size() > 1; oldest_first_.pop_front()) {
    bytes_ -= kBytesPerEntry + known_.extract(oldest_first_.front()).mapped().value().text.size();
  }
  settled_.notify_all();
  return solution;
}

}  // namespace grader::oracle
