#include "grader/sandbox/inherited_limits.h"

#include <glob.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>

namespace grader::sandbox {
namespace {

constexpr rlim_t kMegabyte = 1 << 20;
constexpr rlim_t kUsualStack = 8 * kMegabyte;
constexpr rlim_t kCompilerStack = 64 * kMegabyte;
constexpr rlim_t kProgramDescriptors = 256;
constexpr rlim_t kOwnDescriptors = 1 << 16;
// Runtimes reserve far more than they use: the JVM takes 0.5 GB for each thread's stack.
constexpr rlim_t kReservedAddresses = 16384 * kMegabyte;

struct Resource {
  int id;
  char flag;
  rlim_t unit;
  const char* name;

  std::string text(rlim_t value) const {
    return std::string("ulimit -") + flag + " " + std::to_string(value / unit) + " (" + name + ")";
  }
};

constexpr std::array<Resource, 7> kResources{{{RLIMIT_AS, 'v', 1024, "address space"},
                                              {RLIMIT_DATA, 'd', 1024, "data size"},
                                              {RLIMIT_STACK, 's', 1024, "stack size"},
                                              {RLIMIT_CPU, 't', 1, "CPU time"},
                                              {RLIMIT_FSIZE, 'f', 1024, "file size"},
                                              {RLIMIT_NOFILE, 'n', 1, "open files"},
                                              {RLIMIT_NPROC, 'u', 1, "processes and threads"}}};

rlimit current_limit(int resource) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  return limit;
}

// Only a privileged process can raise a hard limit.
void raise_limit(int resource, rlim_t soft, rlim_t hard) {
  const rlimit old = current_limit(resource);
  rlimit wanted{std::max(old.rlim_cur, soft), std::max(old.rlim_max, hard)};
  if (::setrlimit(resource, &wanted) == 0) return;
  wanted = {std::min(wanted.rlim_cur, old.rlim_max), old.rlim_max};
  ::setrlimit(resource, &wanted);
}

std::vector<std::string> raise_all_limits() {
  // A write past a limit that stays should fail with its cause, and not end this process.
  std::signal(SIGXFSZ, SIG_IGN);
  raise_limit(RLIMIT_STACK, kUsualStack, RLIM_INFINITY);
  raise_limit(RLIMIT_NOFILE, kOwnDescriptors, kOwnDescriptors);
  raise_limit(RLIMIT_NPROC, RLIM_INFINITY, RLIM_INFINITY);
  std::vector<std::string> removed;
  for (const Resource& resource : kResources) {
    const int id = resource.id;
    if (id == RLIMIT_STACK || id == RLIMIT_NOFILE || id == RLIMIT_NPROC) continue;
    const rlim_t before = current_limit(id).rlim_cur;
    raise_limit(id, RLIM_INFINITY, RLIM_INFINITY);
    if (before != RLIM_INFINITY && current_limit(id).rlim_cur == RLIM_INFINITY) {
      removed.push_back(resource.text(before));
    }
  }
  return removed;
}

// RLIMIT_NPROC counts all of a user's threads, and does not bind root.
bool leaves_room_for_tasks(rlim_t limit, rlim_t tasks, const Isolation& isolation) {
  if (isolation.separate_user) return tasks <= limit;
  struct sysinfo machine {};
  ::sysinfo(&machine);
  if (::getuid() == 0 || tasks + machine.procs <= limit) return true;
  glob_t threads{};
  ::glob("/proc/[1-9]*/task/*", GLOB_NOSORT, nullptr, &threads);
  for (size_t i = 0; i < threads.gl_pathc; ++i) {
    struct stat status {};
    if (::stat(threads.gl_pathv[i], &status) == 0 && status.st_uid == ::getuid()) ++tasks;
  }
  ::globfree(&threads);
  return tasks <= limit;
}

}  // namespace

const std::vector<std::string>& raise_inherited_limits() {
  static const std::vector<std::string> removed = raise_all_limits();
  return removed;
}

rlim_t needed_limit(int resource, const Limits& limits, const Confinement& confinement) {
  const rlim_t memory = limits.memory_mb * kMegabyte;
  switch (resource) {
    case RLIMIT_STACK:
      return confinement.role == Confinement::Role::kCompiler ? kCompilerStack
                                                              : std::max(memory, kUsualStack);
    case RLIMIT_CPU:
      // Only a backstop, and none for a warm server, whose time adds up over many runs.
      return confinement.warm() ? RLIM_INFINITY
                                : static_cast<rlim_t>(std::ceil(limits.cpu_seconds)) + 2;
    case RLIMIT_FSIZE:
      return limits.scratch_mb() * kMegabyte;
    case RLIMIT_NOFILE:
      return kProgramDescriptors;
    case RLIMIT_NPROC:
      return kMostThreads;
    default:
      return confinement.sanitized ? RLIM_INFINITY : kReservedAddresses + 4 * memory;
  }
}

std::vector<LowLimit> low_limits(const Limits& limits, const Confinement& confinement) {
  std::vector<LowLimit> low;
  for (const Resource& resource : kResources) {
    const rlim_t hard = current_limit(resource.id).rlim_max;
    const rlim_t needed = needed_limit(resource.id, limits, confinement);
    const bool enough = resource.id == RLIMIT_NPROC
                            ? leaves_room_for_tasks(hard, needed, confinement.isolation)
                            : needed <= hard;
    if (!enough) low.push_back({resource.id, resource.text(hard)});
  }
  return low;
}

}  // namespace grader::sandbox
