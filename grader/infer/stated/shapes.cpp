#include <algorithm>

#include "grader/base/text.h"
#include "grader/infer/stated/claims.h"
#include "grader/infer/stated/speller.h"

namespace grader::infer {
namespace {

bool is_of_graphs(const Formula& rule) {
  return rule.kind == Formula::kCall && rule.operands.empty();
}

bool is_claimed(const std::vector<Stated>& claims, const std::vector<std::string>& functions,
                const std::string& name = "") {
  return std::ranges::any_of(claims, [&](const Stated& stated) {
    const Formula& rule = stated.claim.rule;
    return rule.kind == Formula::kCall && contains(functions, rule.text) &&
           (name.empty() || (!rule.operands.empty() && rule.operands[0].text == name));
  });
}

// Says whether the claim is that a text has a length, which it then gets.
bool fix_length(const Values& values, const Values::Instance& instance) {
  const Formula& rule = instance.rule;
  Speller speller(values, instance);
  for (size_t side = 0; rule.is("=") && side < 2; ++side) {
    const Value* text = speller.measured_by(rule.operands[side]);
    if (text == nullptr || text != speller.latest()) continue;
    const auto length =
        linear_of(rule.operands[1 - side], std::bind_front(&Speller::atom_of, &speller));
    if (!length || length->whole() != length) return false;
    // A list has its count already.
    if (!text->is_text() || text->part->shape == Part::kGrid)
      return text->dimensions() > 0 || text->table();
    std::erase_if(text->item().rules,
                  [](const Rule& other) { return other.kind == Rule::kLength; });
    text->item().size = length->text();
    // Any other length is also a pair of bounds, or a limit that is stated for it would replace it.
    return length->terms.empty() || values.find(length->text(), instance.form) != nullptr;
  }
  return false;
}

void make_grid(Part& repeat, const std::vector<Stated>& claims) {
  if (repeat.parts.size() != 1 || repeat.parts[0].parts.size() != 1 || repeat.size.empty() ||
      repeat.parts[0].shape != Part::kLine || !repeat.rules.empty())
    return;
  Part grid = repeat.parts[0].parts[0];
  const bool is_row =
      grid.shape == Part::kString ||
      (grid.shape == Part::kArray && grid.parts[0].shape != Part::kString && grid.rules.empty());
  std::vector<std::string> of_rows = {"sorted",     "increasing",  "descending",
                                      "decreasing", "permutation", "balanced"};
  if (grid.shape == Part::kString) of_rows.emplace_back("distinct");
  if (!is_row || grid.size.empty() || is_claimed(claims, of_rows, grid.name)) return;
  grid.shape = Part::kGrid;
  grid.size = repeat.size + " x " + grid.size;
  repeat = {.shape = Part::kLine, .parts = {std::move(grid)}};
}

struct Nodes {
  std::string count;
  bool from_zero = false;
};

// The count that the claims keep a value within.
std::optional<Nodes> nodes_of(const std::string& end, const Values& values,
                              const std::vector<Stated>& claims) {
  for (const Stated& stated : claims) {
    const Formula& rule = stated.claim.rule;
    if (!rule.is("<") && !rule.is("<=")) continue;
    for (const auto& [own, form] : values.instances_of(rule, "")) {
      const bool one_less =
          own.operands[1].is("-") && constant_of(own.operands[1].operands[1]) == 1;
      const Formula& limit = one_less ? own.operands[1].operands[0] : own.operands[1];
      const Value* count = limit.is_bare_name() ? values.find(limit.text) : nullptr;
      if (own.operands[0].text == end && count != nullptr && count->path != values.find(end)->path)
        return Nodes{count->name, one_less || own.is("<")};
    }
  }
  return std::nullopt;
}

// A repeat of one line becomes a graph if its first two values are nodes.
bool make_graph(Part& repeat, const Values& values, const std::vector<Stated>& claims) {
  if (repeat.parts.size() != 1 || repeat.parts[0].shape != Part::kLine || repeat.size.empty())
    return false;
  const std::vector<Part>& columns = repeat.parts[0].parts;
  const auto is_single = [](const Part& part) { return part.shape <= Part::kWord; };
  if (columns.size() < 2 || !std::ranges::all_of(columns, is_single)) return false;
  std::optional<Nodes> nodes = nodes_of(columns[1].name, values, claims);
  const std::optional<Nodes> first = nodes_of(columns[0].name, values, claims);
  const std::string one_more =
      repeat.size.ends_with("-1") ? repeat.size.substr(0, repeat.size.size() - 2) : "";
  if (!nodes && !first && values.find(one_more) != nullptr) nodes = {one_more};
  if (!nodes || (first && first->count != nodes->count) || nodes->count == repeat.size) {
    const bool has_cycle = nodes && first && first->count == nodes->count &&
                           is_claimed(claims, {"connected", "simple"});
    if (!has_cycle) return false;
  }
  const bool is_tree = nodes->count == one_more && is_claimed(claims, {"tree", "connected"});
  if (!is_tree && !is_claimed(claims, {"connected", "simple", "acyclic"})) return false;
  Part graph{.shape = is_tree ? Part::kTree : Part::kGraph,
             .size = nodes->count,
             .parts = {columns.begin() + 2, columns.end()},
             .name = repeat.name,
             .ends = {columns[0].name, columns[1].name}};
  add_stated(graph, {.kind = is_tree ? Rule::kTree : Rule::kGraph,
                     .terms = {repeat.size},
                     .source = Source::kStatement});
  if (nodes->from_zero) add_stated(graph, {.kind = Rule::kFromZero, .source = Source::kStatement});
  repeat = {.shape = Part::kLine, .parts = {std::move(graph)}};
  return true;
}

void add_graph_rules(Part& graph, const std::vector<Stated>& claims) {
  const auto add = [&](Rule::Kind kind, const std::vector<std::string>& functions) {
    if (is_claimed(claims, functions))
      add_stated(graph, {.kind = kind, .source = Source::kStatement});
  };
  if (graph.shape == Part::kTree) return add(Rule::kTree, {"tree", "connected"});
  add(Rule::kConnected, {"connected"});
  add(Rule::kDirected, {"directed", "acyclic"});
  add(Rule::kAcyclic, {"acyclic"});
  if (is_claimed(claims, {"simple"})) return;
  add(Rule::kParallel, {"multigraph"});
  const bool ends_differ = std::ranges::any_of(claims, [&](const Stated& stated) {
    const Formula& rule = stated.claim.rule;
    return (rule.is("!=") || rule.is("<")) && contains(graph.ends, rule.operands[0].text) &&
           contains(graph.ends, rule.operands[1].text);
  });
  if (!ends_differ && !is_claimed(claims, {"loopless", "acyclic"}))
    add(Rule::kLoops, {"multigraph"});
}

// Queries may look like edges too, so only trees and the first graph are taken for graphs.
void reshape(std::vector<Part>& block, std::vector<Part>& whole, const std::vector<Stated>& claims,
             std::vector<Part::Shape>& graphs) {
  for (Part& part : block) {
    if (part.shape == Part::kRepeat) make_grid(part, claims);
    const bool may_be_graph = graphs.empty() || part.size.ends_with("-1");
    if (part.shape == Part::kRepeat && !(may_be_graph && make_graph(part, Values(whole), claims)))
      reshape(part.parts, whole, claims, graphs);
    if (part.shape != Part::kLine || part.parts.empty() || part.parts[0].ends.empty()) continue;
    if (graphs.empty() || part.parts[0].shape == Part::kTree)
      add_graph_rules(part.parts[0], claims);
    graphs.push_back(part.parts[0].shape);
  }
}

}  // namespace

std::set<size_t> apply_shapes(const std::vector<Stated>& claims, std::vector<Part>& block,
                              Applied& applied) {
  std::set<size_t> done;
  const Values values(block);
  for (size_t i = 0; i < claims.size(); ++i) {
    const auto instances = values.instances_of(claims[i].claim.rule, claims[i].claim.form);
    if (!instances.empty() &&
        std::ranges::all_of(instances, std::bind_front(fix_length, std::cref(values))))
      done.insert(i);
  }
  std::vector<Part::Shape> graphs;
  reshape(block, block, claims, graphs);
  for (size_t i = 0; i < claims.size(); ++i) {
    const Formula& rule = claims[i].claim.rule;
    if (!is_of_graphs(rule)) continue;
    done.insert(i);
    const bool only_allows = rule.is("multigraph") || rule.is("directed");
    if (rule.is("tree") ? std::ranges::count(graphs, Part::kTree) == 0
                        : graphs.empty() && !only_allows)
      applied.failed.insert(i);
  }
  return done;
}

}  // namespace grader::infer
