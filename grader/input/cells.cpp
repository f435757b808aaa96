#include "grader/input/cells.h"

#include <unordered_set>

namespace grader::input {
namespace {

// `bounds` must hold `count` values.
std::vector<int64_t> distinct_values(RecordGenerator& generator, size_t count, Interval bounds,
                                     Pattern pattern) {
  // Sorted values from a shorter range become distinct when each gains its position.
  bounds.high -= static_cast<int64_t>(count) - 1;
  std::vector<int64_t> drawn = generator.values(count, bounds, pattern);
  std::ranges::sort(drawn);
  for (size_t i = 0; i < count; ++i) drawn[i] += static_cast<int64_t>(i);
  if (pattern == Pattern::kDescending) {
    std::ranges::reverse(drawn);
  } else if (pattern != Pattern::kAscending && pattern != Pattern::kLowest) {
    generator.random.shuffle(drawn);
  }
  return drawn;
}

}  // namespace

// A character that only a border or an exact count mentions joins the alphabet, beyond its range.
int64_t Cells::parse_symbol(const std::string& token) {
  if (domain.joined && token.size() == 1 && !domain.value_of(token))
    domain.words.push_back(Domain::alphabet(token).words.front());
  if (const auto value = domain.value_of(token)) return *value;
  throw UsageError(fmt::format("expected {}, not '{}'",
                               domain.joined ? "one character" : "a number", clip(token, 30)));
}

void Cells::parse_exactly(const DescriptionParser& parser) {
  if (source.find("exactly") == nullptr) return;
  for (const Yaml& quota : source.at("exactly").entries()) {
    const int64_t symbol = parsed_at(quota, [&](auto&) { return parse_symbol(quota.key()); });
    exactly[symbol] = parser.amount(quota);
  }
}

void Cells::read_cell(RecordReader& in, std::string_view text, Interval range,
                      FieldValue& value) const {
  const auto cell = domain.value_of(text);
  if (const auto border = fixed(value, std::ssize(value.cells))) {
    if (cell != border)
      in.fail(*this, text.data(), "the border must be '{}', not '{}'", domain.spell(*border),
              clip(text, 30));
  } else if (!cell || !(range.holds(*cell) || exactly.contains(*cell))) {
    in.fail(*this, text.data(), "expected {}, not '{}'", domain.describe(range), clip(text, 30));
  } else if (sorted && !value.cells.empty() && *cell < value.cells.back()) {
    in.fail(*this, text.data(), "'{}' is out of order", text);
  }
  value.cells.push_back(*cell);
}

void Cells::read_row(RecordReader& in, Interval lengths, FieldValue& value) const {
  const Interval range = bounds(in);
  const char* start = in.next_place();
  int64_t count = 0;
  if (!domain.joined) {
    for (; count < lengths.high && !in.at_line_end(); ++count)
      read_cell(in, in.take(*this), range, value);
  } else if (lengths.high > 0 && !in.at_line_end()) {
    const std::string_view word = in.take(*this);
    count = static_cast<int64_t>(word.size());
    for (int64_t i = 0; i < count && lengths.holds(count); ++i)
      read_cell(in, word.substr(i, 1), range, value);
  }
  if (lengths.holds(count)) return;
  const std::string wanted = lengths.span() == 0
                                 ? std::to_string(lengths.low)
                                 : fmt::format("{} to {}", lengths.low, lengths.high);
  in.fail(*this, start, "expected {} {}, not {}", wanted,
          domain.joined ? "characters together" : "values on this line", count);
}

void Cells::check_cells(RecordReader& in, const FieldValue& value, const char* start) const {
  std::unordered_set<int64_t> seen;
  for (const int64_t item : value.cells) {
    if (distinct && !seen.insert(item).second)
      in.fail(*this, start, "'{}' appears twice", domain.spell(item));
  }
  for (const auto& [symbol, wanted] : exactly) {
    const auto count = std::ranges::count(value.cells, symbol);
    if (count != in(wanted))
      in.fail(*this, start, "expected exactly {} of '{}', not {}", in(wanted), domain.spell(symbol),
              count);
  }
}

void Cells::write_cells(const FieldValue& value, size_t first, size_t count,
                        std::string& text) const {
  for (size_t i = 0; i < count; ++i)
    (i > 0 && domain.joined ? text : separated(text)) += domain.spell(value.cells[first + i]);
}

void Cells::generate_cells(RecordGenerator& generator, int64_t count, FieldValue& value) const {
  if (count == 0) return;
  const Interval range = generator.range_of(*this);
  if (distinct && range.span() < static_cast<uint64_t>(count - 1))
    throw DeadEnd{this, "its range has too few distinct values", true};
  const Pattern pattern = generator.choose_pattern();
  value.cells = distinct ? distinct_values(generator, count, range, pattern)
                         : generator.values(count, range, pattern);
  if (fixed(value, 0) || !exactly.empty()) place_symbols(generator, range, value);
  if (sorted) std::ranges::sort(value.cells);
}

std::vector<int64_t> Cells::free_places(FieldValue& value) const {
  std::vector<int64_t> places;
  for (int64_t i = 0; i < std::ssize(value.cells); ++i) {
    value.cells[i] = fixed(value, i).value_or(value.cells[i]);
    if (!fixed(value, i)) places.push_back(i);
  }
  return places;
}

void Cells::place_symbols(RecordGenerator& generator, Interval range, FieldValue& value) const {
  std::vector<int64_t> places = free_places(value);
  generator.random.shuffle(places);
  for (const auto& [symbol, wanted] : exactly) {
    if (generator(wanted) > std::ssize(places))
      throw DeadEnd{this, "it has no room for its exact counts"};
    for (int64_t left = generator(wanted); left > 0; --left) {
      value.cells[places.back()] = symbol;
      places.pop_back();
    }
  }
  for (const int64_t place : places) {
    int64_t& cell = value.cells[place];
    for (size_t tries = 0; exactly.contains(cell); ++tries) {
      if (tries == exactly.size()) throw DeadEnd{this, "nothing can fill the rest of it"};
      cell = cell == range.high ? range.low : cell + 1;
    }
  }
}

bool Cells::enumerate_cells(RecordEnumerator& walk, int64_t count, FieldValue& value) const {
  value.cells.resize(count);
  std::vector<int64_t> places = free_places(value);
  for (const auto& [symbol, wanted] : exactly) {
    const int64_t present = count > 0 && symbol == fixed(value, 0) ? count - std::ssize(places) : 0;
    for (int64_t placed = present; placed < walk(wanted); ++placed) {
      if (places.empty()) return false;
      const auto place = places.begin() + walk.choose_value({0, std::ssize(places) - 1});
      value.cells[*place] = symbol;
      places.erase(place);
    }
  }
  const Interval options = bounds(walk);
  if (options.empty()) return places.empty();
  for (const int64_t place : places) value.cells[place] = walk.choose_value(options);
  return true;
}

void Cells::repair_cells(const RecordRepairer& repairer, FieldValue& value) const {
  const Cut& cut = repairer.cut;
  const Interval range = bounds(repairer);
  const bool relink = cut.relink && repairer.within_cut && !is_count &&
                      std::ranges::count(domain.range.high.slots(), *cut.slot) > 0;
  const int64_t first = relink ? cut.first + (range.low == 0 ? 0 : 1) : 0;
  for (int64_t i = 0; i < std::ssize(value.cells); ++i) {
    int64_t& cell = value.cells[i];
    if (relink && cell >= first) cell = std::max(first, cell - cut.length);
    cell = fixed(value, i).value_or(exactly.contains(cell) ? cell : range.nearest(cell));
  }
  if (sorted) std::ranges::sort(value.cells);
}

}  // namespace grader::input
