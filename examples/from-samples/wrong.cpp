// The second largest of n numbers, counting repeats.
#include <iostream>

int main() {
  int n, first = 0, second = 0;
  std::cin >> n;
  for (int x; n-- > 0 && std::cin >> x;) {
    if (x > first) {
      second = first;
      first = x;
    } else if (x < first && x > second) {
      second = x;
    }
  }
  std::cout << second << "\n";
}
