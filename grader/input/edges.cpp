#include "grader/input/edges.h"

#include <set>
#include <unordered_map>
#include <utility>

namespace grader::input {
namespace {

// Disjoint sets of nodes. A graph may have far more nodes than edges, hence the map.
class Components {
 public:
  int64_t root(int64_t node) {
    int64_t top = node;
    for (auto up = parents_.find(top); up != parents_.end(); up = parents_.find(top))
      top = up->second;
    while (node != top) node = std::exchange(parents_[node], top);
    return top;
  }

  // Both must be roots, and differ.
  void attach(int64_t child, int64_t parent) { parents_[child] = parent; }
  int64_t joins() const { return static_cast<int64_t>(parents_.size()); }

 private:
  std::unordered_map<int64_t, int64_t> parents_;
};

}  // namespace

bool is_connected(int64_t nodes, const std::vector<Edge>& edges) {
  Components components;
  for (const Edge& edge : edges) {
    const int64_t from = components.root(edge.from);
    const int64_t to = components.root(edge.to);
    if (from != to) components.attach(to, from);
  }
  return components.joins() >= nodes - 1;
}

bool has_directed_cycle(const std::vector<Edge>& edges) {
  std::unordered_map<int64_t, std::vector<int64_t>> successors;
  std::unordered_map<int64_t, size_t> waiting_for;
  for (const Edge& edge : edges) {
    successors[edge.from].push_back(edge.to);
    ++waiting_for[edge.to];
  }
  std::vector<int64_t> ready;
  for (const auto& entry : successors) {
    if (!waiting_for.contains(entry.first)) ready.push_back(entry.first);
  }
  size_t followed = 0;
  for (size_t i = 0; i < ready.size(); ++i) {
    for (const int64_t next : successors[ready[i]]) {
      ++followed;
      if (--waiting_for[next] == 0) ready.push_back(next);
    }
  }
  return followed < edges.size();
}

std::optional<EdgeFault> find_edge_fault(const EdgeRules& rules, int64_t nodes,
                                         const std::vector<Edge>& edges) {
  std::set<Edge> seen;
  for (size_t i = 0; i < edges.size(); ++i) {
    if (!rules.loops && edges[i].from == edges[i].to)
      return EdgeFault{i, "this edge joins a node to itself"};
    if (!rules.parallel && !seen.insert(undirected_unless(rules.directed, edges[i])).second)
      return EdgeFault{i, "this edge is given twice"};
  }
  if (rules.connected && !is_connected(nodes, edges))
    return EdgeFault{std::nullopt, "the edges do not connect all the nodes"};
  if (rules.acyclic && has_directed_cycle(edges))
    return EdgeFault{std::nullopt, "the edges form a cycle"};
  return std::nullopt;
}

std::vector<size_t> remove_nodes(const EdgeRules& rules, std::vector<Edge>& edges, int64_t first,
                                 int64_t count, bool contract) {
  const auto doomed = [&](int64_t node) { return node >= first && node - first < count; };
  Components heirs;
  for (size_t i = 0; contract && i < edges.size(); ++i) {
    const int64_t from = heirs.root(edges[i].from);
    const int64_t to = heirs.root(edges[i].to);
    if (from == to) continue;
    if (doomed(to)) {
      heirs.attach(to, from);
    } else if (doomed(from)) {
      heirs.attach(from, to);
    }
  }
  std::vector<size_t> positions;
  std::vector<Edge> kept;
  std::set<Edge> seen;
  for (size_t i = 0; i < edges.size(); ++i) {
    Edge edge{heirs.root(edges[i].from), heirs.root(edges[i].to)};
    const bool collapsed = edge.from == edge.to && edges[i].from != edges[i].to;
    if (doomed(edge.from) || doomed(edge.to) || collapsed) continue;
    for (int64_t* node : {&edge.from, &edge.to}) *node -= *node >= first ? count : 0;
    if (!rules.parallel && !seen.insert(undirected_unless(rules.directed, edge)).second) continue;
    positions.push_back(i);
    kept.push_back(edge);
  }
  edges = std::move(kept);
  return positions;
}

}  // namespace grader::input
