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
    kSlide,  // As kLower, but only if one or two steps down work.
  };

  Style style = Style::kEach;
  size_t count = 0;
  std::function<Candidate(size_t, uint64_t)> edit;
  std::function<uint64_t(size_t)> distance;
  // It seldom pays, so it waits for a round in which the others change nothing.
  bool last_resort = false;
};

// Deletes two of `count` things that are not next to each other, such as matching brackets. It
// does nothing if there are many.
Pass pair_deletions(size_t count, const std::function<Candidate(size_t early, size_t late)>& erase);

// The passes that apply to an input, those that delete the most first.
using Planner = std::function<std::vector<Pass>(const std::string& input)>;

// Goes round the passes until a whole round changes nothing. A large input is costly to run, so
// every pass makes its large cuts before any makes its fine ones.
std::unique_ptr<Reduction> run_passes(std::string input, Planner planner);

}  // namespace grader::input
