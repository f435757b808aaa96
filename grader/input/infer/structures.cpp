#include "grader/input/infer/structures.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <unordered_set>

#include "grader/base/text.h"

namespace grader::input::inference {
namespace {

using Run = std::span<const Row>;
using Table = std::vector<std::vector<std::string_view>>;

std::vector<Run> runs_of(const Rows& rows) {
  std::vector<Run> runs;
  for (size_t start = 0, end = 0; start < rows.size(); start = end) {
    while (end < rows.size() && rows[end].run == rows[start].run) ++end;
    runs.push_back(Run(rows).subspan(start, end - start));
  }
  return runs;
}

std::optional<Guess> guess_numbering(const Column& column, const std::string& length) {
  for (const int from : {1, 0}) {
    bool permutation = true;
    bool parents = length.ends_with("-1");
    size_t longest = 0;
    for (const Cell& cell : column) {
      std::vector<int64_t> values = integers_of(cell);
      longest = std::max(longest, values.size());
      for (int i = 0; i < std::ssize(values); ++i)
        parents &= values[i] >= from && values[i] <= from + i;
      permutation &= values.empty() || std::ranges::max(values) <= std::ssize(values);
      if (!permutation) continue;
      std::ranges::sort(values);
      for (int i = 0; i < std::ssize(values); ++i) permutation &= values[i] == from + i;
    }
    if (longest < 2) break;
    const char* start = from == 0 ? ", from: 0" : "";
    if (parents) {
      return Guess{
          fmt::format("{{tree: {}, parents: true{}}}", length.substr(0, length.size() - 2), start),
          {"each is an earlier node"}};
    }
    if (permutation)
      return Guess{fmt::format("{{permutation: {}{}}}", length, start), {"a permutation"}};
  }
  return std::nullopt;
}

// What is in every cell that `chosen(row, column, table)` picks, if that is one thing.
template <typename Chosen>
std::optional<std::string_view> common_cell(const std::vector<Table>& tables, Chosen chosen) {
  std::set<std::string_view> seen;
  for (const Table& table : tables) {
    for (size_t i = 0; i < table.size(); ++i) {
      for (size_t j = 0; j < table[i].size(); ++j) {
        if (chosen(i, j, table)) seen.insert(table[i][j]);
      }
    }
  }
  return seen.size() == 1 ? std::optional(*seen.begin()) : std::nullopt;
}

bool is_symmetric(const Table& table) {
  for (size_t i = 0; i < table.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (table[i][j] != table[j][i]) return false;
    }
  }
  return true;
}

// Adds a grid's options to `guess`, and returns the cells that have a fixed number of places.
std::set<std::string_view> add_grid_rules(const std::vector<Table>& tables, bool square,
                                          const Context& context, Guess& guess) {
  std::vector<std::map<std::string_view, int>> tallies;
  std::set<std::string_view> kinds;
  size_t side = 0;
  bool distinct = true;
  for (const Table& table : tables) {
    auto& tally = tallies.emplace_back();
    for (const auto& row : table) {
      for (const std::string_view cell : row) distinct &= ++tally[cell] == 1;
      kinds.insert(row.begin(), row.end());
    }
    side = std::max(side, std::min(table.size(), table[0].size()));
  }
  if (side < 2 || kinds.size() < 2) return {};
  if (distinct) {
    guess.add("distinct: true", "no value twice");
    return {};
  }
  const auto border = common_cell(tables, [](size_t i, size_t j, const Table& table) {
    return i == 0 || j == 0 || i + 1 == table.size() || j + 1 == table[i].size();
  });
  if (border) guess.add("border: " + in_quotes(*border), "a border");
  if (square && !border) {
    const auto diagonal = common_cell(tables, [](size_t i, size_t j, auto&) { return i == j; });
    const bool symmetric = std::ranges::all_of(tables, is_symmetric);
    if (symmetric) guess.add("symmetric: true", "symmetric");
    if (diagonal) guess.add("diagonal: " + in_quotes(*diagonal), "a fixed diagonal");
    if (symmetric || diagonal) return {};
  }
  std::set<std::string_view> counted;
  std::vector<std::string> entries;
  const auto commonest = std::ranges::max_element(tallies[0], {}, [](const auto& entry) {
                           return entry.second;
                         })->first;
  for (const std::string_view cell : kinds) {
    std::vector<int> counts;
    counts.reserve(tallies.size());
    for (auto& tally : tallies) counts.push_back(tally[cell]);
    const auto [least, most] = std::ranges::minmax(counts);
    if (least == 0 || cell == commonest || cell == border) continue;
    if (least == most && most <= (tables.size() > 1 ? 3 : 1)) {
      entries.push_back(fmt::format("{}: {}", in_quotes(cell), most));
      counted.insert(cell);
    } else if (!context.beyond && !border && kinds.size() <= 5) {
      entries.push_back(fmt::format("{}: 1..{}", in_quotes(cell), most));
    }
  }
  // Among few cells, or many kinds of cell, some are rare by chance.
  const bool sparse = tallies[0][commonest] * 3 >= std::ssize(tables[0]) * std::ssize(tables[0][0]);
  if (!sparse || entries.empty() || counted.size() > 4 || kinds.size() - counted.size() > 4)
    return {};
  guess.add("exactly: {" + join(entries, ", ") + "}", "how many there are of these");
  return counted;
}

struct GraphFacts {
  bool connected = true;
  bool loops = false;
  bool parallel = false;
  bool opposite = false;
  bool ordered = true;
  bool acyclic = true;
};

// Takes away edges from nodes that nothing enters, until no more can go.
bool has_cycle(std::set<std::pair<int64_t, int64_t>> edges) {
  for (size_t removed = 1; removed > 0;) {
    std::set<int64_t> entered;
    for (const auto& edge : edges) entered.insert(edge.second);
    removed = std::erase_if(edges, [&](const auto& edge) { return !entered.contains(edge.first); });
  }
  return !edges.empty();
}

// Nothing unless the first two values of each row number nodes, and reach most of them.
std::optional<GraphFacts> graph_facts(const Rows& rows, const Variable& nodes, int from) {
  GraphFacts facts;
  bool reaches_last = false;
  for (const Run run : runs_of(rows)) {
    const int64_t count = nodes.in(run[0]);
    if (count < 1 || count > 4 * std::ssize(run) + 10) return std::nullopt;
    std::vector<int64_t> leader(count);
    std::iota(leader.begin(), leader.end(), 0);
    const auto root = [&](int64_t node) {
      while (leader[node] != node) node = leader[node] = leader[leader[node]];
      return node;
    };
    std::set<std::pair<int64_t, int64_t>> edges;
    int64_t parts = count;
    for (const Row& row : run) {
      const int64_t u = *row.line->tokens[0].integer;
      const int64_t v = *row.line->tokens[1].integer;
      if (std::min(u, v) < from || std::max(u, v) >= count + from) return std::nullopt;
      reaches_last |= std::max(u, v) - from + 1 == count;
      facts.loops |= u == v;
      facts.ordered &= u <= v;
      facts.opposite |= u != v && edges.contains({v, u});
      facts.parallel |= !edges.insert({u, v}).second;
      const int64_t a = root(u - from);
      const int64_t b = root(v - from);
      parts -= a != b ? 1 : 0;
      leader[a] = b;
    }
    facts.connected &= parts == 1;
    facts.acyclic = facts.acyclic && edges.size() < 1000 && !has_cycle(edges);
  }
  return reaches_last ? std::optional(facts) : std::nullopt;
}

}  // namespace

Column column_of(const Rows& rows, size_t first, size_t count) {
  Column column;
  for (const Row& row : rows) {
    const auto rest = std::span(row.line->tokens).subspan(first);
    column.push_back({rest.first(std::min(count, rest.size())), &row});
  }
  return column;
}

std::vector<std::vector<Token>> lists_of(const Column& column) {
  std::vector<std::vector<Token>> lists;
  for (const Cell& cell : column) lists.emplace_back(cell.tokens.begin(), cell.tokens.end());
  return lists;
}

std::vector<std::vector<Token>> lists_down(const Rows& rows, size_t position) {
  std::vector<std::vector<Token>> lists;
  for (const Run run : runs_of(rows)) {
    lists.emplace_back();
    for (const Row& row : run) lists.back().push_back(row.line->tokens[position]);
  }
  return lists;
}

Order order_of(const std::vector<std::vector<Token>>& lists) {
  Order order{true, true, true};
  size_t pairs = 0;
  size_t changes = 0;
  for (const auto& list : lists) {
    std::unordered_set<std::string_view> seen;
    for (size_t i = 0; i < list.size(); ++i) {
      order.distinct = order.distinct && seen.insert(list[i].text).second;
      if (i == 0) continue;
      const auto before = list[i - 1].integer;
      const auto after = list[i].integer;
      order.ascending &= before && after && *before <= *after;
      order.descending &= before && after && *before >= *after;
      ++pairs;
      changes += before != after ? 1 : 0;
    }
  }
  // Any two values are in some order.
  return {order.distinct && pairs >= 2, order.ascending && changes >= 2,
          order.descending && changes >= 2};
}

Guess guess_array(Column column, const std::string& length, const Context& context) {
  const bool has_rules = context.rules >= Rules::kOfValues;
  if (has_rules && !length.empty() && holds_integers(column)) {
    if (auto numbering = guess_numbering(column, length)) return *numbering;
  }
  Guess guess;
  if (length.empty()) {
    const std::string_view last = column[0].tokens.back().text;
    const bool ended =
        has_rules && (last == "0" || last == "-1") &&
        std::ranges::all_of(column, [&](const Cell& cell) {
          return std::ranges::find(cell.tokens, last, &Token::text) + 1 == cell.tokens.end();
        });
    std::vector<int64_t> lengths;
    for (Cell& cell : column) {
      if (ended) cell.tokens = cell.tokens.first(cell.tokens.size() - 1);
      lengths.push_back(std::ssize(cell.tokens));
    }
    guess.add("array: " + free_length(lengths, context), "its length");
    if (ended) guess.add("until: " + in_quotes(last), "a terminator");
  } else {
    guess.add("array: " + length);
  }
  const Guess item = guess_item(column, context);
  guess.add("of: " + in_braces(item.yaml), join(item.notes, "; "));
  const Order order = has_rules ? order_of(lists_of(column)) : Order{};
  if (order.ascending) guess.add("sorted: true", "sorted");
  if (order.descending) guess.add("descending: true", "descending");
  if (order.distinct) guess.add("distinct: true", "no value twice");
  return guess.braced();
}

std::optional<Guess> guess_grid(const Rows& rows, const std::string& height,
                                const std::string& width, const Context& context) {
  const Column column = column_of(rows, 0, SIZE_MAX);
  const bool joined = width.empty();
  std::string across = width;
  if (joined) {
    if (!holds_strings(column, context)) return std::nullopt;
    const size_t size = rows[0].line->text.size();
    const bool even =
        std::ranges::all_of(rows, [&](const Row& row) { return row.line->text.size() == size; });
    across = announced_length(column, context)
                 .value_or(even && parse_integer(height) ? std::to_string(size) : "");
    if (across.empty()) return std::nullopt;
  } else {
    // A rule about each row needs a block of arrays.
    const Order order = order_of(lists_of(column));
    const bool numbered = holds_integers(column) && guess_numbering(column, width);
    if (order.ascending || order.descending || numbered) return std::nullopt;
  }
  std::vector<Table> tables;
  for (const Run run : runs_of(rows)) {
    Table& table = tables.emplace_back();
    for (const Row& row : run) {
      auto& cells = table.emplace_back();
      for (const Token& token : row.line->tokens) {
        const size_t size = joined ? 1 : token.text.size();
        for (size_t i = 0; i < token.text.size(); i += size)
          cells.push_back(token.text.substr(i, size));
      }
    }
  }
  Guess rules;
  std::set<std::string_view> counted;
  if (context.rules >= Rules::kOfValues)
    counted = add_grid_rules(tables, height == across, context, rules);
  if (!joined && rules.yaml.empty() && order_of(lists_of(column)).distinct) return std::nullopt;

  Guess guess{fmt::format("grid: {} x {}", height, across), {}};
  if (joined) {
    std::string characters;
    for (const Row& row : rows) characters += row.line->text;
    std::erase_if(characters, [&](const char& c) { return counted.contains({&c, 1}); });
    guess.add("alphabet: " + alphabet_of(characters, context), "its characters");
  } else {
    const Guess item = guess_item(column, context);
    guess.add("of: " + in_braces(item.yaml), join(item.notes, "; "));
  }
  if (!rules.yaml.empty()) guess.add(rules.yaml, join(rules.notes, "; "));
  return guess.braced();
}

std::optional<Guess> guess_graph(const Rows& rows, const std::string& edges,
                                 const Context& context) {
  const size_t width = rows[0].line->tokens.size();
  if (width < 2 || width > 3 || !holds_integers(column_of(rows, 0, 2))) return std::nullopt;
  for (const Variable& nodes : context.variables) {
    for (const int from : {1, 0}) {
      const auto facts =
          nodes.name == edges || nodes.times >= 0 ? std::nullopt : graph_facts(rows, nodes, from);
      // With both ends alike at times, these are more likely ranges or points.
      if (!facts || facts->loops) continue;
      Guess guess;
      if (edges == nodes.name + "-1" && facts->connected) {
        guess.add("tree: " + nodes.name, "a tree");
      } else {
        guess.add(fmt::format("graph: {}, edges: {}", nodes.name, edges), "a graph with no loops");
        const bool acyclic = facts->acyclic && !facts->ordered;
        if (facts->connected) guess.add("connected: true", "connected");
        if (facts->parallel) guess.add("parallel: true");
        if (facts->opposite || acyclic) guess.add("directed: true", "directed");
        if (acyclic) guess.add("acyclic: true", "no cycles");
      }
      if (facts->ordered) guess.add("ordered: true", "the smaller node first");
      if (from == 0) guess.add("from: 0");
      if (width == 3) {
        const Column weights = column_of(rows, 2);
        if (!holds_integers(weights)) return std::nullopt;
        const Guess weight = guess_item(weights, {context.beyond, context.rules, {nodes}});
        guess.add("weights: " + in_braces(weight.yaml), "weights: " + join(weight.notes, ", "));
      }
      return guess.braced();
    }
  }
  return std::nullopt;
}

std::vector<Guess> guess_row_rules(const Rows& rows, const std::vector<std::string>& names) {
  const std::vector<Run> runs = runs_of(rows);
  std::vector<Guess> rules;
  std::vector<std::string> distinct;
  for (size_t i = 0; i < names.size(); ++i) {
    const Order order = order_of(lists_down(rows, i));
    if (order.distinct) distinct.push_back(names[i]);
    if (rules.empty() && (order.ascending || order.descending))
      rules.push_back({(order.ascending ? "sorted: " : "descending: ") + names[i], {"in order"}});
  }
  const auto pairs_differ = [](const Run run) {
    std::set<std::pair<std::string_view, std::string_view>> seen;
    return std::ranges::all_of(run, [&](const Row& row) {
      return seen.emplace(row.line->tokens[0].text, row.line->tokens[1].text).second;
    });
  };
  if (names.size() > 1 && rows.size() >= runs.size() + 2 && !contains(distinct, names[0]) &&
      !contains(distinct, names[1]) && std::ranges::all_of(runs, pairs_differ))
    distinct.push_back(names[0] + " " + names[1]);
  if (!distinct.empty())
    rules.push_back({"distinct: [" + join(distinct, ", ") + "]", {"none twice"}});
  return rules;
}

}  // namespace grader::input::inference
