// Keeps the sums in 32 bits.
#include <algorithm>
#include <iostream>

int main() {
  int n = 0;
  std::cin >> n;
  int best = -1'000'000'000;
  int ending_here = 0;
  for (long long value = 0; n-- > 0 && std::cin >> value;) {
    ending_here = std::max(value, ending_here + value);
    best = std::max(best, ending_here);
  }
  std::cout << best << '\n';
}
