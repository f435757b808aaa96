#pragma once

#include <unordered_set>

#include "grader/base/random.h"
#include "grader/problem/tracer.h"

namespace grader::search {

// The inputs that were first to show something, in a bounded amount of memory.
class Corpus {
 public:
  struct Entry {
    std::string input;
    // From its own traces.
    Hints hints;
    bool favoured = false;
  };

  // Keeps the entry if any of the ids is new, or if it is `precious`. Returns whether it did.
  bool offer(Entry entry, const std::vector<uint64_t>& ids, bool precious = false);

  bool has_all(const std::vector<uint64_t>& ids) const;

  bool empty() const { return entries_.empty(); }
  size_t size() const { return entries_.size(); }

  // Favours the favoured, the latest and the shorter ones. It exceeds `bytes` only if a few tries
  // find no other.
  const Entry& pick(size_t bytes, Random& random) const;

 private:
  std::vector<Entry> entries_;
  std::vector<size_t> favoured_;
  std::unordered_set<uint64_t> seen_;
  size_t bytes_ = 0;
};

// Ids for what can be seen without tracing: how long an input is, how large its numbers are, and
// what kind of answer it has.
std::vector<uint64_t> outward_ids(std::string_view input, std::string_view answer);

// The magnitude of the largest whole number in it, if it has one that fits in 64 bits.
std::optional<uint64_t> largest_number(std::string_view input);

}  // namespace grader::search
