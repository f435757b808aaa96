#include "grader/infer/structures.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "grader/base/text.h"
#include "grader/input/edges.h"

namespace grader::infer {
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

struct Order {
  bool distinct = false;
  bool ascending = false;
  bool descending = false;
  // The neighbours that differ, which is the support for an order.
  size_t changes = 0;
  // The support for being distinct. Numbers that lie far apart would differ anyway.
  size_t near_misses = 0;
};

size_t near_misses_in(const std::vector<Token>& list) {
  std::vector<__int128_t> values;
  for (const Token& token : list) {
    if (!token.integer) return list.size() - 1;
    values.push_back(*token.integer);
  }
  std::ranges::sort(values);
  size_t near = 0;
  for (size_t i = 1; i < values.size(); ++i) near += values[i] - values[i - 1] <= 2 ? 1 : 0;
  return near;
}

// Each list is the values of one array, or of one column in one run of a repeat.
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
    if (order.distinct) order.near_misses += near_misses_in(list);
  }
  // A long rise with no step of zero is no chance, however far apart the values are.
  const size_t support = order.ascending ? changes : std::max<size_t>(order.near_misses, 1);
  // Any two values are in some order.
  return {order.distinct && pairs >= 2, order.ascending && changes >= 2,
          order.descending && changes >= 2, changes, support};
}

// Its first rule, that it is a permutation or a tree, is not yet put to the choice.
std::optional<Part> guess_numbering(const Column& column, const Length& length,
                                    const Context& context) {
  for (const int from : {1, 0}) {
    bool permutation = true;
    bool parents = !length.one_less_than.empty();
    size_t longest = 0;
    size_t seen = 0;
    for (const Slice& slice : column) {
      std::vector<int64_t> values = integers_of(slice);
      seen += values.size();
      longest = std::max(longest, values.size());
      for (int i = 0; i < std::ssize(values); ++i)
        parents &= values[i] >= from && values[i] <= from + i;
      permutation &= values.empty() || std::ranges::max(values) <= std::ssize(values);
      if (!permutation) continue;
      std::ranges::sort(values);
      for (int i = 0; i < std::ssize(values); ++i) permutation &= values[i] == from + i;
    }
    if (longest < 2) break;
    if (!parents && !permutation) continue;
    Part part = parents ? Part{Part::kParents, length.one_less_than}
                        : Part{Part::kPermutation, length.text};
    context.state(part, {parents ? Rule::kParents : Rule::kPermutation, {}, seen});
    if (from == 0) context.state(part, {Rule::kFromZero, {}, column.size()});
    return part;
  }
  return std::nullopt;
}

// What is in every cell that `chosen(row, column, table)` picks, if that is one thing.
template <typename Chosen>
std::optional<std::string> common_cell(const std::vector<Table>& tables, Chosen chosen) {
  std::set<std::string_view> seen;
  for (const Table& table : tables) {
    for (size_t i = 0; i < table.size(); ++i) {
      for (size_t j = 0; j < table[i].size(); ++j) {
        if (chosen(i, j, table)) seen.insert(table[i][j]);
      }
    }
  }
  return seen.size() == 1 ? std::optional(std::string(*seen.begin())) : std::nullopt;
}

bool is_symmetric(const Table& table) {
  for (size_t i = 0; i < table.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (table[i][j] != table[j][i]) return false;
    }
  }
  return true;
}

// Adds a grid's rules, and returns the cells that have a fixed number of places.
std::set<std::string_view> add_grid_rules(const std::vector<Table>& tables, bool square,
                                          const Context& context, Part& grid) {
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
  const auto offer = [&](Rule::Kind kind, std::vector<std::string> terms = {}) {
    return context.offer(grid, {kind, std::move(terms), tables.size()});
  };
  if (distinct) {
    context.offer(grid, {Rule::kDistinct, {}, tables.size() * side * side});
    return {};
  }
  const auto border = common_cell(tables, [](size_t i, size_t j, const Table& table) {
    return i == 0 || j == 0 || i + 1 == table.size() || j + 1 == table[i].size();
  });
  if (border) offer(Rule::kBorder, {*border});
  if (square && !border) {
    const auto diagonal = common_cell(tables, [](size_t i, size_t j, auto&) { return i == j; });
    const bool symmetric = std::ranges::all_of(tables, is_symmetric);
    if (symmetric) offer(Rule::kSymmetric);
    if (diagonal) offer(Rule::kDiagonal, {*diagonal});
    if (symmetric || diagonal) return {};
  }
  std::set<std::string_view> counted;
  const size_t uncounted = grid.rules.size();
  const auto commonest = std::ranges::max_element(tallies[0], {}, [](const auto& entry) {
                           return entry.second;
                         })->first;
  for (const std::string_view cell : kinds) {
    std::vector<int> counts;
    counts.reserve(tallies.size());
    for (auto& tally : tallies) counts.push_back(tally[cell]);
    const auto [least, most] = std::ranges::minmax(counts);
    if (least == 0 || cell == commonest || cell == border) continue;
    const std::vector<std::string> terms = {std::string(cell), std::to_string(most)};
    if (least == most && most <= (tables.size() > 1 ? 3 : 1)) {
      if (offer(Rule::kCellCount, terms)) counted.insert(cell);
    } else if (!border && kinds.size() <= 5) {
      offer(Rule::kCellRange, terms);
    }
  }
  // Among few cells, or many kinds of cell, some are rare by chance.
  const bool sparse = tallies[0][commonest] * 3 >= std::ssize(tables[0]) * std::ssize(tables[0][0]);
  if (sparse && counted.size() <= 4 && kinds.size() - counted.size() <= 4) return counted;
  grid.rules.resize(uncounted);
  return {};
}

struct GraphFacts {
  bool connected = true;
  bool parallel = false;
  bool opposite = false;
  bool ordered = true;
  bool acyclic = true;
  size_t graphs = 0;
};

// Nothing unless the first two values of each row number nodes, and reach most of them.
std::optional<GraphFacts> graph_facts(const Rows& rows, const Variable& nodes, int from) {
  GraphFacts facts;
  bool reaches_last = false;
  bool reaches_first = from == 1;
  for (const Run run : runs_of(rows)) {
    const int64_t count = nodes.in(run[0]);
    if (count < 1 || count > 4 * std::ssize(run) + 10) return std::nullopt;
    std::set<input::Edge> seen;
    for (const Row& row : run) {
      const int64_t u = *row.line->tokens[0].integer;
      const int64_t v = *row.line->tokens[1].integer;
      if (std::min(u, v) < from || std::max(u, v) >= count + from) return std::nullopt;
      reaches_last |= std::max(u, v) - from + 1 == count;
      reaches_first |= std::min(u, v) == 0;
      // With both ends alike at times, these are more likely ranges or points.
      if (u == v) return std::nullopt;
      facts.ordered &= u < v;
      facts.opposite |= seen.contains({v, u});
      facts.parallel |= !seen.insert({u, v}).second;
    }
    const std::vector<input::Edge> edges(seen.begin(), seen.end());
    facts.connected = facts.connected && input::is_connected(count, edges);
    facts.acyclic = facts.acyclic && edges.size() < 1000 && !input::has_directed_cycle(edges);
    ++facts.graphs;
  }
  return reaches_first && reaches_last ? std::optional(facts) : std::nullopt;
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
  for (const Slice& slice : column) lists.emplace_back(slice.tokens.begin(), slice.tokens.end());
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

Part guess_array(Column column, const Length& length, const Context& context) {
  if (!length.text.empty() && holds_integers(column)) {
    const auto numbering = guess_numbering(column, length, context);
    if (numbering && context.keeps(numbering->rules[0])) return *numbering;
  }
  Part array{Part::kArray, length.text};
  if (length.text.empty()) {
    const std::string_view last = column[0].tokens.back().text;
    const auto ends_there = [&](const Slice& slice) {
      return std::ranges::find(slice.tokens, last, &Token::text) + 1 == slice.tokens.end();
    };
    const bool ended =
        (last == "0" || last == "-1") && std::ranges::all_of(column, ends_there) &&
        context.offer(array, {Rule::kTerminator, {std::string(last)}, column.size()});
    std::vector<int64_t> lengths;
    for (Slice& slice : column) {
      if (ended) slice.tokens = slice.tokens.first(slice.tokens.size() - 1);
      lengths.push_back(std::ssize(slice.tokens));
    }
    add_free_length(array, lengths, context);
  }
  array.parts = {guess_item(column, context)};
  const Order order = order_of(lists_of(column));
  if (order.ascending) context.offer(array, {Rule::kSorted, {}, order.changes});
  if (order.descending) context.offer(array, {Rule::kDescending, {}, order.changes});
  if (order.distinct) context.offer(array, {Rule::kDistinct, {}, order.near_misses});
  return array;
}

std::optional<Part> guess_grid(const Rows& rows, const Length& height, const Length& width,
                               const Context& context) {
  const Column column = column_of(rows, 0, SIZE_MAX);
  const bool joined = width.text.empty();
  std::string across = width.text;
  if (joined) {
    if (!holds_strings(column, context)) return std::nullopt;
    const size_t size = rows[0].line->text.size();
    const bool even =
        std::ranges::all_of(rows, [&](const Row& row) { return row.line->text.size() == size; });
    across = announced_length(column, context)
                 .value_or(even && height.is_constant ? std::to_string(size) : "");
    if (across.empty()) return std::nullopt;
  } else {
    // A rule about each row needs a block of arrays.
    const Order order = order_of(lists_of(column));
    const bool numbered = holds_integers(column) && guess_numbering(column, width, context);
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
  Part grid{Part::kGrid, height.text + " x " + across};
  const auto counted = add_grid_rules(tables, height.text == across, context, grid);
  if (joined) {
    std::string characters;
    for (const Row& row : rows) characters += row.line->text;
    std::erase_if(characters, [&](const char& c) { return counted.contains({&c, 1}); });
    add_alphabet(grid, characters, context);
  } else {
    if (grid.rules.empty() && order_of(lists_of(column)).distinct) return std::nullopt;
    grid.parts = {guess_item(column, context)};
  }
  return grid;
}

std::optional<Part> guess_graph(const Rows& rows, const Length& edges, const Context& context) {
  const size_t width = rows[0].line->tokens.size();
  if (width < 2 || width > 3 || !holds_integers(column_of(rows, 0, 2))) return std::nullopt;
  for (const Variable& nodes : context.variables) {
    for (const int from : {1, 0}) {
      const auto facts = nodes.name == edges.text || nodes.times >= 0
                             ? std::nullopt
                             : graph_facts(rows, nodes, from);
      if (!facts) continue;
      const auto rule = [&](Rule::Kind kind) { return Rule{kind, {}, facts->graphs}; };
      const bool is_tree = edges.one_less_than == nodes.name && facts->connected;
      Part graph{is_tree ? Part::kTree : Part::kGraph, nodes.name};
      if (is_tree) {
        context.state(graph, rule(Rule::kTree));
      } else {
        context.state(graph, {Rule::kGraph, {edges.text}, facts->graphs});
        const bool acyclic = facts->acyclic && !facts->ordered;
        if (facts->connected) context.offer(graph, rule(Rule::kConnected));
        if (facts->parallel) context.state(graph, rule(Rule::kParallel));
        if (facts->opposite || acyclic) context.state(graph, rule(Rule::kDirected));
        if (acyclic) context.offer(graph, rule(Rule::kAcyclic));
      }
      if (facts->ordered) context.offer(graph, rule(Rule::kSmallerFirst));
      if (from == 0) context.state(graph, rule(Rule::kFromZero));
      if (width == 3) {
        const Column weights = column_of(rows, 2);
        if (!holds_integers(weights)) return std::nullopt;
        Context of_weights = context;
        of_weights.variables = {nodes};
        graph.parts = {guess_item(weights, of_weights)};
      }
      return graph;
    }
  }
  return std::nullopt;
}

void add_row_rules(Part& repeat, const Rows& rows, const std::vector<std::string>& names,
                   const Context& context) {
  const std::vector<Run> runs = runs_of(rows);
  bool in_order = false;
  // Each name is put to the choice alone, and those that are chosen make one rule.
  Rule distinct{Rule::kRowsDistinct};
  const auto offer_distinct = [&](const Rule& one) {
    if (!context.keeps(one)) return;
    distinct.terms.push_back(one.terms[0]);
    distinct.support = std::max(distinct.support, one.support);
  };
  for (size_t i = 0; i < names.size(); ++i) {
    const Order order = order_of(lists_down(rows, i));
    if (order.distinct) offer_distinct({Rule::kRowsDistinct, {names[i]}, order.near_misses});
    if (!in_order && (order.ascending || order.descending))
      in_order = context.offer(
          repeat,
          {order.ascending ? Rule::kRowsSorted : Rule::kRowsDescending, {names[i]}, order.changes});
  }
  const auto pairs_differ = [](const Run run) {
    std::set<std::pair<std::string_view, std::string_view>> seen;
    return std::ranges::all_of(run, [&](const Row& row) {
      return seen.emplace(row.line->tokens[0].text, row.line->tokens[1].text).second;
    });
  };
  if (names.size() > 1 && rows.size() >= runs.size() + 2 && !contains(distinct.terms, names[0]) &&
      !contains(distinct.terms, names[1]) && std::ranges::all_of(runs, pairs_differ))
    offer_distinct({.kind = Rule::kRowsDistinct,
                    .terms = {names[0] + " " + names[1]},
                    .support = rows.size(),
                    .is_customary = true});
  if (!distinct.terms.empty()) context.state(repeat, std::move(distinct));
}

}  // namespace grader::infer
