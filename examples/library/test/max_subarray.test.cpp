// competitive-verifier: PROBLEM https://judge.example/problem/max-subarray
#include <algorithm>
#include <cstdio>

#include "structure/fenwick.hpp"

int main() {
  int n;
  std::scanf("%d", &n);
  Fenwick numbers(n);
  for (int i = 0; i < n; ++i) {
    long long value;
    std::scanf("%lld", &value);
    numbers.add(i, value);
  }
  long long best = numbers.prefix(1), lowest = 0;
  for (int end = 1; end <= n; ++end) {
    best = std::max(best, numbers.prefix(end) - lowest);
    lowest = std::min(lowest, numbers.prefix(end));
  }
  std::printf("%lld\n", best);
}
