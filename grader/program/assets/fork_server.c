/* The warm server for C and C++, linked into each program. It forks for every case before any of
 * the program's initialisers has run. In a fresh process it does nothing.
 *
 * Programs define their own read(), write() and so on, so this calls the C library by no such name.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { kRequests = 3, kReplies = 4, kLongestRequest = 4096 };

extern pid_t __fork(void);
extern int __real_main(int count, char** arguments, char** environment);

static struct {
  uint32_t length;
  char words[kLongestRequest];
} request;
static char* arguments[kLongestRequest];

/* Linked with --wrap=main, so that each case can have its own arguments. */
int __wrap_main(int count, char** given, char** environment) {
  if (request.length == 0) return __real_main(count, given, environment);
  arguments[0] = given[0];
  count = 1;
  for (uint32_t at = 0; at < request.length; ++at) {
    if (at == 0 || request.words[at - 1] == 0) arguments[count++] = request.words + at;
  }
  return __real_main(count, arguments, environment);
}

static int64_t microseconds(struct timeval time) { return time.tv_sec * 1000000 + time.tv_usec; }

static void reply(int status, const struct rusage* usage) {
  const int64_t exit[] = {status, microseconds(usage->ru_utime) + microseconds(usage->ru_stime),
                          usage->ru_maxrss};
  syscall(SYS_write, kReplies, exit, sizeof exit);
}

/* Returns in each forked child. */
static void serve(void) {
  if (syscall(SYS_fcntl, kRequests, F_GETFD) < 0) return;
  int status = 0;
  struct rusage usage = {0};
  for (;;) {
    reply(status, &usage);
    if (syscall(SYS_read, kRequests, &request, sizeof request) <= 0) break;
    const pid_t child = __fork();
    if (child == 0) {
      syscall(SYS_close, kRequests);
      syscall(SYS_close, kReplies);
      return;
    }
    if (child < 0 || syscall(SYS_wait4, child, &status, 0, &usage) < 0) break;
  }
  syscall(SYS_exit_group, 1);
}

__attribute__((section(".preinit_array"), used)) static void (*const start)(void) = serve;
