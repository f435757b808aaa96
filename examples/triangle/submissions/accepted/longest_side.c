#include <stdio.h>

int main(void) {
  int a, b, c;
  scanf("%d %d %d", &a, &b, &c);
  int longest = a > b ? a : b;
  if (c > longest) longest = c;
  puts(a + b + c - longest > longest ? "yes" : "no");
  return 0;
}
