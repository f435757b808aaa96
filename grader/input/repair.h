#pragma once

#include "grader/input/record.h"

namespace grader {

// Where the parts that have become too long lose their surplus.
struct Cut {
  // The count that was lowered by `length`, if any, and the first of the things that it loses.
  std::optional<size_t> slot;
  const Value* count = nullptr;
  int64_t first = INT64_MAX;
  int64_t length = 1;
  // Values that point at those things follow them to their new positions, and the edges of a
  // lost node pass to a neighbour.
  bool relink = false;
};

// Brings an edited record back within its description as far as shortening its parts and moving
// values into their ranges can. Returns its text if that was enough.
std::optional<std::string> repair(const Description& description, Record& record, Cut cut = {});

}  // namespace grader
