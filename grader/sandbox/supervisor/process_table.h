#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

// What the kernel says of other processes. Of one that has gone, everything is zero or empty.

namespace grader::sandbox {

struct ProcessStatus {
  // Running, or waiting for a core or a disk.
  bool busy = false;
  pid_t group = 0;
  int threads = 0;
  int64_t resident_kb = 0;
};

// "/proc/<pid>/<name>".
std::string process_file(pid_t pid, const char* name);

// `busy` is of the thread `pid` alone.
ProcessStatus process_status(pid_t pid);

// The process as a whole, even after its first thread has ended.
ProcessStatus status_of_all_threads(pid_t pid);

// Whether it is blocked in reading, or waits without a time limit for something to read. False
// where the kernel does not tell.
bool waits_for_input(pid_t pid);

double process_cpu_seconds(pid_t pid);

// The size of the files that it holds open and that no longer have a name.
int64_t unnamed_file_bytes(pid_t pid);

// The live members of the group that `leader`, a child of ours, leads.
std::vector<pid_t> group_members(pid_t leader);

}  // namespace grader::sandbox
