#include "grader/input/record_passes.h"

#include "grader/input/numbers.h"
#include "grader/input/repair.h"

namespace grader {
namespace {

// Passes over pairs of nodes or edges are for graphs with at most this many.
constexpr int64_t kMostPairedNodes = 16;

struct Part {
  const Field* field;
  Value* value;
};

void collect_parts(const std::vector<Field>& fields, Record& record, std::vector<Part>& parts) {
  for (size_t i = 0; i < fields.size(); ++i) {
    parts.push_back({&fields[i], &record[i]});
    for (Record& block : record[i].blocks) collect_parts(fields[i].block, block, parts);
  }
}

// In the order of the text.
std::vector<Part> parts_of(const Description& description, Record& record) {
  std::vector<Part> parts;
  collect_parts(description.fields, record, parts);
  return parts;
}

// Values are compared and exchanged only within their family.
enum class Family { kCount, kQuantity, kSymbol, kNode };

Family family_of_cells(const Field& field) {
  if (field.is_count) return Family::kCount;
  return field.domain.words.empty() ? Family::kQuantity : Family::kSymbol;
}

// A border is no part of any family, since it cannot change.
std::vector<int64_t*> members_of(Family family, const std::vector<Part>& parts) {
  std::vector<int64_t*> members;
  for (const auto& [field, value] : parts) {
    if (family == Family::kNode) {
      for (Edge& edge : value->edges) {
        members.push_back(&edge.from);
        if (!field->edges.parents) members.push_back(&edge.to);
      }
    } else if (family == family_of_cells(*field)) {
      for (int64_t i = 0; i < std::ssize(value->cells); ++i) {
        if (!field->border || !on_border(*value, i)) members.push_back(&value->cells[i]);
      }
    }
  }
  return members;
}

void append_values(Family family, const std::vector<Part>& parts, Numbers& values) {
  for (const int64_t* member : members_of(family, parts)) values.push_back(*member);
}

class RecordPlanner {
 public:
  RecordPlanner(const Description& description, const std::string& input)
      : description_(description),
        record_(std::make_shared<Record>(read_record(description, input, "input"))),
        parts_(parts_of(description, *record_)) {}

  std::vector<Pass> plan() {
    for (size_t i = 0; i < parts_.size(); ++i) {
      if (parts_[i].field->is_count) add_count_cuts(i);
      if (parts_[i].field->free_length) add_free_cuts(i);
    }
    for (const Family family : {Family::kQuantity, Family::kSymbol, Family::kNode})
      add_value_changes(family);
    for (size_t i = 0; i < parts_.size(); ++i) {
      if (parts_[i].field->has_nodes()) add_graph_swaps(i);
      if (parts_[i].field->kind == Field::Kind::kGrid) add_mirrors(i);
    }
    return std::move(passes_);
  }

 private:
  // `change` edits one part in a copy of the record, and says how the others should follow.
  void add(Pass::Style style, int64_t count, size_t part,
           const std::function<Cut(Value&, int64_t, int64_t)>& change) {
    passes_.push_back({style, static_cast<size_t>(std::max<int64_t>(count, 0)),
                       [&description = description_, original = record_, part, change](
                           size_t thing, uint64_t amount) {
                         Record record = *original;
                         const Cut cut =
                             change(*parts_of(description, record)[part].value,
                                    static_cast<int64_t>(thing), static_cast<int64_t>(amount));
                         return repair(description, record, cut);
                       }});
  }

  // Deletes things from everything that the count measures.
  void add_count_cuts(size_t part) {
    const size_t slot = parts_[part].field->slot;
    const int64_t count = parts_[part].value->cells[0];
    // Graphs may announce far more nodes than the input mentions.
    const int64_t things = std::min<int64_t>(count, 4 * kMostPairedNodes + value_count_ * 2);
    for (const bool relink : {true, false}) {
      add(Pass::Style::kRuns, things, part, [=](Value& value, int64_t first, int64_t length) {
        value.cells[0] -= length;
        return Cut{slot, &value, first, length, relink};
      });
    }
    add(Pass::Style::kDials, 1, part, [](Value& value, int64_t, int64_t distance) {
      value.cells[0] = distance;
      return Cut{};
    });
    passes_.back().distance = [count](size_t) { return std::max<int64_t>(count, 0); };
  }

  void add_free_cuts(size_t part) {
    const Value& whole = *parts_[part].value;
    add(Pass::Style::kRuns, std::ssize(whole.cells) + std::ssize(whole.blocks), part,
        [](Value& value, int64_t first, int64_t length) {
          const auto erase = [&](auto& items) {
            if (!items.empty()) items.erase(items.begin() + first, items.begin() + first + length);
          };
          erase(value.cells);
          erase(value.blocks);
          return Cut{};
        });
  }

  void add_value_changes(Family family) {
    Numbers values;
    append_values(family, parts_, values);
    int64_t ceiling = 0;
    for (const auto& [field, value] : parts_) {
      if (family == Family::kQuantity && family == family_of_cells(*field))
        ceiling = std::max(ceiling, value->ceiling);
    }
    const auto render = [&description = description_, original = record_,
                         family](const Numbers& changed) {
      Record record = *original;
      const auto members = members_of(family, parts_of(description, record));
      for (size_t i = 0; i < members.size(); ++i) *members[i] = changed[i];
      return repair(description, record);
    };
    add_number_passes(std::move(values), ceiling, render, passes_);
  }

  // Left to right, top to bottom, and both.
  void add_mirrors(size_t part) {
    add(Pass::Style::kEach, 3, part, [](Value& grid, int64_t way, int64_t) {
      if (way > 0) std::reverse(grid.cells.begin(), grid.cells.end());
      for (auto row = grid.cells.begin(); way < 2 && row != grid.cells.end(); row += grid.width)
        std::reverse(row, row + grid.width);
      return Cut{};
    });
  }

  // Exchanges the numbers of two nodes, or the places of two edges.
  void add_graph_swaps(size_t part) {
    const int64_t nodes = parts_[part].value->length;
    const int64_t edges = std::ssize(parts_[part].value->edges);
    if (nodes > kMostPairedNodes || edges > kMostPairedNodes) return;
    add(Pass::Style::kEach, nodes * nodes, part, [nodes](Value& graph, int64_t pair, int64_t) {
      const int64_t a = pair / nodes;
      const int64_t b = pair % nodes;
      for (Edge& edge : graph.edges) {
        for (int64_t* node : {&edge.from, &edge.to})
          *node = *node == a ? b : *node == b ? a : *node;
      }
      return Cut{};
    });
    add(Pass::Style::kEach, edges * edges, part, [edges](Value& graph, int64_t pair, int64_t) {
      std::swap(graph.edges[pair / edges], graph.edges[pair % edges]);
      if (!graph.cells.empty()) std::swap(graph.cells[pair / edges], graph.cells[pair % edges]);
      return Cut{};
    });
  }

  const Description& description_;
  std::shared_ptr<Record> record_;
  std::vector<Part> parts_;
  int64_t value_count_ = count_values(description_.fields, *record_);
  std::vector<Pass> passes_;
};

}  // namespace

Size described_size(const Description& description, const std::string& input) {
  Record record = read_record(description, input, "input");
  const std::vector<Part> parts = parts_of(description, record);
  Numbers values;
  for (const Family family : {Family::kCount, Family::kNode, Family::kQuantity, Family::kSymbol})
    append_values(family, parts, values);
  return size_of_values(count_values(description.fields, record), values);
}

std::vector<Pass> record_passes(const Description& description, const std::string& input) {
  return RecordPlanner(description, input).plan();
}

}  // namespace grader
