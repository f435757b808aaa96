#include <algorithm>
#include <cstdio>
int a[100], best[100];
int main() {
  int n, answer = 0;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) {
    scanf("%d", &a[i]);
    best[i] = 1;
    for (int j = 0; j < i; j++)
      if (a[j] < a[i]) best[i] = std::max(best[i], best[j] + 1);
    answer = std::max(answer, best[i]);
  }
  printf("%d\n", answer);
}
