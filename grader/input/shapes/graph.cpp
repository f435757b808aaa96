#include <numeric>
#include <set>

#include "grader/input/cells.h"

namespace grader::input {
namespace {

// Passes over pairs of nodes or edges are for graphs with at most this many.
constexpr int64_t kMostPairedNodes = 16;

int64_t draw_parent(Random& random, int64_t node, int64_t nodes, Pattern pattern) {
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
      return node <= nodes / 2 ? node - 1 : random.between(0, nodes / 2);
    case Pattern::kLopsided:
      return random.between(std::max<int64_t>(0, node - 3), node - 1);
    default:
      return random.between(0, node - 1);
  }
}

// `places` ascend.
void keep_only(const std::vector<size_t>& places, auto& items) {
  for (size_t i = 0; i < places.size(); ++i) std::swap(items[i], items[places[i]]);
  items.resize(places.size());
}

// A tree is a connected graph whose number of edges follows from its nodes. The cells are weights,
// and the blocks are the rest of each edge's line.
struct Graph : Cells {
  void parse(DescriptionParser& parser) override {
    tree = source.find("tree") != nullptr;
    parser.length(*this, tree ? "tree" : "graph", false);
    if (const Yaml* from = source.find("from")) first_label = from->integer(0, 1);
    const Yaml* weights = source.find("weights");
    if (weights != nullptr) domain = parser.numbers(*weights);
    if (!tree) width = parser.amount(source.at("edges"));
    rules = {.weighted = weights != nullptr,
             .connected = tree || is_set(source, "connected"),
             .directed = is_set(source, "directed"),
             .acyclic = is_set(source, "acyclic"),
             .loops = is_set(source, "loops"),
             .parallel = is_set(source, "parallel"),
             .parents = is_set(source, "parents")};
    if (const Yaml* more = source.find("with")) parse_more_columns(parser, *more);
    if (rules.parents && (rules.weighted || !block.empty()))
      source.fail("a list of parents has no weights");
    if (rules.acyclic && (!rules.directed || rules.loops))
      source.fail("'acyclic' goes with 'directed: true', and without 'loops'");
    ordered = is_set(source, "ordered");
    // Edges that all point upwards have no cycle, and no two differ only in direction.
    if (ordered) rules.directed = rules.acyclic = false;
  }

  void parse_more_columns(DescriptionParser& parser, const Yaml& more) {
    if (more.is_map()) block = parser.form(more);
    const auto is_column = [](const auto& part) {
      return part->is_single() || !part->has_values();
    };
    if (block.empty() || !std::ranges::all_of(block, is_column))
      more.fail("expected the single values that end an edge's line, as in {c: 1..9, d: 0..c}");
    for (const auto& part : block) part->ends_line = false;
  }

  bool has_edges() const override { return true; }
  bool takes_whole_lines() const override { return !rules.parents; }
  int64_t size(const FieldValue& graph) const override {
    return std::ssize(graph.edges) * edge_size();
  }
  bool grows_with(size_t count, const Fields& /*siblings*/) const override {
    return (tree ? length.low : width).sole_slot() == count;
  }
  int64_t edge_size() const {
    const auto more = std::ranges::count_if(block, [](auto& part) { return part->is_single(); });
    return rules.parents ? 1 : (rules.weighted ? 3 : 2) + more;
  }
  int64_t edge_count(const Scope& scope, const FieldValue& graph) const {
    return tree ? std::max<int64_t>(graph.length - 1, 0) : scope(width);
  }

  std::vector<std::string> columns() const override {
    return {"u", "v", rules.weighted ? "w" : ""};
  }
  int64_t item_count(const FieldValue& graph) const override { return std::ssize(graph.edges); }
  Item item(FieldValue& graph, size_t column, int64_t index) const override {
    if (column == 2) return Cells::item(graph, 0, index);
    return {(column == 0 ? graph.edges[index].from : graph.edges[index].to) + first_label};
  }

  void order_ends(FieldValue& graph) const {
    for (Edge& edge : graph.edges) edge = undirected_unless(!ordered, edge);
  }

  std::vector<int64_t*> node_numbers(FieldValue& graph) const override {
    std::vector<int64_t*> ends;
    for (Edge& edge : graph.edges) {
      ends.push_back(&edge.from);
      if (!rules.parents) ends.push_back(&edge.to);
    }
    return ends;
  }

  void read(RecordReader& in, Interval lengths, FieldValue& graph) const override {
    graph.length = lengths.low;
    const int64_t count = edge_count(in, graph);
    const Interval weights = bounds(in);
    std::vector<const char*> places;
    for (int64_t i = 0; i < count; ++i) {
      places.push_back(in.next_place());
      if (rules.parents) {
        graph.edges.push_back({read_node(in, i + 1), i + 1});
        continue;
      }
      if (in.at_end()) in.fail(*this, in.last_end(), "expected {} edges, not {}", count, i);
      graph.edges.push_back({read_node(in, graph.length), read_node(in, graph.length)});
      if (ordered && graph.edges.back().from > graph.edges.back().to)
        in.fail(*this, places.back(), "the smaller node comes first");
      if (rules.weighted) read_cell(in, in.take(*this, "a weight"), weights, graph);
      if (!block.empty()) graph.blocks.push_back(in.block(block));
      in.end_line(*this);
    }
    if (const auto fault = find_edge_fault(rules, graph.length, graph.edges))
      in.fail(*this, places.empty() ? in.last_end() : places[fault->edge.value_or(0)], "{}",
              fault->cause);
  }

  int64_t read_node(RecordReader& in, int64_t count) const {
    const std::string_view text = in.take(*this, "a node");
    const Interval labels{first_label, count - 1 + first_label};
    const auto label = parse_integer(text);
    if (label && labels.holds(*label)) return *label - first_label;
    in.fail(*this, text.data(), "expected a node from {} to {}, not '{}'", labels.low, labels.high,
            clip(text, 30));
  }

  void write(const FieldValue& graph, std::string& text) const override {
    for (size_t i = 0; i < graph.edges.size(); ++i) {
      separated(text) += std::to_string(graph.edges[i].from + first_label);
      if (rules.parents) continue;
      separated(text) += std::to_string(graph.edges[i].to + first_label);
      if (rules.weighted) write_cells(graph, i, 1, text);
      if (i < graph.blocks.size()) write_block(block, graph.blocks[i], text);
      text += '\n';
    }
  }

  void generate(RecordGenerator& generator, FieldValue& graph) const override {
    graph.length = generator.choose_length(*this);
    generator.spend(*this, graph.length);
    const Interval possible = possible_edges(graph.length);
    generator.revise(width, possible.nearest(generator(width)));
    const int64_t count = edge_count(generator, graph);
    if (!possible.holds(count)) throw DeadEnd{this, "it cannot have that many edges"};
    generator.spend(*this, __int128_t{count} * 2);
    const Pattern pattern = generator.choose_pattern(*this);
    if (rules.connected || pattern != Pattern::kRandom) {
      for (int64_t node = 1; node < graph.length && node <= count; ++node)
        graph.edges.push_back({draw_parent(generator.random, node, graph.length, pattern), node});
    }
    const bool is_long = pattern == Pattern::kHighest || pattern == Pattern::kAscending;
    if (is_long && generator.habit_of(*this)) add_layers(graph.length, count, graph.edges);
    add_edges(generator.random, graph.length, count, graph.edges);
    if (!rules.parents && pattern != Pattern::kLowest && pattern != Pattern::kAscending)
      shuffle_graph(generator.random, graph.length, graph.edges);
    order_ends(graph);
    if (rules.weighted) generate_cells(generator, count, graph);
    for (int64_t i = 0; i < count && !block.empty(); ++i)
      graph.blocks.push_back(generator.inner_block(block));
  }

  // Along a path, they keep it long, and give it very many shortest ways.
  static void add_layers(int64_t nodes, size_t count, std::vector<Edge>& edges) {
    for (int64_t gap = 2; gap < nodes && edges.size() < count; ++gap) {
      for (int64_t node = 0; node + gap < nodes && edges.size() < count; ++node)
        edges.push_back({node, node + gap});
    }
  }

  void add_edges(Random& random, int64_t nodes, size_t count, std::vector<Edge>& edges) const {
    if (edges.size() == count) return;
    std::set<Edge> seen(edges.begin(), edges.end());
    while (edges.size() < count) {
      // An acyclic graph's edges all point upwards until the nodes are shuffled.
      const Edge edge =
          undirected_unless(rules.directed && !rules.acyclic,
                            {random.between(0, nodes - 1), random.between(0, nodes - 1)});
      if (edge.from == edge.to && !rules.loops) continue;
      if (rules.parallel || seen.insert(edge).second) edges.push_back(edge);
    }
  }

  void shuffle_graph(Random& random, int64_t nodes, std::vector<Edge>& edges) const {
    std::vector<int64_t> labels(nodes);
    std::iota(labels.begin(), labels.end(), 0);
    random.shuffle(labels);
    for (Edge& edge : edges) {
      edge = {labels[edge.from], labels[edge.to]};
      if (!rules.directed && random.chance(0.5)) std::swap(edge.from, edge.to);
    }
    random.shuffle(edges);
  }

  Interval possible_edges(int64_t nodes) const {
    const int64_t pairs = nodes * (nodes - 1) / (rules.directed && !rules.acyclic ? 1 : 2);
    const int64_t different = pairs + (rules.loops ? nodes : 0);
    return {rules.connected ? std::max<int64_t>(nodes - 1, 0) : 0,
            rules.parallel && different > 0 ? INT64_MAX : different};
  }

  bool enumerate(RecordEnumerator& walk, FieldValue& graph) const override {
    const int64_t count = edge_count(walk, graph);
    const Interval any{0, graph.length - 1};
    const int64_t own_values = rules.parents ? 1 : rules.weighted ? 3 : 2;
    if ((count > 0 && any.empty()) || !walk.spend(__int128_t{count} * own_values)) return false;
    for (int64_t i = 0; i < count; ++i) {
      graph.edges.push_back(rules.parents ? Edge{walk.choose_value({0, i}), i + 1}
                                          : Edge{walk.choose_value(any), walk.choose_value(any)});
      if (!block.empty() && !walk.block(block, graph.blocks.emplace_back())) return false;
    }
    return !rules.weighted || enumerate_cells(walk, count, graph);
  }

  void repair(RecordRepairer& repairer, FieldValue& graph) const override {
    if (const auto [first, count] = repairer.surplus(graph.length, length.high); count > 0) {
      const auto kept = remove_nodes(rules, graph.edges, first, count, tree || repairer.cut.relink);
      graph.length -= count;
      if (rules.weighted) keep_only(kept, graph.cells);
      if (!block.empty()) keep_only(kept, graph.blocks);
    }
    if (!tree) {
      const auto lost = repairer.surplus(std::ssize(graph.edges), width);
      lost.erase_from(graph.edges);
      if (rules.weighted) lost.erase_from(graph.cells);
      if (!block.empty()) lost.erase_from(graph.blocks);
      repairer.revise(width, std::ssize(graph.edges));
    }
    order_ends(graph);
    repair_cells(repairer, graph);
    for (Record& rest : graph.blocks) repairer.block(block, rest);
  }

  // Exchanges the numbers of two nodes, or the places of two edges.
  void add_swaps(RecordPlanner& planner, const FieldValue& original) const override {
    const int64_t nodes = original.length;
    const int64_t edges = std::ssize(original.edges);
    if (nodes > kMostPairedNodes || edges > kMostPairedNodes) return;
    planner.add(Pass::Style::kEach, nodes * nodes,
                [nodes](FieldValue& graph, int64_t pair, int64_t) {
                  const int64_t a = pair / nodes;
                  const int64_t b = pair % nodes;
                  for (Edge& edge : graph.edges) {
                    for (int64_t* node : {&edge.from, &edge.to})
                      *node = *node == a ? b : *node == b ? a : *node;
                  }
                  return Cut{};
                });
    planner.add(Pass::Style::kEach, edges * edges,
                [edges](FieldValue& graph, int64_t pair, int64_t) {
                  std::swap(graph.edges[pair / edges], graph.edges[pair % edges]);
                  if (!graph.cells.empty())
                    std::swap(graph.cells[pair / edges], graph.cells[pair % edges]);
                  return Cut{};
                });
  }

  bool tree = false;
  bool ordered = false;
  EdgeRules rules;
  int64_t first_label = 1;
};

}  // namespace

extern const Shape kTreeShape{
    "tree", {"weights", "with", "parents", "from", "ordered"}, make_field<Graph>};
extern const Shape kGraphShape{"graph",
                               {"edges", "weights", "with", "connected", "directed", "acyclic",
                                "loops", "parallel", "from", "ordered"},
                               make_field<Graph>};

}  // namespace grader::input
