// The ranges of whole numbers: their ends, what bounds them, and their step.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "grader/input/infer/column.h"

namespace grader::input::inference {
namespace {

constexpr int64_t kWidest = 1'000'000'000'000'000'000;

int64_t next_power_of_ten(int64_t value) {
  int64_t power = 10;
  while (power < value && power < kWidest) power *= 10;
  return std::max(power, value);
}

int64_t wider_count(int64_t count) {
  return count > 1000 ? count : std::max<int64_t>(2 * count, 10);
}

// The least and greatest of value - variable over a column.
struct Offsets {
  __int128_t least = INT64_MAX;
  __int128_t most = INT64_MIN;
  // By how much the variable exceeds the largest value of a cell, in all.
  double slack = 0;
  int64_t lowest = INT64_MAX;
  int64_t highest = INT64_MIN;
};

Offsets offsets_from(const Column& column, const Variable& variable) {
  Offsets offsets;
  for (const Cell& cell : column) {
    if (cell.tokens.empty()) continue;
    const int64_t base = variable.in(*cell.row);
    const auto [low, high] = std::ranges::minmax(integers_of(cell));
    offsets.least = std::min(offsets.least, __int128_t{low} - base);
    offsets.most = std::max(offsets.most, __int128_t{high} - base);
    offsets.slack += static_cast<double>(base) - static_cast<double>(high);
    offsets.lowest = std::min(offsets.lowest, base);
    offsets.highest = std::max(offsets.highest, base);
  }
  return offsets;
}

// One end of a range: a number, and the variables that also bound it.
struct End {
  int64_t number;
  std::vector<std::string> terms;
  bool needs_number = true;

  std::string text(std::string_view function) const {
    std::vector<std::string> all = terms;
    if (needs_number) all.push_back(std::to_string(number));
    std::string result = all[0];
    for (size_t i = 1; i < all.size(); ++i)
      result = fmt::format("{}({}, {})", function, result, all[i]);
    return result;
  }
};

// Parity or a common divisor of ascending values. Two are not enough to show more than parity.
int64_t step_of(const std::vector<int64_t>& values) {
  if (values.size() < 2 || values.front() < -kWidest) return 1;
  int64_t divisor = 0;
  for (const int64_t value : values) divisor = std::gcd(divisor, value);
  if (divisor > 1 && values.size() > 2) return divisor;
  const auto odd = std::ranges::count_if(values, [](int64_t value) { return value % 2 != 0; });
  return odd == 0 || odd == std::ssize(values) ? 2 : 1;
}

void widen(End& low, End& high, int64_t step, const Role& role) {
  const int64_t least = low.number;
  if (role.is_count) {
    low.number = std::min(least, role.least);
    high.number = std::max(high.number, std::min(wider_count(high.number), role.most));
  } else if (least > -kWidest) {
    high.number = next_power_of_ten(std::max(high.number, -least));
    low.number = least < 0 ? -high.number : std::min<int64_t>(least, 1);
  }
  low.number = least - (least - low.number) / step * step;
}

}  // namespace

bool holds_integers(const Column& column) {
  return std::ranges::all_of(column, [](const Cell& cell) {
    return std::ranges::all_of(cell.tokens, [](const Token& token) {
      const bool padded = token.text.starts_with('0') && token.text.size() > 1;
      return token.integer && !padded && !token.text.starts_with("-0");
    });
  });
}

std::vector<int64_t> integers_of(const Cell& cell) {
  std::vector<int64_t> values;
  for (const Token& token : cell.tokens) values.push_back(*token.integer);
  return values;
}

std::string free_length(const std::vector<int64_t>& lengths, const Context& context) {
  const auto [low, high] = std::ranges::minmax(lengths);
  if (!context.beyond) return fmt::format("{}..{}", low, high);
  return fmt::format("{}..{}", std::min<int64_t>(low, 1), wider_count(high));
}

Guess guess_integers(const Column& column, const Context& context, const Role& role) {
  std::vector<int64_t> values;
  for (const Cell& cell : column) {
    for (const Token& token : cell.tokens) values.push_back(*token.integer);
  }
  const size_t seen = values.size();
  if (values.empty()) values.push_back(1);
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  const int64_t least = values.front();
  const int64_t most = values.back();
  End low{least, {}};
  End high{most, {}};
  Guess guess;
  const bool has_rules = context.rules >= Rules::kOfValues && seen > 0;
  int64_t step = has_rules ? step_of(values) : 1;
  // A few small values, each seen many times, are codes and not amounts.
  const bool is_code =
      !role.is_count && least >= -1 && most <= 4 && seen >= 3 * values.size() && values.size() > 1;
  if (context.beyond && !is_code) widen(low, high, step, role);

  std::vector<std::pair<const Variable*, Offsets>> ceilings;
  const auto bound_above = [&](const Variable& variable, const Offsets& offsets, bool strict) {
    high.terms.push_back(variable.name + (strict ? "-1" : ""));
    guess.notes.push_back((strict ? "less than " : "at most ") + variable.name);
    if (context.beyond ? !is_code : offsets.highest - (strict ? 1 : 0) <= most)
      high.needs_number = false;
  };
  for (const Variable& variable : context.variables) {
    if (!has_rules) break;
    const Offsets offsets = offsets_from(column, variable);
    const bool varies = values.size() > 1;
    if (offsets.least == offsets.most && offsets.most >= -1 && offsets.most <= 1 &&
        (values.size() > 2 || (varies && offsets.most <= 0) ||
         (offsets.most == 0 && variable.is_neighbour && variable.is_count != role.is_count))) {
      const std::string same = variable.name + (offsets.most == 0  ? ""
                                                : offsets.most < 0 ? "-1"
                                                                   : "+1");
      return {fmt::format("{0}..{0}", same), {"always " + same}};
    }
    const bool is_peer = variable.is_neighbour && !role.is_item && varies;
    const bool overlaps = offsets.highest >= least;
    if (offsets.least >= 0 && (is_peer || (!role.is_item && varies && !variable.is_count))) {
      if (!overlaps && (!is_peer || variable.is_count || step > 1 || seen < 3)) continue;
      // A stepped range counts from its lower end, so the two rules cannot be combined.

      step = 1;
      const bool strict = offsets.least > 0;
      low.terms.push_back(variable.name + (strict ? "+1" : ""));
      guess.notes.push_back((strict ? "more than " : "at least ") + variable.name);
      if (context.beyond || offsets.lowest + (strict ? 1 : 0) >= least) low.needs_number = false;
    } else if (offsets.most <= 0 && is_peer) {
      bound_above(variable, offsets, offsets.most < 0);
    } else if (offsets.most <= 0 && least >= -1 && (varies || !role.is_count)) {
      ceilings.emplace_back(&variable, offsets);
    }
  }
  std::ranges::stable_sort(ceilings, {}, [](const auto& ceiling) {
    const auto& [variable, offsets] = ceiling;
    return std::tuple(variable->times >= 0, variable->counts_block, offsets.slack,
                      !variable->is_count);
  });
  for (const auto& [variable, offsets] : ceilings) {
    // After the tightest, only those that the samples' range could break.
    const bool is_tightest = variable == ceilings[0].first;
    const bool is_product = variable->times >= 0;
    if (offsets.lowest >= most && (!is_tightest || (is_product && !variable->is_count))) continue;
    if (is_product && !is_tightest) continue;
    const bool strict =
        least == 0 || role.leaves_room || (!role.is_item && seen > 1 && offsets.most == -1);
    bound_above(*variable, offsets, strict && offsets.most < 0);
  }
  guess.yaml = low.text("max") + ".." + high.text("min");
  if (step > 1) {
    guess.yaml += fmt::format(" step {}", step);
    guess.notes.push_back(step > 2         ? fmt::format("a multiple of {}", step)
                          : least % 2 == 0 ? "even"
                                           : "odd");
  }
  guess.notes.emplace_back(context.beyond ? "wider than in the samples" : "the samples' range");
  return guess;
}

}  // namespace grader::input::inference
