#include "grader/infer/conditions.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>

#include "grader/base/text.h"
#include "grader/input/evaluation.h"

namespace grader::infer {
namespace {

constexpr size_t kMostValuesTested = 1000;

// Whether so many different values all have the property that chance is no likely cause.
bool is_no_chance(const std::set<int64_t>& values, bool (*property)(int64_t)) {
  return values.size() >= 4 && values.size() <= kMostValuesTested && *values.rbegin() >= 8 &&
         std::ranges::all_of(values, property);
}

bool is_small_prime(int64_t value) { return value <= 2'000'000'000 && input::is_prime(value); }
bool is_power_of_two(int64_t value) { return value >= 0 && std::popcount<uint64_t>(value) < 2; }

// Earlier numbers that never exceed the length of a string, though their ranges would let them.
void add_within_length(Part& line, const Rows& rows, const Variable& length,
                       const Context& context) {
  int64_t shortest = INT64_MAX;
  for (const Row& row : rows) shortest = std::min(shortest, length.in(row));
  for (const Variable& earlier : context.variables) {
    if (std::ranges::all_of(rows,
                            [&](const Row& row) { return earlier.in(row) <= length.in(row); }) &&
        std::ranges::any_of(rows, [&](const Row& row) { return earlier.in(row) > shortest; }) &&
        !earlier.is_neighbour)
      context.offer(line, {Rule::kWithinLength, {earlier.name, length.name}, rows.size()});
  }
}

// Values on both sides of zero, but never on it. Only those that come close speak for that.
void add_no_zero(Part& line, const std::set<int64_t>& values, std::string condition,
                 const Context& context) {
  if (values.size() < 3 || values.contains(0) || *values.begin() > 0 || *values.rbegin() < 0)
    return;
  const auto near = std::distance(values.lower_bound(-10), values.upper_bound(10));
  // It is plainly left out from between two of each sign, or where -1 stands for "none".
  const bool is_left_out =
      std::distance(values.lower_bound(-2), values.upper_bound(2)) == 4 || *values.begin() == -1;
  context.offer(line, {.kind = Rule::kCondition,
                       .terms = {std::move(condition)},
                       .support = std::max<size_t>(near, 1),
                       .is_customary = is_left_out});
}

// The amounts of a line always add up to an earlier value, or to one and the same number.
void add_row_sum(Part& line, const Rows& rows, const Context& context) {
  std::vector<std::string> names;
  std::vector<__int128_t> sums(rows.size());
  std::set<int64_t> firsts;
  for (const Variable& term : context.variables) {
    if (!term.is_neighbour || term.is_count || term.times >= 0) continue;
    for (size_t i = 0; i < rows.size(); ++i) {
      sums[i] += term.in(rows[i]);
      if (names.empty()) firsts.insert(term.in(rows[i]));
    }
    names.push_back(term.name);
  }
  if (names.size() < 2 || firsts.size() < 3) return;
  const auto total = std::ranges::find_if(context.variables, [&](const Variable& variable) {
    return !variable.is_neighbour &&
           std::ranges::equal(sums, rows, {}, {}, [&](const Row& row) { return variable.in(row); });
  });
  const bool is_named = total != context.variables.end();
  if (!is_named &&
      (std::ranges::count(sums, sums[0]) != std::ssize(sums) || sums[0] > INT32_MAX || sums[0] < 0))
    return;
  const std::string right = is_named ? total->name : std::to_string(static_cast<int>(sums[0]));
  context.offer(line, {.kind = Rule::kCondition,
                       .terms = {join(names, " + ") + " == " + right},
                       .support = rows.size(),
                       .is_customary = is_named || firsts.size() > 3});
}

}  // namespace

void add_line_conditions(Part& line, const Rows& rows, const Context& context) {
  add_row_sum(line, rows, context);
  const Variable* left = nullptr;
  for (const Variable& right : context.variables) {
    if (right.is_neighbour && right.is_length) return add_within_length(line, rows, right, context);
    if (!right.is_neighbour || right.is_count) continue;
    std::set<int64_t> values;
    int below = 0;
    int above = 0;
    for (const Row& row : rows) {
      values.insert(right.in(row));
      below += left != nullptr && left->in(row) < right.in(row) ? 1 : 0;
      above += left != nullptr && left->in(row) > right.in(row) ? 1 : 0;
    }
    if (is_no_chance(values, is_small_prime))
      context.offer(line, {Rule::kPrime, {right.name}, rows.size()});
    if (is_no_chance(values, is_power_of_two))
      context.offer(line, {Rule::kPowerOfTwo, {right.name}, rows.size()});
    add_no_zero(line, values, right.name + " != 0", context);
    if (below > 0 && above > 0 && below + above == std::ssize(rows))
      context.offer(line, {Rule::kDiffer, {left->name, right.name}, rows.size()});
    left = &right;
  }
}

void add_item_condition(Part& line, const Column& column, const Context& context) {
  if (!holds_integers(column)) return;
  std::set<int64_t> values;
  for (const Slice& slice : column) {
    for (const Token& token : slice.tokens) {
      values.insert(*token.integer);
      if (values.size() > kMostValuesTested) return;
    }
  }
  add_no_zero(line, values, fmt::format("all(item != 0 for item in {})", context.subject), context);
  if (is_no_chance(values, is_small_prime))
    context.offer(line, {Rule::kEachPrime, {context.subject}, values.size()});
  if (is_no_chance(values, is_power_of_two))
    context.offer(line, {Rule::kEachPowerOfTwo, {context.subject}, values.size()});
}

void add_total(Part& part, const std::vector<std::vector<Token>>& lists,
               const std::vector<const Row*>& rows, const Context& context) {
  std::vector<__int128_t> sums;
  size_t longest = 0;
  for (const auto& tokens : lists) {
    __int128_t& sum = sums.emplace_back();
    for (const Token& token : tokens) {
      if (!token.integer) return;
      sum += *token.integer;
    }
    longest = std::max(longest, tokens.size());
  }
  if (longest < (lists.size() > 1 ? 2 : 3)) return;
  const auto is_total = [&](const Variable& total) {
    return total.times < 0 &&
           std::ranges::equal(sums, rows, {}, {}, [&](const Row* row) { return total.in(*row); });
  };
  std::string total;
  if (const auto found = std::ranges::find_if(context.variables, is_total);
      found != context.variables.end()) {
    total = found->name;
  } else if (lists.size() > 1 && longest > 2 && (sums[0] == 0 || sums[0] == 100) &&
             std::ranges::count(sums, sums[0]) == std::ssize(sums)) {
    total = sums[0] == 0 ? "0" : "100";
  } else {
    return;
  }
  context.offer(part, {Rule::kTotal, {context.subject, total}, lists.size()});
}

}  // namespace grader::infer
