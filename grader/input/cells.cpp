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

std::string how_many(Interval count) {
  return count.span() == 0 ? std::to_string(count.low)
                           : fmt::format("{} to {}", count.low, count.high);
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
    exactly[symbol] =
        parsed_at(quota, [&](const auto& text) { return parse_range(text, parser.names); });
    if (exactly[symbol].low.constant().value_or(0) < 0) quota.fail("this cannot be negative");
  }
}

void Cells::read_cell(RecordReader& in, std::string_view text, Interval range,
                      FieldValue& value) const {
  const auto cell = domain.value_of(text);
  const int64_t index = std::ssize(value.cells);
  if (const auto wanted = fixed(value, index)) {
    if (cell != wanted) {
      in.fail(*this, text.data(), "the {} must be '{}', not '{}'",
              source.find("diagonal") != nullptr && index / value.width == index % value.width
                  ? "diagonal"
                  : "border",
              domain.spell(*wanted), clip(text, 30));
    }
  } else if (!cell || !(domain.allows(range, *cell) || exactly.contains(*cell))) {
    in.fail(*this, text.data(), "expected {}, not '{}'", domain.describe(range), clip(text, 30));
  } else if (index > 0 &&
             (sorted ? *cell < value.cells.back() : descending && *cell > value.cells.back())) {
    in.fail(*this, text.data(), "'{}' is out of order", text);
  } else if (const int64_t twin = original_of(value, index);
             twin < index && cell != value.cells[twin]) {
    in.fail(*this, text.data(), "symmetry needs '{}' here", domain.spell(value.cells[twin]));
  }
  value.cells.push_back(*cell);
}

void Cells::read_row(RecordReader& in, Interval lengths, FieldValue& value) const {
  const Interval range = bounds(in);
  const char* start = in.next_place();
  int64_t count = 0;
  if (!domain.joined) {
    constexpr int64_t kLongRow = 100;
    // Most of a large input is such plain numbers, so they are taken without the other tests.
    const bool is_plain = lengths.high > kLongRow && domain.words.empty() && domain.decimals == 0 &&
                          !sorted && !descending && !symmetric && !glued_before && !glued_after &&
                          until.empty() && !fixed(value, 0);
    for (; is_plain && count < lengths.high && !in.at_line_end(); ++count) {
      const std::string_view text = in.take(*this);
      const std::optional<int64_t> cell = parse_integer(text);
      if (cell && domain.allows(range, *cell)) {
        value.cells.push_back(*cell);
      } else {
        read_cell(in, text, range, value);
      }
    }
    for (; count < lengths.high && !in.at_line_end() && !in.at_terminator(*this); ++count)
      read_cell(in, in.take(*this), range, value);
  } else if (glued_before || glued_after || (lengths.high > 0 && !in.at_line_end())) {
    const std::string_view word = in.take(*this);
    count = static_cast<int64_t>(word.size());
    for (int64_t i = 0; i < count && lengths.holds(count); ++i)
      read_cell(in, word.substr(i, 1), range, value);
  }
  check_length(in, lengths, count, start);
}

size_t Cells::prefix(std::string_view token, const Scope& scope) const {
  const auto most = static_cast<size_t>(possible_lengths(scope).high);
  return std::min(token.find_first_not_of(join(domain.words, "")), most);
}

void Cells::check_length(RecordReader& in, Interval lengths, int64_t count,
                         const char* start) const {
  if (lengths.holds(count)) return;
  in.fail(*this, start, "expected {} {}, not {}", how_many(lengths),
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
    if (!in(wanted).holds(count)) {
      in.fail(*this, start, "expected {}{} of '{}', not {}",
              in(wanted).span() == 0 ? "exactly " : "", how_many(in(wanted)), domain.spell(symbol),
              count);
    }
  }
}

void Cells::write_cells(const FieldValue& value, size_t first, size_t count,
                        std::string& text) const {
  for (size_t i = 0; i < count; ++i)
    domain.spell(value.cells[first + i], i > 0 && domain.joined ? text : separated(text));
}

void Cells::generate_cells(RecordGenerator& generator, int64_t count, FieldValue& value) const {
  if (count == 0) return;
  const Interval range = generator.range_of(*this);
  const Interval ranks = domain.ranks(range);
  if (distinct && ranks.span() < static_cast<uint64_t>(count - 1))
    throw DeadEnd{this, "its range has too few distinct values", true};
  const Pattern pattern = generator.choose_pattern(*this);
  if (const auto habit = generator.habit_of(*this); habit && !distinct) {
    value.cells.resize(count);
    for (int64_t i = 0; i < count; ++i)
      value.cells[i] = habit->value(ranks, i, count, generator.random);
  } else {
    value.cells = distinct ? distinct_values(generator, count, ranks, pattern)
                           : generator.values(count, ranks, pattern);
  }
  for (int64_t& cell : value.cells) cell = domain.at_rank(range, cell);
  if (fixed(value, 0) || !exactly.empty()) place_symbols(generator, range, value);
  arrange(value);
}

int64_t Cells::original_of(const FieldValue& value, int64_t cell) const {
  if (!symmetric || value.length != value.width) return cell;
  return std::min(cell, cell % value.width * value.width + cell / value.width);
}

void Cells::arrange(FieldValue& value) const {
  if (sorted) std::ranges::sort(value.cells);
  if (descending) std::ranges::sort(value.cells, std::greater());
  for (int64_t i = 0; symmetric && i < std::ssize(value.cells); ++i)
    value.cells[i] = value.cells[original_of(value, i)];
}

int64_t Cells::fixed_count(const FieldValue& value, int64_t symbol) const {
  int64_t count = 0;
  for (int64_t i = 0; i < std::ssize(value.cells); ++i) count += fixed(value, i) == symbol ? 1 : 0;
  return count;
}

int64_t Cells::nearest_allowed(const FieldValue& value, int64_t cell, int64_t wanted,
                               int64_t& steps) const {
  const std::vector<int64_t>& cells = value.cells;
  const int64_t now = cells[cell];
  if (symmetric || fixed(value, cell) || exactly.contains(now)) return now;
  if (sorted || descending) {
    const bool up = wanted > now;
    const int64_t next = cell + (up == sorted ? 1 : -1);
    if (wanted != now && next >= 0 && next < std::ssize(cells)) {
      const int64_t gap = distinct && cells[next] != now ? domain.step : 0;
      wanted = up ? std::min(wanted, cells[next] - gap) : std::max(wanted, cells[next] + gap);
    }
  } else if (distinct) {
    steps += std::ssize(cells) / 16;
    if (std::ranges::find(cells, wanted) != cells.end()) return now;
  }
  return exactly.contains(wanted) ? now : wanted;
}

std::vector<int64_t> Cells::free_places(FieldValue& value) const {
  std::vector<int64_t> places;
  for (int64_t i = 0; i < std::ssize(value.cells); ++i) {
    value.cells[i] = fixed(value, i).value_or(value.cells[i]);
    if (!fixed(value, i) && original_of(value, i) == i) places.push_back(i);
  }
  return places;
}

void Cells::place_symbols(RecordGenerator& generator, Interval range, FieldValue& value) const {
  std::vector<int64_t> places = free_places(value);
  generator.random.shuffle(places);
  // How many more of each symbol there may be, once it has its least.
  std::map<int64_t, int64_t> spare;
  const auto place = [&](int64_t symbol, int64_t count) {
    if (count > std::ssize(places)) throw DeadEnd{this, "it has no room for its exact counts"};
    for (; count > 0; --count, --spare[symbol]) {
      value.cells[places.back()] = symbol;
      places.pop_back();
    }
  };
  for (const auto& [symbol, wanted] : exactly) {
    const int64_t present = fixed_count(value, symbol);
    spare[symbol] = std::max<int64_t>(generator(wanted).high, 0) - present;
    place(symbol, std::max<int64_t>(generator(wanted).low, 0) - present);
  }
  for (const auto& [symbol, more] : spare) {
    const int64_t most = std::min(more, std::ssize(places));
    if (most > 0)
      place(symbol, generator.random.chance(0.2) ? most : generator.random.between(0, most));
  }
  for (const int64_t rest : places) {
    int64_t& cell = value.cells[rest];
    for (size_t tries = 0; exactly.contains(cell) && tries < exactly.size(); ++tries)
      cell = Interval{cell, range.high}.span() < static_cast<uint64_t>(domain.step)
                 ? range.low
                 : cell + domain.step;
    if (!exactly.contains(cell)) continue;
    const auto open =
        std::ranges::find_if(spare, [](const auto& entry) { return entry.second > 0; });
    if (open == spare.end()) throw DeadEnd{this, "nothing can fill the rest of it"};
    cell = open->first;
    --open->second;
  }
}

bool Cells::enumerate_cells(RecordEnumerator& walk, int64_t count, FieldValue& value) const {
  value.cells.resize(count);
  std::vector<int64_t> places = free_places(value);
  const Interval range = bounds(walk);
  // Symbols from outside the range that may appear more often than they must.
  std::vector<int64_t> extras;
  for (const auto& [symbol, wanted] : exactly) {
    if (walk(wanted).span() > 0 && !domain.allows(range, symbol)) extras.push_back(symbol);
    for (int64_t placed = fixed_count(value, symbol); placed < walk(wanted).low; ++placed) {
      if (places.empty()) return false;
      const auto place = places.begin() + walk.choose_value({0, std::ssize(places) - 1});
      value.cells[*place] = symbol;
      places.erase(place);
    }
  }
  for (const int64_t place : places) {
    const Interval sources{range.empty() ? 0 : -1, std::ssize(extras) - 1};
    if (sources.empty()) return false;
    const int64_t extra = walk.choose_count(sources);
    value.cells[place] =
        extra >= 0 ? extras[extra] : domain.at_rank(range, walk.choose_value(domain.ranks(range)));
  }
  if (symmetric) arrange(value);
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
    cell = fixed(value, i).value_or(exactly.contains(cell) ? cell : domain.nearest(range, cell));
  }
  arrange(value);
}

}  // namespace grader::input
