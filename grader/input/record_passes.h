#pragma once

#include "grader/input/description.h"
#include "grader/input/passes.h"

namespace grader::input {

// Both take a valid input.

Size described_size(const Description& description, const std::string& input);

// Every candidate of these passes satisfies the description, which must outlive them.
std::vector<Pass> record_passes(const Description& description, const std::string& input);

// In the order of the text.
std::vector<Part> parts_of(const Description& description, Record& record);

// Where the parts that have become too long lose their surplus.
struct Cut {
  // The count that was lowered by `length`, if any, and the first of the things that it loses.
  std::optional<size_t> slot;
  const FieldValue* count = nullptr;
  int64_t first = INT64_MAX;
  int64_t length = 1;
  // Values that point at those things follow them to their new positions, and the edges of a
  // lost node pass to a neighbour.
  bool relink = false;
  // Two things are lost from lists, with this many between them.
  int64_t gap = 0;
  // A lost repetition hands its lists on to the next.
  bool join = false;
  // Values keep their place within a range that has changed, and do not pile up at its end.
  bool in_proportion = false;
  // A list of values keeps evenly spaced stretches, and so its course, in place of its start.
  bool evenly = false;
};

// What a shape repairs with. An edited record comes back within its description as far as
// shortening its parts and moving values into their ranges can bring it.
struct RecordRepairer : Scope {
  struct Surplus {
    int64_t first = 0;
    int64_t count = 0;

    bool holds(int64_t thing) const { return thing >= first && thing - first < count; }
    void erase_from(auto& items) const {
      items.erase(items.begin() + first, items.begin() + first + count);
    }
  };

  void block(const Fields& fields, Record& record) {
    for (size_t i = 0; i < fields.size(); ++i) {
      const Interval before = record[i].range;
      enter(*fields[i], record[i]);
      if (cut.in_proportion && !fields[i]->is_count) follow_range(record[i], before);
      fields[i]->repair(*this, record[i]);
    }
  }
  static void follow_range(FieldValue& value, Interval before);
  // Which of `present` things must go for `most` to remain.
  Surplus surplus(int64_t present, const Expression& most) const;
  void erase_surplus(auto& items, const Expression& most) const {
    const Surplus lost = surplus(std::ssize(items), most);
    if (lost.count == 2 && lost.first + 1 + cut.gap < std::ssize(items)) {
      const auto second = items.begin() + lost.first + 1;
      std::rotate(second, second + cut.gap, second + cut.gap + 1);
    }
    lost.erase_from(items);
  }

  void thin_out(std::vector<int64_t>& cells, const Expression& most) const;

  Cut cut;
  // Whether the walk is in the repetition that holds the count.
  bool within_cut = false;
};

// The text of an edited record, once it is repaired. Nothing if that does not make it valid.
Candidate repaired(const Description& description, Record& record, Cut cut = {});

// What a shape adds its passes with.
class RecordPlanner {
 public:
  // Edits the part's value in a copy of the record, and says how the other parts should follow.
  using Change = std::function<Cut(FieldValue&, int64_t thing, int64_t amount)>;

  RecordPlanner(const Description& description, const std::string& input);
  std::vector<Pass> plan();
  Pass& add(Pass::Style style, int64_t count, const Change& change);
  // For where the last pass, which deletes runs, stalls. `erase_pair` takes two positions.
  void add_harder_deletions(const Change& erase_pair);
  // Deletes items that no count measures.
  void add_erasures(const FieldValue& whole, auto items) {
    add(Pass::Style::kRuns, std::ssize(whole.*items),
        [items](FieldValue& value, auto first, auto count) {
          RecordRepairer::Surplus{first, count}.erase_from(value.*items);
          return Cut{};
        });
    add_harder_deletions([items](FieldValue& value, int64_t early, int64_t late) {
      for (const int64_t item : {late, early})
        RecordRepairer::Surplus{item, 1}.erase_from(value.*items);
      return Cut{};
    });
  }
  int64_t input_size() const { return input_size_; }

 private:
  const Description& description_;
  std::shared_ptr<Record> record_;
  int64_t input_size_;
  std::vector<int64_t> quantities_;
  size_t part_ = 0;
  std::vector<Pass> passes_;
};

}  // namespace grader::input
