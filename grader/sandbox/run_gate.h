#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

#include "grader/base/descriptor.h"
#include "grader/base/files.h"

namespace grader::sandbox {

// Lets child processes run side by side, or one of them alone. Cores share caches and often a
// physical core, so company inflates even CPU time. Sandbox::run takes a shared pass, unless its
// thread holds a pass already.
class RunGate {
 public:
  // Holds a place for one run. It stays with the thread that made it.
  class Pass {
   public:
    Pass(RunGate& gate, bool alone);
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass();

    // Whether another run has overlapped this one so far.
    bool had_company() const;

   private:
    RunGate& gate_;
    const bool alone_;
    bool joined_others_ = false;
    uint64_t number_ = 0;
    Descriptor turnstile_;
    Descriptor room_;
  };

  // The gate of all sandboxes in this process.
  static RunGate& shared();

  bool admitted_this_thread();

  // Makes one gate of those of all processes that name this folder. Call it before any run.
  void share_through(fs::path folder) { folder_ = std::move(folder); }

 private:
  fs::path folder_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::thread::id> inside_;
  int wanting_solitude_ = 0;
  uint64_t admitted_ = 0;
};

}  // namespace grader::sandbox
