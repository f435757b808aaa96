#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "grader/base/random.h"
#include "grader/input/edges.h"

namespace grader {

// How the values of one array, or the edges of one tree, stand to each other.
enum class Pattern {
  kRandom,
  kLowest,      // A star round the first node.
  kHighest,     // A path through shuffled nodes.
  kAscending,   // A path in order.
  kDescending,  // A star round any node.
  kEqual,       // A binary tree.
  kExtremes,    // Only the two ends of the range; a caterpillar.
  kLopsided,    // Mostly one value; a deep tree.
};

// Where in its range a value tends to fall.
enum class Spread { kNearZero, kAnyMagnitude, kUniform };

// Seeded values and edges that favour boundaries.
class Draw {
 public:
  Draw(Random& random, Spread spread) : random_(random), spread_(spread) {}

  // No interval given to these may be empty.
  int64_t value(Interval bounds);
  std::vector<int64_t> values(size_t count, Interval bounds, Pattern pattern);
  // `bounds` must hold `count` values.
  std::vector<int64_t> distinct_values(size_t count, Interval bounds, Pattern pattern);

  // `count` must be within possible_edges.
  std::vector<Edge> edges(const EdgeRules& rules, int64_t nodes, int64_t count, Pattern pattern);

 private:
  int64_t parent(int64_t node, int64_t nodes, Pattern pattern);
  void add_edges(const EdgeRules& rules, int64_t nodes, size_t count, std::vector<Edge>& edges);
  void disguise(const EdgeRules& rules, int64_t nodes, std::vector<Edge>& edges);

  Random& random_;
  Spread spread_;
};

// How many edges a graph with these rules can have.
Interval possible_edges(const EdgeRules& rules, int64_t nodes);

}  // namespace grader
