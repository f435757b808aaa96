/* The warm server for C, C++ and Rust, linked into each program. It forks for every case before any
 * of the program's initialisers has run. In a fresh process it does nothing.
 *
 * A case must find in uninitialised memory what a fresh process finds. So the server allocates
 * nothing and works on a stack of its own, and whatever touches the program's stack is the same
 * code, warm or fresh.
 *
 * Programs define their own read(), write() and so on, so this calls the C library by no such name.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum { kRequests = 3, kReplies = 4, kLongestRequest = 4096, kServerStack = 32 << 10, kPage = 4096 };

extern pid_t __fork(void);
/* From glibc 2.34. It skips locks that only threads need, and so copies fewer pages. */
extern pid_t _Fork(void) __attribute__((weak));
extern int __real_main(int count, char** arguments, char** environment);

/* Each page that is written after a fork costs a fault, so the stack's top shares the request's. */
static struct {
  char stack[kServerStack + kPage / 2];
  struct request {
    uint32_t length;
    char words[kLongestRequest];
  } request;
} own __attribute__((aligned(kPage)));
static char* arguments[kLongestRequest + 2];
static int added_arguments;

/* Linked with --wrap=main, so that each case can have its own arguments. */
int __wrap_main(int count, char** given, char** environment) {
  if (added_arguments == 0) return __real_main(count, given, environment);
  arguments[0] = given[0];
  return __real_main(1 + added_arguments, arguments, environment);
}

static void split_arguments(struct request* request) {
  for (uint32_t at = 0; at < request->length; ++at) {
    if (at == 0 || request->words[at - 1] == 0) arguments[++added_arguments] = request->words + at;
  }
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
    if (syscall(SYS_read, kRequests, &own.request, sizeof own.request) <= 0) break;
    const pid_t child = _Fork ? _Fork() : __fork();
    if (child == 0) {
      syscall(SYS_close, kRequests);
      syscall(SYS_close, kReplies);
      split_arguments(&own.request);
      return;
    }
    if (child < 0 || syscall(SYS_wait4, child, &status, 0, &usage) < 0) break;
  }
  syscall(SYS_exit_group, 1);
}

static ucontext_t program, server;

static void serve_and_resume(void) {
  const int error = errno;
  serve();
  errno = error;
  setcontext(&program);
}

static void switch_stacks(void) {
  getcontext(&server);
  server.uc_stack.ss_sp = own.stack;
  server.uc_stack.ss_size = sizeof own.stack;
  makecontext(&server, serve_and_resume, 0);
  swapcontext(&program, &server);
}

__attribute__((section(".preinit_array"), used)) static void (*const start)(void) = switch_stacks;
