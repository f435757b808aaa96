#pragma once

#include <string>
#include <vector>

namespace grader {

// The kernel mechanisms that confine a program. The default is none.
struct Isolation {
  // Landlock's ABI version, or 0.
  int landlock = 0;
  bool seccomp = false;
  // Whether a seccomp filter can refer a call to the supervisor.
  bool referrals = false;
};

// What this machine offers, found by trying it.
Isolation available_isolation();

// The protections that are lost without the absent mechanisms.
std::vector<std::string> missing_protections(const Isolation& isolation);

}  // namespace grader
