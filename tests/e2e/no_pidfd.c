// Preloaded, makes clone() ignore CLONE_PIDFD, as kernels before 5.2 do. Each time, it adds a line
// to the file that NO_PIDFD_LOG names.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/sched.h>
#include <stdlib.h>
#include <unistd.h>

int clone(int (*start)(void*), void* stack, int flags, void* argument, ...) {
  const int log = open(getenv("NO_PIDFD_LOG"), O_WRONLY | O_APPEND | O_CREAT, 0600);
  if (write(log, "clone\n", 6) < 0) return -1;
  close(log);
  int (*real)(int (*)(void*), void*, int, void*, ...) = dlsym(RTLD_NEXT, "clone");
  return real(start, stack, flags & ~CLONE_PIDFD, argument);
}
