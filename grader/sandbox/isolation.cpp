#include "grader/sandbox/isolation.h"

#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <algorithm>
#include <thread>

#include "grader/base/descriptor.h"

namespace grader {
namespace {

int install_harmless_filter(unsigned flags) {
  sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  const sock_fprog program{1, &allow};
  return static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program));
}

Isolation probe_isolation() {
  Isolation found;
  const long abi =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  found.landlock = static_cast<int>(std::max(abi, 0L));
  // A filter binds only the thread that installs it.
  std::thread([&found] {
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    const Descriptor listener(install_harmless_filter(SECCOMP_FILTER_FLAG_NEW_LISTENER));
    // The supervisor lets a referred call go on, which came in the same kernel as this flag.
    constexpr unsigned kFlagOfLinux57 = SECCOMP_FILTER_FLAG_TSYNC_ESRCH;
    found.referrals = listener && install_harmless_filter(kFlagOfLinux57) == 0;
    found.seccomp = listener || install_harmless_filter(0) == 0;
  }).join();
  return found;
}

}  // namespace

Isolation available_isolation() {
  static const Isolation found = probe_isolation();
  return found;
}

std::vector<std::string> missing_protections(const Isolation& isolation) {
  std::vector<std::string> missing;
  if (isolation.landlock == 0) missing.emplace_back("file access (Landlock)");
  if (!isolation.seccomp) missing.emplace_back("network access (seccomp)");
  if (!isolation.referrals) missing.emplace_back("processes and signals (seccomp notification)");
  return missing;
}

}  // namespace grader
