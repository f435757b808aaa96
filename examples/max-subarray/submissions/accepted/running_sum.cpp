#include <algorithm>
#include <iostream>

int main() {
  int n = 0;
  std::cin >> n;
  long long best = -1'000'000'000;
  long long ending_here = 0;
  for (long long value = 0; n-- > 0 && std::cin >> value;) {
    ending_here = std::max(value, ending_here + value);
    best = std::max(best, ending_here);
  }
  std::cout << best << '\n';
}
