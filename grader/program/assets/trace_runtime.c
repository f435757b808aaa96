/* What an instrumented C or C++ program calls; see assembly.h. It keeps the file that trace_file.h
 * describes mapped, so the trace is whole however the program ends.
 *
 * Programs define their own open(), write() and so on, so this calls the C library by no such name.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { kMostWords = 32, kWordBytes = 32, kAbove = 30, kFarthest = 28 };

struct Site {
  int64_t hits, marks, first[2], last[2];
};
struct File {
  int64_t complete;
  struct Site sites[];
};

extern const uint32_t __grader_sites;
int64_t __grader_steps_left = 20000000;

/* Set just before a condition's jump, for the block that follows: its site, and whether it jumps.
 */
__thread int32_t __grader_fork = -1;
__thread char __grader_jumps;

static struct File* file;
static __thread uint32_t previous_block;

static struct Site* site_at(uint32_t index) {
  if (!file) {
    const long size = sizeof *file + __grader_sites * sizeof(struct Site) + kMostWords * kWordBytes;
    const long opened = syscall(SYS_openat, AT_FDCWD, ".trace", O_RDWR | O_CREAT, 0600);
    if (opened < 0 || syscall(SYS_ftruncate, opened, size) < 0) syscall(SYS_exit_group, 1);
    file =
        (struct File*)syscall(SYS_mmap, 0L, size, PROT_READ | PROT_WRITE, MAP_SHARED, opened, 0L);
    if (file == MAP_FAILED) syscall(SYS_exit_group, 1);
    syscall(SYS_close, opened);
    file->complete = 1;
  }
  return file->sites + index;
}

void __grader_pc(uint32_t index) {
  struct Site* site = site_at(index);
  if (__grader_fork >= 0) site_at(__grader_fork)->marks |= 1 << __grader_jumps;
  __grader_fork = -1;
  ++site->hits;
  site->marks |= 1LL << previous_block % 61;
  previous_block = index;
  if (--__grader_steps_left >= 0) return;
  file->complete = 0;
  syscall(SYS_exit_group, 0);
}

static void mark(struct Site* site, int64_t a, int64_t b) {
  const uint64_t gap = a > b ? (uint64_t)a - b : (uint64_t)b - a;
  const int width = gap == 0 ? 0 : 64 - __builtin_clzll(gap);
  site->marks |= 1LL << ((width <= 16 ? width : 12 + width / 4) + (a > b ? kAbove : 0));
}

/* Where the kernel puts the stack and mappings, at random. */
static int may_be_address(int64_t value) { return value >> 41 == 0x3f; }

void __grader_cmp8(int64_t a, int64_t b, uint32_t index) {
  if (may_be_address(a) || may_be_address(b)) return;
  struct Site* site = site_at(index);
  mark(site, a, b);
  if (a == b) return;
  site->last[0] = a;
  site->last[1] = b;
  if (site->hits) return;
  site->hits = 1;
  site->first[0] = a;
  site->first[1] = b;
}

static void note_word(const char* text, size_t length) {
  static int count;
  char(*words)[kWordBytes] = (void*)site_at(__grader_sites);
  const int known = count;
  if (known >= kMostWords || length == 0 || length >= kWordBytes) return;
  for (int i = 0; i < known; ++i) {
    if (words[i][length] == 0 && memcmp(words[i], text, length) == 0) return;
  }
  memcpy(words[known], text, length);
  count = known + 1;
}

/* Bytes are characters, which would only mislead as numbers. */
void __grader_cmp1(char a, char b, uint32_t index) { mark(site_at(index), a, b); }
void __grader_cmp2(int16_t a, int16_t b, uint32_t index) { __grader_cmp8(a, b, index); }
void __grader_cmp4(int32_t a, int32_t b, uint32_t index) { __grader_cmp8(a, b, index); }

void __grader_cmpd(double a, double b, uint32_t index) {
  const double gap = a - b;
  if (gap > -9e18 && gap < 9e18) mark(site_at(index), (int64_t)gap + (a > b) - (a < b), 0);
}
void __grader_cmpf(float a, float b, uint32_t index) { __grader_cmpd(a, b, index); }

/* `cases` holds their count, the value's width in bits, and then the cases. */
void __grader_switch(int64_t value, const int64_t* cases, uint32_t index) {
  for (int64_t i = 0; i < cases[0] && i < 16; ++i) __grader_cmp8(value, cases[2 + i], index);
}

/* Each character that matches is a step nearer. */
static int compare_texts(const char* a, size_t a_size, const char* b, size_t b_size,
                         uint32_t index) {
  const size_t shorter = a_size < b_size ? a_size : b_size;
  int order = memcmp(a, b, shorter);
  if (order == 0) order = (a_size > b_size) - (a_size < b_size);
  size_t apart = a_size + b_size - shorter;
  for (size_t i = 0; i < shorter && i < kWordBytes; ++i) apart -= a[i] == b[i];
  if (apart > kFarthest) apart = kFarthest;
  site_at(index)->marks |= order == 0 ? 1 : 1LL << (apart + (order > 0 ? kAbove : 0));
  if (order != 0) {
    note_word(b, b_size);
    note_word(a, a_size);
  }
  return order;
}

int __grader_strcmp(const char* a, const char* b, uint32_t index) {
  return compare_texts(a, strlen(a), b, strlen(b), index);
}

/* The start of libstdc++'s std::string. */
struct String {
  const char* text;
  size_t size;
};

int __grader_string_compare(const struct String* a, const char* b, uint32_t index) {
  return compare_texts(a->text, a->size, b, strlen(b), index);
}

_Bool __grader_string_equals(const struct String* a, const char* b, uint32_t index) {
  return __grader_string_compare(a, b, index) == 0;
}
