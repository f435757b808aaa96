#include "grader/input/repair.h"

#include <numeric>

namespace grader {
namespace {

template <typename Item>
void erase_run(std::vector<Item>& items, int64_t first, int64_t count) {
  items.erase(items.begin() + first, items.begin() + first + count);
}

// Keeps the order of the items.
void renumber_permutation(std::vector<int64_t>& items, int64_t first_label) {
  std::vector<size_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t a, size_t b) { return items[a] < items[b]; });
  for (const size_t position : order) items[position] = first_label++;
}

class Repairer {
 public:
  Repairer(const Description& description, Cut cut) : cut_(cut), scope_(description) {}

  void repair(const std::vector<Field>& fields, Record& record) {
    for (size_t i = 0; i < fields.size(); ++i) {
      const Field& field = fields[i];
      Value& value = record[i];
      shorten(field, value);
      repair_cells(field, value);
      if (field.kind == Field::Kind::kSingle) scope_.bind(field, value);
      if (field.kind == Field::Kind::kSingle && field.slot == cut_.slot)
        within_cut_ = &value == cut_.count;
      for (Record& block : value.blocks) repair(field.block, block);
    }
  }

 private:
  struct Surplus {
    int64_t first = 0;
    int64_t count = 0;
  };

  Surplus surplus(int64_t present, const Expression& most) const {
    const int64_t count = present - std::clamp<int64_t>(scope_(most), 0, present);
    // A length such as 2*n loses two things for each that the count does.
    const __int128_t first = __int128_t{cut_.first} * std::max<int64_t>(count / cut_.length, 1);
    return {static_cast<int64_t>(std::min<__int128_t>(first, present - count)), count};
  }

  void shorten(const Field& field, Value& value) {
    if (field.kind == Field::Kind::kRepeat) {
      const Surplus lost = surplus(std::ssize(value.blocks), field.length.high);
      erase_run(value.blocks, lost.first, lost.count);
    } else if (field.kind == Field::Kind::kGrid) {
      shorten_grid(field, value);
    } else if (field.has_nodes()) {
      shorten_graph(field, value);
    } else if (field.kind != Field::Kind::kSingle) {
      const Surplus lost = surplus(std::ssize(value.cells), field.length.high);
      erase_run(value.cells, lost.first, lost.count);
    }
  }

  void shorten_grid(const Field& field, Value& grid) const {
    const Surplus rows = surplus(grid.length, field.length.high);
    erase_run(grid.cells, rows.first * grid.width, rows.count * grid.width);
    grid.length -= rows.count;
    const Surplus columns = surplus(grid.width, field.width);
    size_t kept = 0;
    for (int64_t i = 0; i < std::ssize(grid.cells); ++i) {
      const int64_t offset = i % grid.width - columns.first;
      if (offset < 0 || offset >= columns.count) grid.cells[kept++] = grid.cells[i];
    }
    grid.cells.resize(kept);
    grid.width -= columns.count;
  }

  void shorten_graph(const Field& field, Value& graph) {
    const bool tree = field.kind == Field::Kind::kTree;
    const Surplus nodes = surplus(graph.length, field.length.high);
    if (nodes.count > 0) {
      const std::vector<size_t> kept =
          remove_nodes(field.edges, graph.edges, nodes.first, nodes.count, tree || cut_.relink);
      graph.length -= nodes.count;
      if (field.edges.weighted) {
        for (size_t i = 0; i < kept.size(); ++i) graph.cells[i] = graph.cells[kept[i]];
        graph.cells.resize(kept.size());
      }
    }
    if (tree) return;
    const Surplus edges = surplus(std::ssize(graph.edges), field.width);
    erase_run(graph.edges, edges.first, edges.count);
    if (field.edges.weighted) erase_run(graph.cells, edges.first, edges.count);
    scope_.revise(field.width, std::ssize(graph.edges));
  }

  void repair_cells(const Field& field, Value& value) const {
    if (field.kind == Field::Kind::kPermutation) {
      renumber_permutation(value.cells, field.first_label);
      return;
    }
    const Interval bounds = scope_(field.domain.range);
    const bool relink = cut_.relink && within_cut_ && points_into_cut(field);
    for (int64_t i = 0; i < std::ssize(value.cells); ++i) {
      int64_t& cell = value.cells[i];
      if (relink) cell = relinked(cell, bounds.low == 0 ? 0 : 1);
      if (field.border && on_border(value, i)) {
        cell = *field.border;
      } else if (!field.exactly.contains(cell)) {
        cell = bounds.nearest(cell);
      }
    }
    if (field.sorted) std::sort(value.cells.begin(), value.cells.end());
  }

  bool points_into_cut(const Field& field) const {
    const std::vector<size_t> slots = field.domain.range.high.slots();
    return !field.is_count && std::find(slots.begin(), slots.end(), cut_.slot) != slots.end();
  }

  int64_t relinked(int64_t pointer, int64_t first_label) const {
    const int64_t first = cut_.first + first_label;
    return pointer < first ? pointer : std::max(first, pointer - cut_.length);
  }

  Cut cut_;
  Scope scope_;
  // Whether the walk is in the repetition that holds the count.
  bool within_cut_ = false;
};

}  // namespace

std::optional<std::string> repair(const Description& description, Record& record, Cut cut) {
  Repairer(description, cut).repair(description.fields, record);
  return write_if_valid(description, record);
}

}  // namespace grader
