#pragma once

#include <vector>

// Sums of prefixes of a list whose items change.
class Fenwick {
 public:
  explicit Fenwick(int size) : sums_(size + 1) {}

  void add(int place, long long value) {
    for (int i = place + 1; i < (int)sums_.size(); i += i & -i) sums_[i] += value;
  }

  // Of the first `count` items.
  long long prefix(int count) const {
    long long sum = 0;
    for (int i = count; i > 0; i -= i & -i) sum += sums_[i];
    return sum;
  }

 private:
  std::vector<long long> sums_;
};
