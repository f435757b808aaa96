/* Goes into a C or C++ schema; see schema_support.h. The program may have its own read() or write()
 * and may lack any header, so this declares what it needs under other names. */
extern long grader_open(const char* name, long flags, ...) __asm__("open64");
extern long grader_read(long file, char* bytes, long count, long offset) __asm__("pread64");
extern long grader_print(long file, const char* format, ...) __asm__("dprintf");

static long grader_chosen;

__attribute__((constructor(101))) static void grader_choose(void) {
  static char text[32];
  const char* digit = text;
  grader_read(grader_open(".grader-edit", 0), text, sizeof text - 1, 0);
  while (*digit >= '0') grader_chosen = 10 * grader_chosen + *digit++ - '0';
}

__attribute__((unused)) static long grader_probe(long number) {
  static char seen[1 << 16];
  if (!seen[number & 0xffff]) grader_print(2, "\036ran %ld\n", number);
  seen[number & 0xffff] = 1;
  return 0;
}
