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

// Interrupts the threads that work within it. Signals still do, and so does its outer one.
class ThreadInterrupt {
 public:
  // The calling thread works within `interrupt`, which may be null, while this lives.
  class Scope {
   public:
    explicit Scope(const ThreadInterrupt* interrupt);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    const ThreadInterrupt* before_;
  };

  // `outer` must outlive it.
  explicit ThreadInterrupt(const ThreadInterrupt* outer = nullptr);
  virtual ~ThreadInterrupt() = default;

  // The innermost of the calling thread, or null.
  static const ThreadInterrupt* current();

  void raise();
  bool is_raised() const { return raised_ || (outer_ != nullptr && outer_->is_raised()); }
  // Until it or an outer one is due to be raised. Infinite if none is.
  virtual double seconds_left() const;

 private:
  friend int interrupt_descriptor();

  const ThreadInterrupt* const outer_;
  std::atomic<bool> raised_ = false;
  Descriptor event_;
  Descriptor any_event_;
};

}  // namespace grader::inline base
