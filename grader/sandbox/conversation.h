#pragma once

#include <functional>

#include "grader/sandbox/run.h"
#include "grader/sandbox/transcript.h"

// How a conversation works. Each side runs in a sandbox of its own, and two pipes join them. The
// grader holds the writing ends too, so that neither side meets the end of its input until the
// grader has seen why. Both supervisors tell it what their side is doing, which shows a deadlock.

namespace grader::sandbox {

struct Party {
  // Called once, on another thread, with a line added to `invocation`. It must not compile.
  std::function<Run(const Invocation&)> run;
  Invocation invocation;
  // Whether such an ending lets the other side go on.
  std::function<bool(const Run&)> ended_well = &Run::succeeded;
};

// A side that was stopped because of the other has Run::Ending::kWallLimit.
struct Conversation {
  Run program;
  Run interactor;
  // Whose fault came first, if either ended badly or kept the other waiting too long.
  enum class Fault { kNone, kProgram, kInteractor } first_fault = Fault::kNone;
};

// With a transcript, every byte is relayed through the grader, which is slower. Throws what the
// parties throw.
Conversation converse(Party program, Party interactor, Transcript* transcript);

}  // namespace grader::sandbox
