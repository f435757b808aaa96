#include "grader/sandbox/isolation.h"

#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <thread>

#include "grader/base/descriptor.h"

namespace grader::sandbox {
namespace {

int install_harmless_filter(unsigned flags) {
  sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  const sock_fprog program{1, &allow};
  return static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program));
}

Isolation probe_isolation() {
  Isolation found;
  const long abi =
      syscall(__NR_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  found.landlock = static_cast<int>(std::max(abi, 0L));
  // A filter binds only the thread that installs it.
  std::thread([&found] {
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    // Without SPEC_ALLOW, kernels before 5.16 slow a filtered program down with mitigations.
    // gVisor rejects the flag.
    if (install_harmless_filter(SECCOMP_FILTER_FLAG_SPEC_ALLOW) == 0) {
      found.seccomp_flags = SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    }
    found.seccomp = install_harmless_filter(found.seccomp_flags) == 0;
    const unsigned listening = found.seccomp_flags | SECCOMP_FILTER_FLAG_NEW_LISTENER;
    // The supervisor lets a referred call go on, which came in the same kernel as this flag.
    constexpr unsigned kFlagOfLinux57 = SECCOMP_FILTER_FLAG_TSYNC_ESRCH;
    found.referrals = install_harmless_filter(kFlagOfLinux57) == 0 &&
                      Descriptor(install_harmless_filter(listening));
  }).join();
  return found;
}

bool can_run_separate_users() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> held{};
  constexpr uint32_t kNeeded = 1 << CAP_SETUID | 1 << CAP_SETGID | 1 << CAP_CHOWN | 1 << CAP_KILL |
                               1 << CAP_DAC_OVERRIDE | 1 << CAP_FOWNER;
  bool able = ::getuid() == 0 && syscall(SYS_capget, &header, held.data()) == 0 &&
              (held[0].effective & kNeeded) == kNeeded;
  // A user namespace may lack the ids. The bare call changes only this thread.
  std::thread([&able] {
    able = able && syscall(SYS_setresuid, -1, kLastSeparateUser, -1) == 0;
  }).join();
  return able;
}

}  // namespace

Isolation available_isolation() {
  static const Isolation found = probe_isolation();
  return found;
}

Isolation isolation_with_separate_user() {
  Isolation isolation = available_isolation();
  static const bool stands_in = isolation.landlock == 0 && can_run_separate_users();
  isolation.separate_user = stands_in;
  return isolation;
}

std::vector<std::string> missing_protections(const Isolation& isolation) {
  std::vector<std::string> missing;
  if (isolation.landlock == 0 && !isolation.separate_user) {
    missing.emplace_back("file access (Landlock)");
  }
  if (!isolation.seccomp) missing.emplace_back("network access (seccomp)");
  if (!isolation.seccomp) missing.emplace_back("processes and signals (seccomp)");
  return missing;
}

}  // namespace grader::sandbox
