/* Goes into a C or C++ source; see profile.h. As in schema_support.c, it declares what it needs
 * under other names. */
extern long grader_handle(long signal, void (*handler)(int)) __asm__("ssignal");
extern long grader_set_timer(long timer, const long* times, long* old) __asm__("setitimer");
extern long grader_system(long call, ...) __asm__("syscall");

#include <sys/syscall.h>

enum { kGraderDeepest = 24, kGraderProfilingSignal = 27, kGraderProfilingTimer = 2 };

/* The line that each active call is on. The deeper calls all share the last place. */
static volatile long grader_lines[kGraderDeepest + 1];
static volatile long grader_depth;

static void grader_sample(int signal) {
  char text[8 * kGraderDeepest + 32];
  char* start = text + sizeof text;
  long depth, line;
  *--start = '\n';
  for (depth = 1; depth <= grader_depth; ++depth) {
    for (line = grader_lines[depth] % 10000000; line > 0; line /= 10) *--start = '0' + line % 10;
    *--start = ' ';
  }
  for (depth = 5; depth-- > 0;) *--start = "\036at 1"[depth];
  grader_system(SYS_write, 2L, start, (long)(text + sizeof text - start));
  (void)signal;
}

static long grader_enter(long starts) {
  static const long times[] = {0, 4000, 0, 4000};
  const long depth = grader_depth;
  if (starts) grader_handle(kGraderProfilingSignal, grader_sample);
  if (starts) grader_set_timer(kGraderProfilingTimer, times, 0);
  if (depth < kGraderDeepest) grader_lines[depth + 1] = 0, grader_depth = depth + 1;
  return depth;
}

static void grader_leave(long* depth) { grader_depth = *depth; }

#define grader_at(line) (grader_lines[grader_depth] = (line))
