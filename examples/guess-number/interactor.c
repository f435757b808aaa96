// Called as: interactor input answer feedback/. It exits with 42 to accept and 43 to reject.
#include <stdio.h>

static int reject(const char* feedback, const char* reason) {
  char path[4096];
  snprintf(path, sizeof path, "%steammessage.txt", feedback);
  FILE* message = fopen(path, "w");
  if (message != NULL) fputs(reason, message);
  return 43;
}

int main(int argc, char** argv) {
  int n, secret, guess;
  FILE* input = argc > 3 ? fopen(argv[1], "r") : NULL;
  if (input == NULL || fscanf(input, "%d %d", &n, &secret) != 2) return 1;
  printf("%d\n", n);
  for (int guesses = 0; guesses < 10; ++guesses) {
    fflush(stdout);
    if (scanf("%d", &guess) != 1) return reject(argv[3], "The program ended without the number.");
    if (guess < 1 || guess > n) return reject(argv[3], "The guess is not from 1 to n.");
    puts(guess < secret ? "higher" : guess > secret ? "lower" : "correct");
    if (guess == secret) return 42;
  }
  return reject(argv[3], "Ten guesses were not enough.");
}
