#include <numeric>

#include "grader/input/cells.h"

namespace grader::input {
namespace {

struct Permutation : Cells {
  void parse(DescriptionParser& parser) override {
    parser.length(*this, "permutation", false);
    if (const Yaml* from = source.find("from")) first_label = from->integer(0, 1);
    distinct = true;
  }

  Interval bounds(const Scope& scope) const override {
    return {first_label, possible_lengths(scope).low - 1 + first_label};
  }

  // Numbers the remaining items afresh, in the same order.
  void repair(RecordRepairer& repairer, FieldValue& value) const override {
    std::vector<int64_t>& items = value.cells;
    repairer.erase_surplus(items, length.high);
    std::vector<size_t> order(items.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](size_t a, size_t b) { return items[a] < items[b]; });
    for (int64_t i = 0; i < std::ssize(order); ++i) items[order[i]] = first_label + i;
  }

  int64_t first_label = 1;
};

}  // namespace

extern const Shape kPermutationShape{"permutation", {"from"}, make_field<Permutation>};

}  // namespace grader::input
