#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/problem/simplifier.h"

namespace grader::input {

// An edited input, or nothing if the edit does not apply or would make it invalid.
using Candidate = std::optional<std::string>;

// One way of simplifying an input, which applies to `count` things in it. Candidates are made
// only when their turn comes.
struct Pass {
  enum class Style {
    kRuns,   // edit(first, length): all the things, then halves, and so on down to single ones.
    kEach,   // edit(thing, 0).
    kLower,  // edit(thing, distance): puts it nearer to its simplest than distance(thing).
  };

  Style style = Style::kEach;
  size_t count = 0;
  std::function<Candidate(size_t, uint64_t)> edit;
  std::function<uint64_t(size_t)> distance;
};

// The passes that apply to an input, those that delete the most first.
using Planner = std::function<std::vector<Pass>(const std::string& input)>;

// Goes round the passes until a whole round changes nothing.
std::unique_ptr<Reduction> run_passes(std::string input, Planner planner);

}  // namespace grader::input
