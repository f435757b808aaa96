#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "grader/problem/tracer.h"

namespace grader::program {

// Among an instrumented build's files: a line for each site, with "block" and the source lines
// that it runs, "fork" and the line of a condition, or "order" or "equality" for a comparison.
inline constexpr const char* kSitesFile = "grader.sites";

// What an instrumented run leaves in its folder, in native 64-bit numbers:
// - 1, unless it took too many steps;
// - for each site its hits, its marks, and the first and the last unequal operands;
// - then the strings that it compared, each padded with zeros to 32 bytes.
// A block's marks are a bit for each way in. A comparison's are bit 0 for equal, bits 1 to 30 for
// ever further below, and the next 30 for above. A fork has no hits, and its marks are a bit for
// each way out.
inline constexpr const char* kTraceFile = ".trace";

struct TraceSite {
  enum class Kind { kBlock, kFork, kOrder, kEquality };

  Kind kind = Kind::kBlock;
  std::vector<int> lines;
};

std::vector<TraceSite> read_sites(std::string_view text);

// The program may have written anything. Nothing if it is not a whole trace.
std::optional<Trace> read_trace(std::string_view bytes, const std::vector<TraceSite>& sites);

}  // namespace grader::program
