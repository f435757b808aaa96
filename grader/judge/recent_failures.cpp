#include "grader/judge/recent_failures.h"

namespace grader::judge {
namespace {

constexpr size_t kFailuresRemembered = 64;
constexpr size_t kLargestRemembered = 256 << 10;

}  // namespace

void RecentFailures::add(const Case& test, const Judgement& failure) {
  if (test.input.size() + failure.output.size() + failure.errors.size() > kLargestRemembered)
    return;
  const std::lock_guard lock(mutex_);
  if (failures_.size() == kFailuresRemembered) failures_.pop_front();
  failures_.push_back({test, failure});
}

std::optional<Judgement> RecentFailures::find(const Case& test) {
  const std::lock_guard lock(mutex_);
  for (const Trial& trial : failures_) {
    if (trial.test.input == test.input && trial.test.answer == test.answer) return trial.judgement;
  }
  return std::nullopt;
}

}  // namespace grader::judge
