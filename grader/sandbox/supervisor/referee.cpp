#include "grader/sandbox/supervisor/referee.h"

#include <sched.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

#include <cerrno>
#include <string>

#include "grader/sandbox/run.h"
#include "grader/sandbox/supervisor/process_table.h"

namespace grader::sandbox {
namespace {

// Since Linux 6.6, hands the core straight to the other side instead of waking it elsewhere.
constexpr unsigned long kSetListenerFlags = SECCOMP_IOW(4, __u64);
constexpr unsigned long kSynchronousWakeUp = 1;

bool same_process(pid_t one, pid_t other) {
  const std::string task = process_file(one, "task/") + std::to_string(other);
  return one > 0 && ::access(task.c_str(), F_OK) == 0;
}

}  // namespace

Referee::Referee(Descriptor listener) : listener_(std::move(listener)) {
  if (listener_) ::ioctl(listener_.get(), kSetListenerFlags, kSynchronousWakeUp);
}

int Referee::objection_to(const seccomp_notif& call) {
  const auto caller = static_cast<pid_t>(call.pid);
  const int number = call.data.nr;
  if (number == SYS_kill || number == SYS_tkill || number == SYS_tgkill) {
    if (!same_process(static_cast<pid_t>(call.data.args[0]), caller)) return EPERM;
    const auto signal = static_cast<uint32_t>(call.data.args[number == SYS_tgkill ? 2 : 1]);
    if (signal < signals_.size()) signals_.set(signal);
    return 0;
  }
  if (number == SYS_clone && (call.data.args[0] & CLONE_THREAD) != 0) {
    return process_status(caller).threads < kMostThreads ? 0 : EAGAIN;
  }
  fork_refused_ = forks_left_ == 0;
  if (fork_refused_) return EPERM;
  --forks_left_;
  return 0;
}

void Referee::rule_on_next_call() {
  seccomp_notif call{};
  // Either request fails if the caller has been killed meanwhile, which settles the matter.
  if (::ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) return;
  seccomp_notif_resp ruling{.id = call.id, .error = -objection_to(call)};
  if (ruling.error == 0) ruling.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  ::ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_SEND, &ruling);
}

}  // namespace grader::sandbox
