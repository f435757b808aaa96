#include "grader/program/tool_fault.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "grader/base/text.h"

namespace grader::program {
namespace {

// Shells and the JVM turn a fatal signal into this exit status plus its number.
constexpr int kSignalStatus = 128;
// A shell's statuses for a command that it cannot run or find.
constexpr int kCannotRun = 126;
constexpr int kNotFound = 127;
constexpr size_t kLongestFaultLine = 300;

// A driver exits with the same status whether its subprocess met a bad source or a bad machine, so
// only its words tell. Compilers run in the C locale.
constexpr auto kFaultSigns = std::to_array<std::string_view>({
    // The system's errors, in any tool's message.
    "No space left on device",
    "no space left on device",
    "Disk quota exceeded",
    "Read-only file system",
    "Input/output error",
    "Cannot allocate memory",
    "Too many open files",
    "Resource temporarily unavailable",
    // A subprocess died, as gcc, collect2, clang, rustc and go put it.
    "signal terminated program",
    "terminated with signal",
    "failed due to signal",
    "failed: signal: ",
    ": signal: killed",
    "internal compiler error",
    // No memory, as GCC, binutils, LLVM, rustc, the JVM and V8 put it.
    "out of memory allocating",
    "LLVM ERROR: out of memory",
    "heap out of memory",
    "Fatal process ",
    "memory exhausted",
    "memory allocation of ",
    "insufficient memory for the Java",
    "Error occurred during initialization of VM",
    "java.lang.OutOfMemoryError",
    // A broken installation.
    "cannot execute",
    "cannot find -l",
    "cannot find 'ld'",
    "cannot find crt",
    "cannot find libasan",
    "error while loading shared libraries",
    "linker `cc` not found",
});

std::string killed_by(int signal) {
  return fmt::format("was killed by signal {} ({})", signal, ::strsignal(signal));
}

}  // namespace

std::optional<std::string> tool_fault(const sandbox::Run& run,
                                      const std::map<std::string, std::string>& sources) {
  if (run.succeeded()) return std::nullopt;
  if (run.ending == sandbox::Run::Ending::kCpuLimit) return "ran out of time";
  if (run.ending == sandbox::Run::Ending::kWallLimit) return "stalled";
  if (run.ending == sandbox::Run::Ending::kSignalled) return killed_by(run.code);
  if (run.code > kSignalStatus && run.code <= kSignalStatus + SIGSYS) {
    return killed_by(run.code - kSignalStatus);
  }
  const std::string said = run.output + "\n" + run.errors;
  for (const std::string_view sign : kFaultSigns) {
    const size_t at = said.find(sign);
    const auto holds_sign = [sign](const auto& source) {
      return source.second.find(sign) != std::string::npos;
    };
    if (at == std::string::npos || std::ranges::any_of(sources, holds_sign)) continue;
    const size_t line = said.rfind('\n', at) + 1;
    const size_t start = std::max(line, at - std::min(at, kLongestFaultLine));
    const std::string text = said.substr(start, said.find('\n', at) - start);
    return "failed: " + clip(trim(text), 2 * kLongestFaultLine);
  }
  if (run.code == kCannotRun || run.code == kNotFound) {
    return "failed: " + clip(trim(said), 2 * kLongestFaultLine);
  }
  return std::nullopt;
}

}  // namespace grader::program
