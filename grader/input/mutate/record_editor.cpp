#include "grader/input/mutate/record_editor.h"

#include <numeric>

#include "grader/input/generate.h"

namespace grader::input {
namespace {

void gather_parts(const Fields& fields, Record& record, std::vector<Part>& parts) {
  for (size_t i = 0; i < record.size(); ++i) {
    parts.push_back({fields[i].get(), &record[i]});
    for (Record& inner : record[i].blocks)
      gather_parts(fields[i]->block_of(record[i]), inner, parts);
  }
}

bool has_free_cells(const Part& part) {
  const FieldValue& value = *part.value;
  return !part.field->is_count && !value.cells.empty() && value.range.low < value.range.high;
}

bool can_vary(const Part& part) {
  return has_free_cells(part) || !part.value->edges.empty() || part.value->blocks.size() > 1 ||
         part.field->forms.size() > 1;
}

// A count, or a part whose length no count announces.
bool sets_size(const Part& part) { return part.field->is_count || part.field->free_length; }

int64_t extent(const Part& part) {
  return part.field->is_count ? part.value->cells[0] : part.field->item_count(*part.value);
}

bool can_grow(const Part& part) {
  if (part.field->is_count) return extent(part) < part.value->range.high;
  return sets_size(part) && extent(part) < part.field->length.high.constant().value_or(INT64_MAX);
}

bool can_shrink(const Part& part) {
  if (part.field->is_count) return extent(part) > part.value->range.low;
  return sets_size(part) && extent(part) > part.field->length.low.constant().value_or(0);
}

// One repeated field is as likely as one that stands alone.
Part pick_part(const std::vector<Part>& parts, Random& random) {
  std::map<size_t, std::vector<Part>> by_slot;
  for (const Part& part : parts) by_slot[part.field->slot].push_back(part);
  return random.pick(std::next(by_slot.begin(), random.below(by_slot.size()))->second);
}

}  // namespace

RecordEditor::RecordEditor(const Fields& fields, Record& record, Record& other, const Hints& hints,
                           Random& random)
    : hints_(hints), random_(random) {
  gather_parts(fields, record, parts_);
  gather_parts(fields, other, others_);
}

std::vector<Part> RecordEditor::those(Test test) const {
  std::vector<Part> found;
  std::ranges::copy_if(parts_, std::back_inserter(found), test);
  return found;
}

// The parts to edit as one: this alone, its field in every repetition, or all that are alike.
std::vector<Part> RecordEditor::companions(const Part& part) {
  if (random_.chance(part.field->is_single() ? 0.3 : 0.6)) return {part};
  const bool any_field = random_.chance(0.3);
  std::vector<Part> found = those(has_free_cells);
  std::erase_if(found, [&](const Part& each) {
    if (each.field == part.field) return false;
    return !any_field || each.field->is_single() != part.field->is_single() ||
           each.field->domain.words != part.field->domain.words;
  });
  return found;
}

std::vector<int64_t> RecordEditor::donor_for(const Part& part) {
  constexpr int kTries = 6;
  const Domain& domain = part.field->domain;
  std::vector<int64_t> cells;
  for (int tries = 0; tries < kTries && cells.empty(); ++tries) {
    const Part from = random_.pick(others_.empty() || random_.chance(0.6) ? parts_ : others_);
    const Domain& theirs = from.field->domain;
    if (from.value == part.value || from.field->is_single() != part.field->is_single()) continue;
    if (theirs.words == domain.words) return from.value->cells;
    for (const int64_t cell : from.value->cells) {
      if (theirs.words.empty() || Interval{0, std::ssize(theirs.words) - 1}.holds(cell))
        append_cells(domain, theirs.spell(cell), cells);
    }
  }
  return cells;
}

Material RecordEditor::material_for(const Part& part) {
  constexpr int kDraws = 8;
  const Domain& domain = part.field->domain;
  Material material = hinted_material(hints_, domain, part.value->range, random_);
  if (material.donor.empty()) material.donor = donor_for(part);
  for (int draw = 0; draw < kDraws; ++draw) {
    const Part from = random_.pick(parts_);
    if (!from.value->cells.empty() && from.field->domain.words == domain.words)
      material.neighbours.push_back(random_.pick(from.value->cells));
  }
  return material;
}

void RecordEditor::edit_cells(const Part& part, bool raise) {
  const std::vector<Part> group = companions(part);
  Sequence sequence{.range = part.value->range, .width = part.value->width};
  if (group.size() > 1 && !part.field->is_single() && sequence.width == 0)
    sequence.width = std::ssize(part.value->cells);
  for (const Part& each : group) {
    sequence.values.insert(sequence.values.end(), each.value->cells.begin(),
                           each.value->cells.end());
  }
  if (raise) {
    raise_sequence(sequence, random_);
  } else {
    edit_sequence(sequence, material_for(part), random_);
  }
  auto next = sequence.values.begin();
  for (const Part& each : group) {
    for (int64_t& cell : each.value->cells) cell = *next++;
  }
}

void RecordEditor::edit_edges(FieldValue& graph) {
  const size_t first = random_.below(graph.edges.size());
  const size_t second = random_.below(graph.edges.size());
  Edge& edge = graph.edges[first];
  Edge& other = graph.edges[second];
  const int64_t node = random_.between(0, graph.length - 1);
  switch (random_.below(8)) {
    case 0:
      return std::swap(edge.from, edge.to);
    case 1:
      if (!graph.cells.empty()) std::swap(graph.cells[first], graph.cells[second]);
      return std::swap(edge, other);
    case 2:
      return std::swap(edge.from, other.from);
    case 3: {
      const int64_t twin = edge.to;
      for (Edge& each : graph.edges) {
        for (int64_t* end : {&each.from, &each.to})
          *end = *end == node ? twin : *end == twin ? node : *end;
      }
      return;
    }
    case 4:
      edge = {node, random_.between(0, graph.length - 1)};
      return;
    case 5:
      edge.to = node;
      return;
    default:
      edge.from = node;
  }
}

void RecordEditor::reorder_rounds(FieldValue& repeat) {
  Sequence order{std::vector<int64_t>(repeat.blocks.size()), {0, std::ssize(repeat.blocks) - 1}};
  std::iota(order.values.begin(), order.values.end(), 0);
  if (random_.chance(0.5)) {
    reorder_sequence(order, random_);
  } else {
    edit_sequence(order, {}, random_);
  }
  std::vector<Record> rounds;
  for (const int64_t place : order.values) rounds.push_back(repeat.blocks[place]);
  repeat.blocks = std::move(rounds);
}

// Inserts a repetition of this input or the other one.
void RecordEditor::splice_round(const Part& repeat) {
  std::vector<Record>& rounds = repeat.value->blocks;
  const std::vector<Record>* from = &rounds;
  for (const Part& other : others_) {
    if (other.field == repeat.field && random_.chance(0.6)) from = &other.value->blocks;
  }
  if (from->empty()) return;
  Record round = random_.pick(*from);
  follow_length(repeat, rounds.size(), rounds.size() + 1);
  rounds.insert(rounds.begin() + random_.between(0, std::ssize(rounds)), std::move(round));
}

// Keeps the count that announces a part's length in step with it.
void RecordEditor::follow_length(const Part& part, size_t before, size_t after) {
  const auto slot = part.field->length.high.sole_slot();
  FieldValue* count = nullptr;
  for (auto each = parts_.begin(); each->value != part.value; ++each) {
    if (each->field->slot == slot && each->field->is_count) count = each->value;
  }
  if (count != nullptr && !part.field->free_length &&
      count->cells[0] == static_cast<int64_t>(before))
    count->cells[0] = static_cast<int64_t>(after);
}

Cut RecordEditor::resize(const Part& part, int64_t wanted) {
  FieldValue& value = *part.value;
  const int64_t now = extent(part);
  if (part.field->is_count) {
    wanted = value.cells[0] = part.field->domain.nearest(value.range, wanted);
    if (wanted >= now || wanted < 0) return {};
    return {part.field->slot, &value, random_.between(0, wanted), now - wanted,
            random_.chance(0.5)};
  }
  const int64_t each = part.field->size(value) / std::max<int64_t>(now, 1) + 1;
  wanted = std::clamp<int64_t>(wanted, 0, std::max(now, kMostGeneratedValues / each));
  const auto change = [&](auto& items) {
    if (wanted < now)
      RecordRepairer::Surplus{random_.between(0, wanted), now - wanted}.erase_from(items);
    const bool in_turn = random_.chance(0.5);
    for (int64_t i = now; i < wanted && now > 0; ++i)
      items.push_back(items[in_turn ? i - now : random_.between(0, now - 1)]);
  };
  if (is_repeat(*part.field)) {
    change(value.blocks);
  } else if (now == 0 && wanted > 0) {
    value.cells = {value.range.low};
  } else {
    change(value.cells);
  }
  return {};
}

Cut RecordEditor::recount() {
  const std::vector<Part> sizes = those(sets_size);
  if (sizes.empty()) return vary();
  const Part part = pick_part(sizes, random_);
  return resize(part, another_count(extent(part), hints_, random_));
}

Cut RecordEditor::vary() {
  const std::vector<Part> open = those(can_vary);
  if (open.empty()) return {};
  Part part = pick_part(open, random_);
  // Moving repetitions about tells less than changing them.
  if (is_repeat(*part.field)) part = pick_part(open, random_);
  FieldValue& value = *part.value;
  if (!part.field->forms.empty()) {
    value = {.form = static_cast<int64_t>(random_.below(part.field->forms.size()))};
  } else if (is_repeat(*part.field)) {
    reorder_rounds(value);
  } else if (!value.edges.empty() && (!has_free_cells(part) || random_.chance(0.5))) {
    edit_edges(value);
  } else {
    edit_cells(part, false);
  }
  return {};
}

Cut RecordEditor::shrink() {
  const std::vector<Part> sizes = those(can_shrink);
  if (sizes.empty()) return {};
  const Part part = pick_part(sizes, random_);
  const int64_t now = extent(part);
  return resize(part, now - some_of(std::max<int64_t>(now / 2, 1), random_));
}

Cut RecordEditor::grow() {
  const std::vector<Part> sizes = those(can_grow);
  const std::vector<Part> values = those(has_free_cells);
  if (!values.empty() && (sizes.empty() || random_.chance(0.25)))
    edit_cells(pick_part(values, random_), true);
  if (sizes.empty()) return {};
  const Field* chosen = pick_part(sizes, random_).field;
  const bool together = random_.chance(0.3);
  // Less than double may still fit under a total.
  const int64_t share = random_.chance(0.75) ? 1 : random_.between(2, 8);
  // Inner parts come first, since growing a repeat moves them.
  for (auto part = sizes.rbegin(); part != sizes.rend(); ++part) {
    if (part->field != chosen && !(together && part->field->is_count)) continue;
    const int64_t now = std::min(extent(*part), INT64_MAX / 2);
    resize(*part, now + std::max<int64_t>(now / share, part->field->domain.step));
  }
  return {};
}

Cut RecordEditor::mutate() {
  const uint64_t roll = random_.below(100);
  if (roll < 6) return grow();
  if (roll < 12) return shrink();
  if (roll < 22) return recount();
  if (roll >= 36) return vary();
  const std::vector<Part> lists = those([](const Part& part) {
    const Field& field = *part.field;
    return (field.free_length || field.length.high.sole_slot()) && !field.has_edges() &&
           (is_repeat(field) || !field.takes_whole_lines());
  });
  if (lists.empty()) return recount();
  const Part part = pick_part(lists, random_);
  if (is_repeat(*part.field)) {
    splice_round(part);
    return {};
  }
  std::vector<int64_t>& cells = part.value->cells;
  const size_t before = cells.size();
  const Material material = material_for(part);
  cells = respliced(std::move(cells), material.donor, random_);
  follow_length(part, before, cells.size());
  return {};
}

}  // namespace grader::input
