#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace grader {

// What one run may use. The wall-clock limit follows from the CPU limit.
struct Limits {
  double cpu_seconds = 2;
  int64_t memory_mb = 512;
  int64_t output_mb = 8;
};

// What was measured of one run. The sandbox's own failures are exceptions, never a Run.
struct Run {
  enum class Ending { kExited, kSignalled, kCpuLimit, kWallLimit, kMemoryLimit, kOutputLimit };

  Ending ending = Ending::kExited;
  int code = 0;  // The exit status or the signal.
  std::string output;
  std::string errors;
  double cpu_seconds = 0;
  double wall_seconds = 0;
  int64_t peak_memory_kb = 0;
  // The files that the caller asked for and the program wrote.
  std::map<std::string, std::string> files;
};

}  // namespace grader
