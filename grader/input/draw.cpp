#include "grader/input/draw.h"

#include <array>
#include <bit>
#include <numeric>
#include <set>

namespace grader {
namespace {

// The part of `bounds` within `reach` of its value nearest to zero.
Interval near_zero(Interval bounds, uint64_t reach) {
  const __int128_t centre = bounds.nearest(0);
  return {static_cast<int64_t>(std::max<__int128_t>(bounds.low, centre - reach)),
          static_cast<int64_t>(std::min<__int128_t>(bounds.high, centre + reach))};
}

}  // namespace

int64_t Draw::value(Interval bounds) {
  if (bounds.span() == 0) return bounds.low;
  if (spread_ == Spread::kNearZero) {
    bounds = near_zero(bounds, random_.chance(0.5) ? 3 : 9);
  } else if (random_.chance(0.125)) {
    return random_.pick(
        std::array{bounds.low, bounds.high, bounds.low + 1, bounds.high - 1, bounds.nearest(0)});
  } else if (spread_ == Spread::kAnyMagnitude) {
    bounds = near_zero(bounds, bounds.span() >> random_.below(std::bit_width(bounds.span())));
  }
  return random_.between(bounds.low, bounds.high);
}

std::vector<int64_t> Draw::values(size_t count, Interval bounds, Pattern pattern) {
  const int64_t usual = pattern == Pattern::kLowest    ? bounds.low
                        : pattern == Pattern::kHighest ? bounds.high
                                                       : value(bounds);
  std::vector<int64_t> drawn(count, usual);
  if (pattern == Pattern::kLowest || pattern == Pattern::kHighest || pattern == Pattern::kEqual)
    return drawn;
  for (int64_t& item : drawn) {
    if (pattern == Pattern::kExtremes) {
      item = random_.chance(0.5) ? bounds.low : bounds.high;
    } else if (pattern != Pattern::kLopsided || random_.chance(0.4)) {
      item = value(bounds);
    }
  }
  if (pattern == Pattern::kAscending) std::sort(drawn.begin(), drawn.end());
  if (pattern == Pattern::kDescending) std::sort(drawn.rbegin(), drawn.rend());
  return drawn;
}

std::vector<int64_t> Draw::distinct_values(size_t count, Interval bounds, Pattern pattern) {
  if (count == 0) return {};
  // Sorted values from a shorter range become distinct when each gains its position.
  bounds.high -= static_cast<int64_t>(count) - 1;
  std::vector<int64_t> drawn = values(count, bounds, pattern);
  std::sort(drawn.begin(), drawn.end());
  for (size_t i = 0; i < count; ++i) drawn[i] += static_cast<int64_t>(i);
  if (pattern == Pattern::kDescending) {
    std::reverse(drawn.begin(), drawn.end());
  } else if (pattern != Pattern::kAscending && pattern != Pattern::kLowest) {
    random_.shuffle(drawn);
  }
  return drawn;
}

std::vector<Edge> Draw::edges(const EdgeRules& rules, int64_t nodes, int64_t count,
                              Pattern pattern) {
  std::vector<Edge> drawn;
  if (rules.connected || pattern != Pattern::kRandom) {
    for (int64_t node = 1; node < nodes && node <= count; ++node)
      drawn.push_back({parent(node, nodes, pattern), node});
  }
  add_edges(rules, nodes, count, drawn);
  if (!rules.parents && pattern != Pattern::kLowest && pattern != Pattern::kAscending)
    disguise(rules, nodes, drawn);
  return drawn;
}

int64_t Draw::parent(int64_t node, int64_t nodes, Pattern pattern) {
  switch (pattern) {
    case Pattern::kLowest:
    case Pattern::kDescending:
      return 0;
    case Pattern::kHighest:
    case Pattern::kAscending:
      return node - 1;
    case Pattern::kEqual:
      return (node - 1) / 2;
    case Pattern::kExtremes:
      return node <= nodes / 2 ? node - 1 : random_.between(0, nodes / 2);
    case Pattern::kLopsided:
      return random_.between(std::max<int64_t>(0, node - 3), node - 1);
    default:
      return random_.between(0, node - 1);
  }
}

void Draw::add_edges(const EdgeRules& rules, int64_t nodes, size_t count,
                     std::vector<Edge>& edges) {
  if (edges.size() == count) return;
  std::set<Edge> seen(edges.begin(), edges.end());
  while (edges.size() < count) {
    // An acyclic graph's edges all point upwards until the nodes are shuffled.
    const Edge edge =
        undirected_unless(rules.directed && !rules.acyclic,
                          {random_.between(0, nodes - 1), random_.between(0, nodes - 1)});
    if (edge.from == edge.to && !rules.loops) continue;
    if (rules.parallel || seen.insert(edge).second) edges.push_back(edge);
  }
}

void Draw::disguise(const EdgeRules& rules, int64_t nodes, std::vector<Edge>& edges) {
  std::vector<int64_t> labels(nodes);
  std::iota(labels.begin(), labels.end(), 0);
  random_.shuffle(labels);
  for (Edge& edge : edges) {
    edge = {labels[edge.from], labels[edge.to]};
    if (!rules.directed && random_.chance(0.5)) std::swap(edge.from, edge.to);
  }
  random_.shuffle(edges);
}

Interval possible_edges(const EdgeRules& rules, int64_t nodes) {
  const int64_t pairs = nodes * (nodes - 1) / (rules.directed && !rules.acyclic ? 1 : 2);
  const int64_t different = pairs + (rules.loops ? nodes : 0);
  return {rules.connected ? std::max<int64_t>(nodes - 1, 0) : 0,
          rules.parallel && different > 0 ? INT64_MAX : different};
}

}  // namespace grader
