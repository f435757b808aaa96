#define PROBLEM "https://judge.example/problem/inversions"
#include <cstdio>

#include "structure/fenwick.hpp"

int main() {
  int n;
  std::scanf("%d", &n);
  Fenwick seen(n);
  long long inversions = 0;
  for (int i = 0, value; i < n && std::scanf("%d", &value) == 1; ++i) {
    inversions += i - seen.prefix(value);
    seen.add(value - 1, 1);
  }
  std::printf("%lld\n", inversions);
}
