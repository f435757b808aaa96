#pragma once

#include <atomic>
#include <mutex>
#include <optional>

namespace grader::inline base {

// A value that is worked out when it is first needed. Any thread may use it.
template <typename T>
class Lazy {
 public:
  // Other callers wait for the one that runs `make`. If that throws, the next tries again.
  const T& get(const auto& make) const {
    if (const T* known = peek()) return *known;
    const std::lock_guard lock(making_);
    if (known_ == nullptr) known_ = &value_.emplace(make());
    return *known_;
  }

  // Null until get() has returned.
  const T* peek() const { return known_; }

 private:
  mutable std::mutex making_;
  mutable std::optional<T> value_;
  mutable std::atomic<const T*> known_ = nullptr;
};

}  // namespace grader::inline base
