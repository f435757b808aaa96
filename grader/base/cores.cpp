#include "grader/base/cores.h"

#include <sched.h>

#include <utility>

namespace grader::inline base {
namespace {

thread_local int pinned_core = -1;
const std::vector<int> kCoresAtStart = allowed_cores();

}  // namespace

void allow_cores(const std::vector<int>& cores) {
  cpu_set_t set;
  CPU_ZERO(&set);
  for (const int core : cores) CPU_SET(core, &set);
  sched_setaffinity(0, sizeof set, &set);
}

std::vector<int> allowed_cores() {
  std::vector<int> cores;
  cpu_set_t set;
  if (sched_getaffinity(0, sizeof set, &set) != 0) return cores;
  for (int core = 0; std::ssize(cores) < CPU_COUNT(&set); ++core) {
    if (CPU_ISSET(core, &set)) cores.push_back(core);
  }
  return cores;
}

void allow_all_cores() { allow_cores(kCoresAtStart); }

CorePin::CorePin(int core)
    : cores_before_(allowed_cores()), pin_before_(std::exchange(pinned_core, core)) {
  allow_cores({core});
}

CorePin::~CorePin() {
  allow_cores(cores_before_);
  pinned_core = pin_before_;
}

int CorePin::current() { return pinned_core; }

}  // namespace grader::inline base
