#include "grader/input/record_passes.h"

#include <cmath>

#include "grader/input/evaluation.h"
#include "grader/input/generate.h"
#include "grader/input/numbers.h"
#include "grader/input/record.h"

namespace grader::input {
namespace {

void collect_parts(const Fields& fields, Record& record, std::vector<Part>& parts) {
  for (size_t i = 0; i < fields.size(); ++i) {
    parts.push_back({fields[i].get(), &record[i]});
    for (Record& block : record[i].blocks)
      collect_parts(fields[i]->block_of(record[i]), block, parts);
  }
}

// Values are compared and exchanged only within their family.
enum Family { kCount, kQuantity, kSymbol, kNode };

Family family_of_cells(const Field& field) {
  if (field.is_count) return kCount;
  return field.domain.words.empty() ? kQuantity : kSymbol;
}

// A fixed cell is no part of any family, since it cannot change.
std::vector<int64_t*> members_of(Family family, const std::vector<Part>& parts) {
  std::vector<int64_t*> members;
  for (const auto& [field, value] : parts) {
    if (family == kNode) {
      for (int64_t* node : field->node_numbers(*value)) members.push_back(node);
    } else if (family == family_of_cells(*field)) {
      for (int64_t i = 0; i < std::ssize(value->cells); ++i) {
        if (!field->fixed(*value, i)) members.push_back(&value->cells[i]);
      }
    }
  }
  return members;
}

Numbers values_of(std::initializer_list<Family> families, const std::vector<Part>& parts) {
  Numbers values;
  for (const Family family : families) {
    for (const int64_t* member : members_of(family, parts)) values.push_back(*member);
  }
  return values;
}

NumberView view_of(const Description& description, const std::shared_ptr<Record>& original,
                   Family family) {
  const std::vector<Part> parts = parts_of(description, *original);
  Interval limits;
  for (const auto& [field, value] : parts) {
    if (family == kQuantity && family == family_of_cells(*field))
      limits = {std::min(limits.low, value->range.low), std::max(limits.high, value->range.high)};
  }
  const auto render = [&description, original, family](const Numbers& changed) {
    Record record = *original;
    const auto members = members_of(family, parts_of(description, record));
    for (size_t i = 0; i < members.size(); ++i) *members[i] = changed[i];
    return repaired(description, record);
  };
  return {values_of({family}, parts), limits, render};
}

}  // namespace

std::vector<Part> parts_of(const Description& description, Record& record) {
  std::vector<Part> parts;
  collect_parts(description.fields, record, parts);
  return parts;
}

Candidate repaired(const Description& description, Record& record, Cut cut) {
  try {
    RecordRepairer{Scope(description.slots), cut}.block(description.fields, record);
  } catch (const DeadEnd&) {
    return std::nullopt;
  } catch (const TooManySteps&) {
    return std::nullopt;
  }
  return write_if_valid(description, record);
}

void RecordRepairer::follow_range(FieldValue& value, Interval before) {
  const Interval now = value.range;
  if (before.empty() || now.empty() || before.span() == now.span()) return;
  const long double ratio = (now.span() + 1.0L) / (before.span() + 1.0L);
  for (int64_t& cell : value.cells) {
    if (!before.holds(cell)) continue;
    const long double offset = Interval{before.low, cell}.span() * ratio;
    cell = cell == before.high ? now.high : static_cast<int64_t>(now.low + std::floor(offset));
  }
}

void RecordRepairer::thin_out(std::vector<int64_t>& cells, const Expression& most) const {
  // A multiple of the short periods, which so survive.
  constexpr int64_t kStretch = 60;
  const int64_t present = std::ssize(cells);
  const int64_t kept = present - surplus(present, most).count;
  for (int64_t i = 0; i < kept; ++i)
    cells[i] = cells[i / kStretch * present / kept * kStretch + i % kStretch];
  cells.resize(kept);
}

RecordRepairer::Surplus RecordRepairer::surplus(int64_t present, const Expression& most) const {
  const int64_t count = present - std::clamp<int64_t>((*this)(most), 0, present);
  // A length such as 2*n loses two things for each that the count does.
  const __int128_t first = __int128_t{cut.first} * std::max<int64_t>(count / cut.length, 1);
  return {static_cast<int64_t>(std::min<__int128_t>(first, present - count)), count};
}

RecordPlanner::RecordPlanner(const Description& description, const std::string& input)
    : description_(description),
      record_(std::make_shared<Record>(read_record(description, input, "input"))),
      input_size_(count_values(description.fields, *record_)) {}

std::vector<Pass> RecordPlanner::plan() {
  const std::vector<Part> parts = parts_of(description_, *record_);
  quantities_ = values_of({kQuantity}, parts);
  for (part_ = 0; part_ < parts.size(); ++part_)
    parts[part_].field->add_deletions(*this, *parts[part_].value);
  for (const Family family : {kQuantity, kSymbol, kNode})
    add_number_passes(view_of(description_, record_, family), passes_);
  for (part_ = 0; part_ < parts.size(); ++part_)
    parts[part_].field->add_swaps(*this, *parts[part_].value);
  return std::move(passes_);
}

Pass& RecordPlanner::add(Pass::Style style, int64_t count, const Change& change) {
  const auto edit = [&description = description_, original = record_, part = part_, change](
                        int64_t thing, int64_t amount) {
    Record record = *original;
    const Cut cut = change(*parts_of(description, record)[part].value, thing, amount);
    return repaired(description, record, cut);
  };
  return passes_.emplace_back(Pass{style, static_cast<size_t>(std::max<int64_t>(count, 0)), edit});
}

void RecordPlanner::add_harder_deletions(const Change& erase_pair) {
  const size_t count = passes_.back().count;
  passes_.push_back(compensated(
      passes_.back(), quantities_, [&description = description_](const std::string& input) {
        return view_of(description,
                       std::make_shared<Record>(read_record(description, input, "input")),
                       kQuantity);
      }));
  Pass& pairs = add(Pass::Style::kEach, 0, erase_pair);
  pairs = pair_deletions(count, pairs.edit);
}

Size described_size(const Description& description, const std::string& input) {
  Record record = read_record(description, input, "input");
  return size_of_values(
      count_values(description.fields, record),
      values_of({kCount, kNode, kQuantity, kSymbol}, parts_of(description, record)));
}

std::vector<Pass> record_passes(const Description& description, const std::string& input) {
  return RecordPlanner(description, input).plan();
}

}  // namespace grader::input
