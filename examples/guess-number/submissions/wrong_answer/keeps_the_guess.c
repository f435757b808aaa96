#include <stdio.h>

int main(void) {
  int low = 1, high;
  char reply[16];
  scanf("%d", &high);
  while (low <= high) {
    int guess = (low + high) / 2;
    printf("%d\n", guess);
    fflush(stdout);
    if (scanf("%15s", reply) != 1 || reply[0] == 'c') break;
    if (reply[0] == 'h') low = guess;
    else high = guess - 1;
  }
  return 0;
}
