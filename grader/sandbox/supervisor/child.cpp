#include "grader/sandbox/supervisor/child.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/close_range.h>
#include <linux/sched.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include "grader/base/error.h"
#include "grader/sandbox/inherited_limits.h"

namespace grader::sandbox {
namespace {

// Shared between the supervisor and the child, which runs in the supervisor's memory until exec.
struct Launch {
  const Cell& cell;
  const Limits& limits;
  std::vector<char*> arguments;
  std::vector<char*> environment;
  std::vector<int> descriptors;
  int listener = -1;
  const char* failed_step = nullptr;
  int error = 0;
};

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

// Sets a limit as near to `wanted` as ours allows.
bool set_limit(int resource, rlim_t wanted, bool raisable = false) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  limit.rlim_cur = std::min(wanted, limit.rlim_max);
  if (!raisable) limit.rlim_max = limit.rlim_cur;
  return ::setrlimit(resource, &limit) == 0;
}

bool set_limits(const Limits& limits, const Confinement& confinement) {
  const auto set = [&](int resource, bool raisable = false) {
    return set_limit(resource, needed_limit(resource, limits, confinement), raisable);
  };
  return set(RLIMIT_CPU) && set(RLIMIT_STACK, true) && set(RLIMIT_FSIZE) && set(RLIMIT_NOFILE) &&
         set_limit(RLIMIT_CORE, 0);
}

// Root keeps its user id, so that tools in its home still work, but none of its powers.
bool drop_privileges(const Isolation& isolation) {
  if (isolation.landlock == 0 && !isolation.seccomp) return true;
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  return syscall(SYS_capset, &header, none.data()) == 0 &&
         ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0;
}

// The supervisor's own descriptors are all above the ones that a child gets.
bool place_descriptors(const std::vector<int>& descriptors) {
  // First end the sharing of the descriptor table, which gave the supervisor the listener.
  // Containers forbid unshare() but not close_range(), which older kernels lack.
  if (syscall(__NR_close_range, ~0U, ~0U, CLOSE_RANGE_UNSHARE) != 0 && ::unshare(CLONE_FILES) != 0)
    return false;
  for (size_t place = 0; place < descriptors.size(); ++place) {
    if (::dup2(descriptors[place], static_cast<int>(place)) < 0) return false;
  }
  return true;
}

// Returns only on failure, with the step that failed.
const char* confine_and_execute(Launch& launch) {
  const Cell& cell = launch.cell;
  sigset_t none;
  sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  if (::setpgid(0, 0) != 0) return "make a process group for";
  if (::chdir(cell.scratch.path().c_str()) != 0) return "enter the scratch folder of";
  if (!cell.user.become()) return "change the user of";
  if (!drop_privileges(cell.confinement.isolation)) return "drop the privileges of";
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (!cell.file_rules.enforce()) return "apply Landlock to";
  if (!cell.call_filter.enforce(launch.listener)) return "apply seccomp to";
  if (!place_descriptors(launch.descriptors)) return "connect the streams of";
  if (!set_limits(launch.limits, cell.confinement)) return "set the limits of";
  ::execve(launch.arguments[0], launch.arguments.data(), launch.environment.data());
  return "start";
}

int child_main(void* shared) {
  Launch& launch = *static_cast<Launch*>(shared);
  launch.failed_step = confine_and_execute(launch);
  launch.error = errno;
  return 1;
}

int64_t microseconds(const timeval& time) { return time.tv_sec * 1'000'000 + time.tv_usec; }

}  // namespace

Cell::Cell(Confinement wanted)
    : confinement(std::move(wanted)),
      user(confinement.isolation.separate_user),
      copies(user, confinement.readable),
      file_rules(confinement.isolation.landlock, confinement.readable, scratch.path()),
      call_filter(confinement) {
  user.admit_to(scratch.path(), true);
  std::vector<std::string>& variables = confinement.environment;
  copies.redirect(variables);
  for (const std::string name : {"HOME=", "TMPDIR="}) {
    const auto sets_it = [&name](const std::string& given) { return given.starts_with(name); };
    if (std::none_of(variables.begin(), variables.end(), sets_it)) {
      variables.push_back(name + scratch.path().string());
    }
  }
}

Child::Child(const Cell& cell, const std::vector<std::string>& command, const Limits& limits,
             const std::vector<int>& extra) {
  Launch launch{cell, limits, pointers_to(command), pointers_to(cell.confinement.environment)};
  for (const int end : cell.streams.program_ends()) launch.descriptors.push_back(end);
  launch.descriptors.insert(launch.descriptors.end(), extra.begin(), extra.end());
  for (const int descriptor : launch.descriptors) cell.user.give(descriptor);

  alignas(16) static std::array<char, 64 << 10> stack;
  int pidfd = -1;
  constexpr int kFlags = CLONE_VM | CLONE_VFORK | CLONE_FILES | CLONE_PIDFD | SIGCHLD;
  const pid_t pid = ::clone(child_main, stack.data() + stack.size(), kFlags, &launch, &pidfd);
  if (pid < 0) throw_system_error("start a process");
  pid_ = pid;
  pidfd_ = Descriptor(pidfd);
  referee_ = Referee(Descriptor(launch.listener));
  if (launch.failed_step != nullptr) {
    stop();
    errno = launch.error;
    throw_system_error(launch.failed_step + (" " + command[0]));
  }
}

bool Child::ended_unannounced() const {
  siginfo_t end{};
  return !pidfd_ && ::waitid(P_PID, pid_, &end, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         end.si_pid != 0;
}

Exit Child::stop() {
  if (pid_ == 0) return {};
  const pid_t leader = std::exchange(pid_, 0);
  ::kill(-leader, SIGKILL);
  ::kill(leader, SIGKILL);
  int status = 0;
  rusage usage{};
  ::wait4(leader, &status, __WALL, &usage);
  while (::waitpid(-leader, nullptr, __WALL) > 0) {
  }
  return {status, microseconds(usage.ru_utime) + microseconds(usage.ru_stime), usage.ru_maxrss};
}

}  // namespace grader::sandbox
