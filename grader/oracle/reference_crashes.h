#pragma once

#include <mutex>
#include <unordered_set>

#include "grader/base/phrase.h"
#include "grader/oracle/answer_cache.h"

namespace grader::oracle {

// The described inputs on which the reference failed. A few cost only themselves. Any thread may
// use it.
class ReferenceCrashes {
 public:
  // Takes in every outcome. Throws HarnessError once ten have failed, and more than have not.
  void record(const std::string& input, const Solution& solution) const;
  bool has(const std::string& input) const;
  std::optional<Note> note() const;

 private:
  mutable std::mutex mutex_;
  mutable std::unordered_set<size_t> hashes_;
  mutable uint64_t others_ = 0;
  mutable std::string shortest_;
};

}  // namespace grader::oracle
