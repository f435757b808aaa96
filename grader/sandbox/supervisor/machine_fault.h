#pragma once

#include "grader/sandbox/supervisor/child.h"

namespace grader::sandbox {

// What the supervisor saw of a run besides its measurements.
struct Circumstances {
  // A signal ended it that neither the supervisor nor the program sent.
  bool killed_from_outside = false;
  bool disk_was_full = false;
};

// Throws a HarnessError that names the cause if the run's ending may be the machine's doing: an
// inherited limit, a full disk or a signal from outside. The scratch folder must be as the run left
// it.
void reject_machine_fault(const Run& run, const Circumstances& seen, const Cell& cell,
                          const Limits& limits);

}  // namespace grader::sandbox
