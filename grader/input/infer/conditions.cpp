#include "grader/input/infer/conditions.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>

namespace grader::input::inference {
namespace {

constexpr size_t kMostValuesTested = 1000;

bool is_small_prime(int64_t value) {
  if (value < 2 || value > 2'000'000'000) return false;
  for (int64_t divisor = 2; divisor * divisor <= value; ++divisor) {
    if (value % divisor == 0) return false;
  }
  return true;
}

// A condition on `value`, if so many different values all have the property that chance is no
// likely cause.
std::optional<Guess> property_of(const std::set<int64_t>& values, const std::string& value) {
  if (values.size() < 4 || values.size() > kMostValuesTested || *values.rbegin() < 8)
    return std::nullopt;
  if (std::ranges::all_of(values, is_small_prime))
    return Guess{fmt::format("prime({})", value), {"prime"}};
  if (std::ranges::all_of(values,
                          [](int64_t x) { return x >= 0 && std::popcount<uint64_t>(x) < 2; }))
    return Guess{fmt::format("popcount({}) <= 1", value), {"a power of two"}};
  return std::nullopt;
}

// Earlier numbers that never exceed the length of a string, though their ranges would let them.
std::vector<Guess> within_length(const Rows& rows, const Variable& length, const Context& context) {
  std::vector<Guess> conditions;
  int64_t shortest = INT64_MAX;
  for (const Row& row : rows) shortest = std::min(shortest, length.in(row));
  for (const Variable& earlier : context.variables) {
    if (std::ranges::all_of(rows,
                            [&](const Row& row) { return earlier.in(row) <= length.in(row); }) &&
        std::ranges::any_of(rows, [&](const Row& row) { return earlier.in(row) > shortest; }) &&
        !earlier.is_neighbour)
      conditions.push_back({earlier.name + " <= " + length.name, {"no longer than the string"}});
  }
  return conditions;
}

}  // namespace

std::vector<Guess> conditions_on_line(const Rows& rows, const Context& context) {
  std::vector<Guess> conditions;
  const Variable* left = nullptr;
  for (const Variable& right : context.variables) {
    if (right.is_neighbour && right.is_length) return within_length(rows, right, context);
    if (!right.is_neighbour || right.is_count) continue;
    std::set<int64_t> values;
    int below = 0;
    int above = 0;
    for (const Row& row : rows) {
      values.insert(right.in(row));
      below += left != nullptr && left->in(row) < right.in(row) ? 1 : 0;
      above += left != nullptr && left->in(row) > right.in(row) ? 1 : 0;
    }
    if (const auto property = property_of(values, right.name)) conditions.push_back(*property);
    if (below > 0 && above > 0 && below + above == std::ssize(rows))
      conditions.push_back({left->name + " != " + right.name, {"they differ"}});
    left = &right;
  }
  return conditions;
}

std::vector<Guess> condition_on_items(const Column& column, const std::string& array) {
  if (!holds_integers(column)) return {};
  std::set<int64_t> values;
  for (const Cell& cell : column) {
    for (const Token& token : cell.tokens) {
      values.insert(*token.integer);
      if (values.size() > kMostValuesTested) return {};
    }
  }
  const auto property = property_of(values, "item");
  if (!property) return {};
  return {{fmt::format("all({} for item in {})", property->yaml, array), property->notes}};
}

std::vector<Guess> condition_on_total(const std::vector<std::vector<Token>>& lists,
                                      const std::vector<const Row*>& rows, const std::string& list,
                                      const Context& context) {
  std::vector<__int128_t> sums;
  size_t longest = 0;
  for (const auto& tokens : lists) {
    __int128_t& sum = sums.emplace_back();
    for (const Token& token : tokens) {
      if (!token.integer) return {};
      sum += *token.integer;
    }
    longest = std::max(longest, tokens.size());
  }
  if (longest < (lists.size() > 1 ? 2 : 3)) return {};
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
    return {};
  }
  return {{fmt::format("sum({}) == {}", list, total), {"a fixed total"}}};
}

}  // namespace grader::input::inference
