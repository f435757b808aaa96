#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace grader::input {

// What the edges of a tree or graph must be like.
struct EdgeRules {
  bool weighted = false;
  bool connected = false;
  bool directed = false;
  bool acyclic = false;
  bool loops = false;
  bool parallel = false;
  // Written as one line that gives each node but the first an earlier one as its parent.
  bool parents = false;
};

// Nodes are numbered from 0.
struct Edge {
  int64_t from = 0;
  int64_t to = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted comparison.
  auto operator<=>(const Edge&) const = default;
};

// The same for any two edges that are parallel.
inline Edge undirected_unless(bool directed, Edge edge) {
  return directed || edge.from <= edge.to ? edge : Edge{edge.to, edge.from};
}

bool is_connected(int64_t nodes, const std::vector<Edge>& edges);
bool has_directed_cycle(const std::vector<Edge>& edges);

struct EdgeFault {
  // The edge that breaks a rule, or nothing if it is the whole graph.
  std::optional<size_t> edge;
  std::string cause;
};

std::optional<EdgeFault> find_edge_fault(const EdgeRules& rules, int64_t nodes,
                                         const std::vector<Edge>& edges);

// Takes out the `count` nodes from `first` on, and numbers the later ones down. With `contract`,
// a neighbour inherits their edges, so that what was connected stays so. Returns the former
// positions of the edges that remain.
std::vector<size_t> remove_nodes(const EdgeRules& rules, std::vector<Edge>& edges, int64_t first,
                                 int64_t count, bool contract);

}  // namespace grader::input
