#include "grader/sandbox/supervisor/call_filter.h"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <initializer_list>
#include <memory>
#include <string>

#include "grader/base/descriptor.h"
#include "grader/base/error.h"

namespace grader::sandbox {
namespace {

// These reach only the caller's own state, or files that Landlock guards.
// clang-format off
constexpr const char* kHarmlessCalls[] = {
    // Descriptors
    "read", "readv", "pread64", "preadv", "write", "writev", "pwrite64", "pwritev", "lseek",
    "close", "close_range", "dup", "dup2", "dup3", "pipe", "pipe2", "sendfile", "ftruncate",
    "fsync", "fdatasync", "fadvise64", "recvfrom", "sendto", "getsockname",
    // Paths
    "creat", "stat", "lstat", "fstat", "newfstatat", "statx", "statfs", "fstatfs", "access",
    "faccessat", "faccessat2", "readlink", "readlinkat", "getdents", "getdents64", "getcwd",
    "chdir", "fchdir", "mkdir", "mkdirat", "rmdir", "unlink", "unlinkat", "rename", "renameat",
    "renameat2", "umask", "execve",
    // Memory
    "brk", "munmap", "mremap", "mprotect", "madvise", "msync", "mincore", "membarrier",
    // Waiting
    "futex", "poll", "ppoll", "select", "pselect6", "epoll_create", "epoll_create1", "epoll_ctl",
    "epoll_wait", "epoll_pwait", "eventfd2", "nanosleep", "clock_nanosleep", "pause", "wait4",
    "waitid", "sched_yield", "restart_syscall",
    // Its own signals and timers
    "rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "rt_sigsuspend", "rt_sigtimedwait",
    "rt_sigpending", "sigaltstack", "alarm", "setitimer", "getitimer", "timer_create",
    "timer_settime", "timer_gettime", "timer_delete",
    // Questions
    "getpid", "getppid", "gettid", "getuid", "geteuid", "getgid", "getegid", "getresuid",
    "getresgid", "getgroups", "getpgrp", "getrlimit", "getrusage", "times", "time", "gettimeofday",
    "clock_gettime", "clock_getres", "uname", "sysinfo", "getrandom", "getcpu", "sched_getaffinity",
    "sched_getparam", "sched_getscheduler", "sched_get_priority_min", "sched_get_priority_max",
    // Starting and ending
    "arch_prctl", "set_tid_address", "set_robust_list", "rseq", "setrlimit", "exit", "exit_group"};
// clang-format on

constexpr uint64_t kNamespaceFlags = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC |
                                     CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET;

// Stands for the id of the filtered process until that is known. No other constant has this value.
constexpr uint32_t kOwnPid = 0x7e57ab1e;

scmp_arg_cmp masked(unsigned argument, uint64_t mask, uint64_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

// The kernel ignores the upper half of an int argument.
scmp_arg_cmp equal(unsigned argument, uint32_t value) {
  return masked(argument, UINT32_MAX, value);
}

class FilterBuilder {
 public:
  explicit FilterBuilder(uint32_t otherwise) : context_(seccomp_init(otherwise), seccomp_release) {
    if (!context_) throw HarnessError("cannot make a seccomp filter");
    constexpr uint32_t kBinaryTree = 2;
    seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, kBinaryTree);
    seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH,
                     otherwise == SCMP_ACT_ALLOW ? otherwise : SCMP_ACT_KILL_PROCESS);
  }

  void add(uint32_t action, const char* call, std::initializer_list<scmp_arg_cmp> tests = {}) {
    const int number = seccomp_syscall_resolve_name(call);
    if (number < 0) return;  // This architecture has no such call.
    errno = -seccomp_rule_add_array(context_.get(), action, number, tests.size(), tests.begin());
    if (errno != 0) throw_system_error(std::string("make a seccomp rule for ") + call);
  }

  void allow(const char* call, std::initializer_list<scmp_arg_cmp> tests = {}) {
    add(SCMP_ACT_ALLOW, call, tests);
  }

  std::vector<sock_filter> instructions() const {
    const Descriptor file(::memfd_create("filter", MFD_CLOEXEC));
    if (!file || seccomp_export_bpf(context_.get(), file.get()) != 0) {
      throw_system_error("compile the seccomp filter");
    }
    std::vector<sock_filter> code(BPF_MAXINSNS);
    const ssize_t size = ::pread(file.get(), code.data(), code.size() * sizeof code[0], 0);
    if (size <= 0) throw_system_error("read the seccomp filter");
    code.resize(size / sizeof code[0]);
    return code;
  }

 private:
  std::unique_ptr<void, void (*)(void*)> context_;
};

// Before ABI 3, Landlock lets O_TRUNC empty a file that is opened only for reading.
void allow_opening(FilterBuilder& filter, const char* call, unsigned flags) {
  filter.allow(call, {masked(flags, O_TRUNC, 0)});
  filter.allow(call, {masked(flags, O_ACCMODE, O_WRONLY)});
  filter.allow(call, {masked(flags, O_ACCMODE, O_RDWR)});
}

void allow_harmless_uses(FilterBuilder& filter) {
  allow_opening(filter, "open", 1);
  allow_opening(filter, "openat", 2);
  // Shared anonymous memory can be held without counting as resident.
  filter.allow("mmap", {masked(3, MAP_SHARED, 0)});
  filter.allow("mmap", {masked(3, MAP_ANONYMOUS, 0)});
  // Not F_SETOWN, which aims signals at any process, nor locks and leases.
  for (const int command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL}) {
    filter.allow("fcntl", {equal(1, command)});
  }
  for (const int request : {TCGETS, TIOCGWINSZ, FIONREAD, FIOCLEX, FIONCLEX}) {
    filter.allow("ioctl", {equal(1, request)});
  }
  const scmp_arg_cmp not_standard{0, SCMP_CMP_GT, STDERR_FILENO};
  filter.allow("fcntl", {not_standard, equal(1, F_SETFL)});
  filter.allow("ioctl", {not_standard, equal(1, FIONBIO)});
  for (const int option : {PR_SET_NAME, PR_GET_NAME}) filter.allow("prctl", {equal(0, option)});
  filter.allow("unshare", {equal(0, CLONE_FILES)});
  filter.allow("prlimit64", {equal(0, 0)});
  // A datagram pair could be used to send to any named socket.
  constexpr uint64_t kSocketType = 0xf;
  for (const int type : {SOCK_STREAM, SOCK_SEQPACKET}) {
    filter.allow("socketpair", {equal(0, AF_UNIX), masked(1, kSocketType, type)});
  }
}

// These calls succeed and do nothing.
void keep_streams_blocking(FilterBuilder& filter) {
  for (const uint64_t stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    filter.add(SCMP_ACT_ERRNO(0), "fcntl", {{0, SCMP_CMP_EQ, stream}, equal(1, F_SETFL)});
    filter.add(SCMP_ACT_ERRNO(0), "ioctl", {{0, SCMP_CMP_EQ, stream}, equal(1, FIONBIO)});
  }
}

// Answers that runtimes accept, where ENOSYS would stop them.
void decline_gently(FilterBuilder& filter, bool compiler) {
  // Go locks its cache, which no other compilation shares.
  if (compiler) filter.add(SCMP_ACT_ERRNO(0), "flock");
  // A build script marks its products as executable, which the cache does for it.
  for (const char* call : {"chmod", "fchmodat"}) {
    if (compiler) filter.add(SCMP_ACT_ERRNO(0), call);
  }
  filter.add(SCMP_ACT_ERRNO(EOPNOTSUPP), "fallocate");  // Go's linker
  filter.add(SCMP_ACT_ERRNO(0), "sched_setscheduler");  // Mono's threads
}

void refer_tasks_and_signals(FilterBuilder& filter) {
  filter.add(SCMP_ACT_NOTIFY, "clone", {masked(0, kNamespaceFlags | CLONE_PARENT, 0)});
  for (const char* call : {"fork", "vfork", "kill", "tkill", "tgkill"}) {
    filter.add(SCMP_ACT_NOTIFY, call);
  }
}

void restrict_tasks_and_signals(FilterBuilder& filter, bool may_fork) {
  const uint32_t forking = may_fork ? SCMP_ACT_ALLOW : SCMP_ACT_ERRNO(EPERM);
  const uint64_t kind = kNamespaceFlags | CLONE_PARENT | CLONE_THREAD;
  filter.allow("clone", {masked(0, kind, CLONE_THREAD)});
  filter.add(forking, "clone", {masked(0, kind, 0)});
  for (const char* call : {"fork", "vfork"}) filter.add(forking, call);
  for (const auto& [call, signal] : {std::pair{"kill", 1U}, {"tkill", 1U}, {"tgkill", 2U}}) {
    filter.allow(call, {equal(0, kOwnPid), {signal, SCMP_CMP_NE, SIGKILL}});
    // It ends by SIGSYS instead, so that a SIGKILL is known to come from outside.
    filter.add(SCMP_ACT_KILL_PROCESS, call, {equal(0, kOwnPid), {signal, SCMP_CMP_EQ, SIGKILL}});
  }
}

}  // namespace

CallFilter::CallFilter(const Confinement& confinement) : isolation_(confinement.isolation) {
  const bool compiler = confinement.role == Confinement::Role::kCompiler;
  // The user's own tools may be set-user-id, which any filter rules out.
  if (!isolation_.seccomp && compiler) return;
  FilterBuilder filter(isolation_.seccomp ? SCMP_ACT_ERRNO(ENOSYS) : SCMP_ACT_ALLOW);
  keep_streams_blocking(filter);
  if (isolation_.seccomp) {
    for (const char* call : kHarmlessCalls) filter.allow(call);
    allow_harmless_uses(filter);
    decline_gently(filter, compiler);
    if (isolation_.referrals) {
      refer_tasks_and_signals(filter);
    } else {
      restrict_tasks_and_signals(filter, compiler);
    }
  }
  instructions_ = filter.instructions();
}

bool CallFilter::enforce(int& listener) const {
  if (instructions_.empty()) return true;
  static std::array<sock_filter, BPF_MAXINSNS> code;
  const auto pid = static_cast<uint32_t>(::getpid());
  std::transform(instructions_.begin(), instructions_.end(), code.begin(), [pid](sock_filter step) {
    if (step.k == kOwnPid) step.k = pid;
    return step;
  });
  const sock_fprog program{static_cast<uint16_t>(instructions_.size()), code.data()};
  ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  const unsigned flags =
      isolation_.seccomp_flags | (isolation_.referrals ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0);
  const long result = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
  if (isolation_.referrals) listener = static_cast<int>(result);
  // A run without isolation must work on a kernel without seccomp.
  return result >= 0 || !isolation_.seccomp;
}

}  // namespace grader::sandbox
