#pragma once

#include <atomic>

#include "grader/base/descriptor.h"

namespace grader::inline base {

// Turns SIGINT, SIGTERM and SIGHUP into a request that the functions below report, and ignores
// SIGPIPE. Call once, before starting threads.
void catch_interrupts();

bool interrupted();
void throw_if_interrupted();

// Becomes readable, and stays so, once interrupted. For poll(); negative before catch_interrupts.
int interrupt_descriptor();

// Interrupts one thread. That thread's interrupt_descriptor() then follows this, and not the
// signals.
class ThreadInterrupt {
 public:
  ThreadInterrupt();

  // For that thread to call. This must outlive it.
  void adopt() const;
  void raise();

 private:
  friend bool interrupted();
  friend int interrupt_descriptor();

  std::atomic<bool> raised_ = false;
  Descriptor event_;
};

}  // namespace grader::inline base
