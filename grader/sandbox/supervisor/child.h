#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "grader/sandbox/sandbox.h"
#include "grader/sandbox/supervisor/call_filter.h"
#include "grader/sandbox/supervisor/file_rules.h"
#include "grader/sandbox/supervisor/private_copies.h"
#include "grader/sandbox/supervisor/referee.h"
#include "grader/sandbox/supervisor/scratch.h"
#include "grader/sandbox/supervisor/separate_user.h"
#include "grader/sandbox/supervisor/streams.h"

namespace grader::sandbox {

// Everything that is set up once and serves one child after another.
struct Cell {
  explicit Cell(Confinement wanted);

  Confinement confinement;
  SeparateUser user;
  PrivateCopies copies;
  Scratch scratch;
  Streams streams;
  FileRules file_rules;
  CallFilter call_filter;
};

// How a process ended. Warm servers send this too, as three native 64-bit integers.
struct Exit {
  int64_t wait_status = 0;
  int64_t cpu_microseconds = 0;
  int64_t peak_memory_kb = 0;
};

// A confined process and whatever it starts, which is one process group. All of it is killed on
// destruction.
class Child {
 public:
  // `extra` become its descriptors from 3 up. Throws HarnessError if it cannot be started.
  Child(const Cell& cell, const std::vector<std::string>& command, const Limits& limits,
        const std::vector<int>& extra = {});
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { stop(); }

  pid_t pid() const { return pid_; }
  // Readable once the first process has ended.
  int end_descriptor() const { return pidfd_.get(); }
  // Kernels before 5.2 give no such descriptor, so they have to be asked.
  bool ended_unannounced() const;
  Referee& referee() { return referee_; }

  // Kills and reaps the whole group, and tells how the first process ended.
  Exit stop();

 private:
  pid_t pid_ = 0;
  Descriptor pidfd_;
  Referee referee_;
};

}  // namespace grader::sandbox
