#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader::sandbox {

inline constexpr int kMostThreads = 256;

// What one run may use. The wall-clock limit follows from the CPU limit.
struct Limits {
  double cpu_seconds = 2;
  int64_t memory_mb = 512;
  int64_t output_mb = 8;

  // How long a program may wait with no thread ready to run. Waiting for a core is not counted.
  double idle_seconds() const { return cpu_seconds + 1; }
  double wall_seconds() const { return 10 * cpu_seconds + 10; }
  // The size of the files that it may write.
  int64_t scratch_mb() const { return output_mb > 64 ? output_mb : 64; }
};

// The caller's descriptors that join a run to another; see conversation.h. Such a run has no limit
// on waiting. It sends an Activity to `control` at every sample, and is stopped when that closes.
struct Line {
  enum class Activity : char { kBusy, kReading, kWaiting };
  static constexpr int kSampleMilliseconds = 5;

  int input = -1;
  int output = -1;
  int control = -1;
};

// What a program is given for one run.
struct Invocation {
  std::string_view input;
  Limits limits;
  std::vector<std::string> arguments;
  // Put in the working folder first, by relative path. A path that ends in / is an empty folder.
  std::map<std::string, std::string> files;
  // Relative paths to read back into Run::files. One that ends in / stands for its files.
  std::vector<std::string> collect;
  // Allows a warm start, whose behaviour can differ from a fresh process's.
  bool warm = false;
  // Hands over each line only once the last has been read, to measure Run::unread_bytes. Not warm.
  bool line_by_line = false;
  // Takes the place of `input` and Run::output. Not warm.
  std::optional<Line> line;

  // A warm server takes its arguments in one write to a pipe.
  bool fits_warm_request() const {
    constexpr size_t kLongest = 4000;
    size_t length = 0;
    for (const std::string& argument : arguments) length += argument.size() + 1;
    return length <= kLongest;
  }
};

// What was measured of one run. The sandbox's own failures are exceptions, never a Run.
struct Run {
  enum class Ending { kExited, kSignalled, kCpuLimit, kWallLimit, kMemoryLimit, kOutputLimit };

  Ending ending = Ending::kExited;
  int code = 0;  // The exit status or the signal.
  std::string output;
  // Beyond a megabyte, only the start and the end.
  std::string errors;
  double cpu_seconds = 0;
  double wall_seconds = 0;
  int64_t peak_memory_kb = 0;
  // The files that the caller asked for and the program wrote.
  std::map<std::string, std::string> files;
  // With kOutputLimit: it was the files that grew too large or too many, not standard output.
  bool scratch_full = false;
  // With kWallLimit: it and the other side of its conversation were both waiting to read.
  bool deadlocked = false;
  // It tried to start a process and was refused. Known only with seccomp notification.
  bool fork_refused = false;
  // It came from a warm start.
  bool warm = false;

  int64_t unread_bytes = 0;

  bool succeeded() const { return ending == Ending::kExited && code == 0; }
};

}  // namespace grader::sandbox
