#include "grader/sandbox/supervisor/machine_fault.h"

#include <csignal>

#include "grader/base/error.h"
#include "grader/sandbox/inherited_limits.h"

namespace grader::sandbox {
namespace {

using Ending = Run::Ending;

// A validator or checker of the Kattis kind gives its answer by exiting with 42 or 43.
bool ended_on_purpose(const Run& run) {
  return run.ending == Ending::kExited && (run.code == 0 || run.code == 42 || run.code == 43);
}

// Whether too little of an RLIMIT_ resource can end a run in this way.
bool could_cause(int resource, const Run& run) {
  const int signal = run.ending == Ending::kSignalled ? run.code : 0;
  switch (resource) {
    case RLIMIT_CPU:
      return signal == SIGKILL || signal == SIGXCPU;
    case RLIMIT_STACK:
      return signal == SIGSEGV || signal == SIGBUS || signal == SIGABRT;
    case RLIMIT_FSIZE:
      if (run.scratch_full && run.code == SIGXFSZ) return true;
      [[fallthrough]];
    default:
      // A runtime that cannot start a thread may wait for it for ever.
      return signal != 0 || run.ending == Ending::kExited || run.ending == Ending::kWallLimit;
  }
}

bool ran_out_of_disk(const Run& run, bool disk_was_full, const Scratch& scratch, int64_t allowed) {
  if (run.scratch_full) return false;
  // A program that ignores a failed write ends normally, or tries until its time is up.
  if (ended_on_purpose(run) ||
      (run.ending != Ending::kExited && run.ending != Ending::kSignalled)) {
    return disk_was_full && scratch.grown();
  }
  // It may have removed its files before we looked. Its word alone is not enough.
  const auto says = [&run](const char* text) { return run.errors.find(text) != std::string::npos; };
  return disk_was_full || ((says("No space left on device") || says("Disk quota exceeded")) &&
                           !scratch.has_room(allowed));
}

}  // namespace

void reject_machine_fault(const Run& run, const Circumstances& seen, const Cell& cell,
                          const Limits& limits) {
  const bool compiler = cell.confinement.role == Confinement::Role::kCompiler;
  const std::string subject = compiler ? "a compiler or interpreter" : "a program";
  if (ran_out_of_disk(run, seen.disk_was_full, cell.scratch, limits.scratch_mb() << 20)) {
    throw HarnessError("No space left on device: the disk of " +
                       cell.scratch.path().parent_path().string() + " was full while " + subject +
                       " ran; free some space, or set TMPDIR to another place");
  }
  if (ended_on_purpose(run)) return;
  std::string causes;
  for (const LowLimit& low : low_limits(limits, cell.confinement)) {
    if (could_cause(low.resource, run)) causes += (causes.empty() ? "" : " and ") + low.text;
  }
  if (!causes.empty()) {
    throw HarnessError(subject + " failed under " + causes +
                       ", which the grader inherited and cannot raise, so it gets no verdict; "
                       "start the grader without that limit");
  }
  if (seen.killed_from_outside && run.ending == Ending::kSignalled) {
    throw HarnessError(subject + " was killed from outside by " +
                       (run.code == SIGKILL
                            ? "SIGKILL, as when the machine or its container runs out of memory"
                            : "SIGTERM"));
  }
}

}  // namespace grader::sandbox
