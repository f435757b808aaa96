#include "grader/input/mutate/refit.h"

#include <set>

#include "grader/input/generate.h"
#include "grader/input/record.h"

namespace grader::input {
namespace {

class Filler {
 public:
  Filler(size_t slots, Random& random) : scope_{Scope(slots)}, random_(random) {}

  void block(const Fields& fields, Record& record) {
    for (size_t i = 0; i < fields.size(); ++i) {
      const Field& field = *fields[i];
      FieldValue& value = record[i];
      scope_.enter(field, value);
      if (field.is_single() || !field.forms.empty()) {
        field.repair(scope_, value);
      } else if (is_repeat(field)) {
        fill_rounds(field, value);
      } else if (field.has_values() && is_short(field, value)) {
        fill_cells(field, value);
      }
      spend(field, value.blocks.empty() ? field.size(value) : 0);
      for (size_t round = 0; round < value.blocks.size(); ++round) {
        scope_.round = round + 1;
        block(field.block_of(value), value.blocks[round]);
      }
    }
  }

 private:
  // Where the new contents come from. Only the last heeds rules such as `distinct`.
  enum class Filling { kCopies, kNew, kAllNew };

  void spend(const Field& field, __int128_t values) {
    if (values > room_) throw DeadEnd{&field, "it takes too many values", true};
    room_ -= static_cast<int64_t>(values);
  }

  RecordGenerator generator() {
    RecordGenerator made{scope_, {random_.between(0, 6)}, random_, false};
    made.room = room_;
    return made;
  }

  FieldValue fresh(const Field& field) {
    RecordGenerator maker = generator();
    FieldValue value;
    maker.enter(field, value);
    field.generate(maker, value);
    return value;
  }

  bool is_short(const Field& field, const FieldValue& value) const {
    const int64_t least = field.possible_lengths(scope_).low;
    if (field.has_edges())
      return value.length < least || std::ssize(value.edges) < scope_(field.width);
    if (field.takes_whole_lines()) return value.length < least || value.width < scope_(field.width);
    return std::ssize(value.cells) < least;
  }

  void fill_rounds(const Field& field, FieldValue& value) {
    std::vector<Record>& rounds = value.blocks;
    const int64_t had = std::ssize(rounds);
    const int64_t least = field.possible_lengths(scope_).low;
    if (had >= least) return;
    if (had == 0 || filling_ == Filling::kAllNew) {
      value.blocks = fresh(field).blocks;
      return;
    }
    RecordGenerator maker = generator();
    maker.spend(field, __int128_t{field.size(value)} * least / had);
    maker.room = room_;
    for (const auto& part : field.block) {
      if (part->total) maker.allowances[part->slot].first = scope_(*part->total);
    }
    for (int64_t i = had; i < least; ++i) {
      maker.round = i + 1;
      rounds.push_back(filling_ == Filling::kCopies ? rounds[i - had]
                                                    : maker.inner_block(field.block));
    }
  }

  void fill_cells(const Field& field, FieldValue& value) {
    FieldValue made = fresh(field);
    if (filling_ != Filling::kAllNew) {
      if (field.has_edges()) keep_edges(value, made);
      keep_cells(value, made);
    }
    value = std::move(made);
  }

  void keep_cells(const FieldValue& old, FieldValue& made) const {
    if (old.cells.empty() || made.cells.empty()) return;
    const int64_t old_width = old.width > 0 ? old.width : std::ssize(old.cells);
    const int64_t old_rows = std::ssize(old.cells) / old_width;
    const int64_t width = made.width > 0 ? made.width : std::ssize(made.cells);
    for (int64_t i = 0; i < std::ssize(made.cells); ++i) {
      const int64_t row = i / width;
      const int64_t column = i % width;
      if (filling_ == Filling::kCopies || (row < old_rows && column < old_width))
        made.cells[i] = old.cells[row % old_rows * old_width + column % old_width];
    }
  }

  // New nodes hang from earlier ones, and then edges of `made` make up the number.
  void keep_edges(const FieldValue& old, FieldValue& made) {
    const size_t count = made.edges.size();
    if (old.length > made.length || old.edges.size() > count) return;
    std::vector<Edge> edges = old.edges;
    const bool path = filling_ == Filling::kCopies;
    for (int64_t node = std::max<int64_t>(old.length, 1);
         node < made.length && edges.size() < count; ++node)
      edges.push_back({path ? node - 1 : random_.between(0, node - 1), node});
    std::set<Edge> seen;
    for (const Edge& edge : edges) seen.insert(undirected_unless(false, edge));
    for (const Edge& edge : made.edges) {
      if (edges.size() < count && !seen.contains(undirected_unless(false, edge)))
        edges.push_back(edge);
    }
    if (edges.size() == count) made.edges = std::move(edges);
  }

  RecordRepairer scope_;
  Random& random_;
  Filling filling_ = static_cast<Filling>(random_.below(3));
  int64_t room_ = kMostGeneratedValues;
};

}  // namespace

void refit(const Description& description, Record& record, const Cut& cut, Random& random) {
  Filler(description.slots, random).block(description.fields, record);
  RecordRepairer{Scope(description.slots), cut}.block(description.fields, record);
}

}  // namespace grader::input
