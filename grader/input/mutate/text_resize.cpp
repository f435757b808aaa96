#include "grader/input/mutate/text_resize.h"

#include "grader/base/text.h"
#include "grader/input/edges.h"
#include "grader/input/mutate/tokens.h"

namespace grader::input {
namespace {

// Deletes a run, or adds copies of the items in turn or at random.
template <typename Items>
void resize_items(Items& items, size_t wanted, Random& random) {
  const size_t had = items.size();
  if (wanted < had) {
    const auto first = items.begin() + random.below(wanted + 1);
    items.erase(first, first + (had - wanted));
  }
  const bool in_turn = random.chance(0.5);
  for (size_t i = had; i < wanted && had > 0; ++i)
    items.push_back(items[in_turn ? i - had : random.below(had)]);
}

// Empty unless every line has a whole number there.
std::vector<int64_t> column_of(const TokenLines& rows, size_t column) {
  std::vector<int64_t> numbers;
  for (const auto& row : rows) {
    const auto number = column < row.size() ? parse_integer(row[column]) : std::nullopt;
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

void resize_tree(TokenLines& rows, size_t nodes, Random& random) {
  const size_t had = rows.size() + 1;
  if (nodes < had) {
    const std::vector<int64_t> from = column_of(rows, 0);
    const std::vector<int64_t> to = column_of(rows, 1);
    if (from.empty() || to.empty()) return;
    std::vector<Edge> edges;
    for (size_t i = 0; i < rows.size(); ++i) edges.push_back({from[i] - 1, to[i] - 1});
    remove_nodes({}, edges, static_cast<int64_t>(nodes), static_cast<int64_t>(had - nodes), true);
    rows.resize(edges.size());
    for (size_t i = 0; i < rows.size(); ++i) {
      rows[i][0] = std::to_string(edges[i].from + 1);
      rows[i][1] = std::to_string(edges[i].to + 1);
    }
  }
  const uint64_t way = random.below(3);
  for (size_t node = had + 1; node <= nodes; ++node) {
    rows.push_back(rows[random.below(had - 1)]);
    rows.back()[0] = std::to_string(way == 0   ? node - 1
                                    : way == 1 ? 1
                                               : 1 + random.below(node - 1));
    rows.back()[1] = std::to_string(node);
  }
}

// Copies of rows would break a rule that they differ, so new ones may get other numbers.
void resize_rows(TokenLines& rows, size_t wanted, bool may_redraw, Random& random) {
  const size_t had = rows.size();
  resize_items(rows, wanted, random);
  if (wanted <= had || !may_redraw || random.chance(0.5)) return;
  std::vector<int64_t> previous;
  for (size_t column = 0; column < rows[0].size(); ++column) {
    std::vector<int64_t> numbers = column_of(rows, column);
    if (!numbers.empty()) {
      const auto [least, most] = std::ranges::minmax(numbers);
      const bool rises = !previous.empty() && std::equal(numbers.begin(), numbers.begin() + had,
                                                         previous.begin(), std::greater_equal());
      for (size_t i = had; i < wanted; ++i) {
        numbers[i] = random.between(rises ? std::clamp(previous[i], least, most) : least, most);
        rows[i][column] = std::to_string(numbers[i]);
      }
    }
    previous = std::move(numbers);
  }
}

// Numbers that never exceed a count may point at the things that it counts.
void lower_pointers(TokenLines& rows, int64_t had, int64_t wanted) {
  for (size_t column = 0; !rows.empty() && column < std::min<size_t>(rows[0].size(), 3); ++column) {
    const std::vector<int64_t> numbers = column_of(rows, column);
    if (numbers.empty() || std::ranges::max(numbers) > had) continue;
    for (size_t i = 0; i < rows.size(); ++i) {
      if (numbers[i] > wanted) rows[i][column] = std::to_string(wanted);
    }
  }
}

void resize_tests(TokenLines& lines, const std::vector<size_t>& starts, size_t wanted,
                  Random& random) {
  std::vector<TokenLines> tests;
  for (size_t i = 1; i < starts.size(); ++i)
    tests.emplace_back(lines.begin() + starts[i - 1], lines.begin() + starts[i]);
  resize_items(tests, wanted, random);
  lines.resize(starts[0]);
  for (const TokenLines& test : tests) lines.insert(lines.end(), test.begin(), test.end());
}

}  // namespace

void resize_line(std::vector<std::string>& line, size_t first, bool in_characters, size_t wanted,
                 Random& random) {
  if (in_characters) return resize_items(line[0], wanted, random);
  std::vector<std::string> items(line.begin() + first, line.end());
  line.resize(first);
  std::vector<int64_t> before;
  for (const std::string& item : items) {
    const auto number = parse_integer(item);
    if (number && std::to_string(*number) == item) before.push_back(*number);
  }
  if (before.empty() || before.size() < items.size()) {
    resize_items(items, wanted, random);
    line.insert(line.end(), items.begin(), items.end());
    return;
  }
  std::vector<int64_t> after = before;
  resize_items(after, wanted, random);
  const auto [least, most] = std::ranges::minmax(before);
  const uint64_t way = random.below(8);
  for (size_t i = before.size(); i < wanted; ++i) {
    if (way < 3) after[i] = random.between(least, most);
    // These differ from all the others.
    if (way == 3 && most < INT64_MAX / 2)
      after[i] = most + 1 + static_cast<int64_t>(i - before.size());
  }
  keep_rules(before, after, random);
  for (const int64_t number : after) line.push_back(std::to_string(number));
}

void resize_count(TokenLines& lines, const Outline& outline, int count, size_t wanted,
                  Random& random) {
  const Outline::Count& number = outline.counts[count];
  lines[number.line][number.token] = std::to_string(wanted);
  if (count == 0 && !outline.tests.empty())
    return resize_tests(lines, outline.tests, wanted, random);
  const auto next_test = std::ranges::upper_bound(outline.tests, number.line);
  const size_t end = next_test == outline.tests.end() ? lines.size() : *next_test;
  TokenLines resized;
  for (const Outline::Section& section : outline.sections) {
    const auto first = std::make_move_iterator(lines.begin() + section.first);
    TokenLines rows(first, first + section.lines);
    if (section.across == count) {
      for (auto& row : rows)
        resize_line(row, section.led ? 1 : 0, section.in_characters, wanted, random);
    }
    if (section.down == count && section.tree) {
      resize_tree(rows, wanted, random);
    } else if (section.down == count) {
      resize_rows(rows, wanted, section.across < 0, random);
    } else if (wanted < number.value && section.down >= 0 && section.across < 0 &&
               section.first > number.line && section.first < end) {
      lower_pointers(rows, static_cast<int64_t>(number.value), static_cast<int64_t>(wanted));
    }
    std::ranges::move(rows, std::back_inserter(resized));
  }
  lines = std::move(resized);
}

}  // namespace grader::input
