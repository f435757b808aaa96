#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace grader::sandbox {

// The kernel mechanisms that confine a program. The default is none.
struct Isolation {
  // Landlock's ABI version, or 0.
  int landlock = 0;
  bool seccomp = false;
  // Whether a seccomp filter can refer a call to the supervisor.
  bool referrals = false;
  // What seccomp(2) is given to install a filter, besides the flag for referrals.
  unsigned seccomp_flags = 0;
  // Each supervisor runs its programs as an unprivileged user of their own. This stands in for
  // Landlock only for the files that require_hidden() has passed.
  bool separate_user = false;
};

// The ids of separate users: above those of accounts, and within the 16 bits that containers map.
inline constexpr uid_t kFirstSeparateUser = 60578;
inline constexpr uid_t kLastSeparateUser = 65519;

// What this machine offers, found by trying it. It leaves `separate_user` off.
Isolation available_isolation();

// The same, with `separate_user` on if there is no Landlock and this process has root's powers.
Isolation isolation_with_separate_user();

// The protections that are lost without the absent mechanisms.
std::vector<std::string> missing_protections(const Isolation& isolation);

}  // namespace grader::sandbox
