/* bare_spawn PROGRAM INPUT...: runs the program on each input with no sandbox, limit or check. */
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char** words) {
  int output[2];
  if (pipe(output) != 0) return 1;
  char* command[] = {words[1], NULL};
  for (int i = 2; i < count; ++i) {
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, words[i], O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&streams, output[1], STDOUT_FILENO);
    pid_t child = 0;
    int status = 0;
    char answer[4096];
    if (posix_spawn(&child, command[0], &streams, NULL, command, command + 1) != 0) return 1;
    if (waitpid(child, &status, 0) < 0 || status != 0) return 1;
    if (read(output[0], answer, sizeof answer) <= 0) return 1;
    posix_spawn_file_actions_destroy(&streams);
  }
  return 0;
}
