// The ranges of whole numbers: their ends, what bounds them, and their step.
#include <algorithm>
#include <numeric>

#include "grader/infer/column.h"
#include "grader/input/domain.h"

namespace grader::infer {
namespace {

constexpr int64_t kWidest = 1'000'000'000'000'000'000;

int64_t next_power_of_ten(int64_t value) {
  int64_t power = 10;
  while (power < value && power < kWidest) power *= 10;
  return std::max(power, value);
}

int64_t wider_count(int64_t count, Reach reach) {
  return std::max(reach.count, count > 1000 ? count : std::max<int64_t>(2 * count, 10));
}

// The least and greatest of value - variable over a column.
struct Offsets {
  __int128_t least = INT64_MAX;
  __int128_t most = INT64_MIN;
  // By how much the variable exceeds the largest value of a slice, in all.
  double slack = 0;
  int64_t lowest = INT64_MAX;
  int64_t highest = INT64_MIN;
};

Offsets offsets_from(const Column& column, const Variable& variable) {
  Offsets offsets;
  for (const Slice& slice : column) {
    if (slice.tokens.empty()) continue;
    const int64_t base = variable.in(*slice.row);
    const auto [low, high] = std::ranges::minmax(integers_of(slice));
    offsets.least = std::min(offsets.least, __int128_t{low} - base);
    offsets.most = std::max(offsets.most, __int128_t{high} - base);
    offsets.slack += static_cast<double>(base) - static_cast<double>(high);
    offsets.lowest = std::min(offsets.lowest, base);
    offsets.highest = std::max(offsets.highest, base);
  }
  return offsets;
}

// Whether a value of an earlier line is never exceeded, as by the ends of a span in a list.
bool has_earlier_ceiling(const Column& column, const Context& context) {
  return std::ranges::any_of(context.variables, [&](const Variable& variable) {
    return !variable.is_neighbour && offsets_from(column, variable).most <= 0;
  });
}

// Parity or a common divisor of ascending values. Two are not enough to show more than parity.
int64_t step_of(const std::vector<int64_t>& values) {
  if (values.size() < 2 || values.front() < -kWidest) return 1;
  int64_t divisor = 0;
  for (const int64_t value : values) divisor = std::gcd(divisor, value);
  if (divisor > 1 && values.size() > 2) return divisor;
  const auto odd = std::ranges::count_if(values, [](int64_t value) { return value % 2 != 0; });
  return odd == 0 || odd == std::ssize(values) ? 2 : 1;
}

input::Interval widened(input::Interval seen, int64_t step, const Role& role, Reach reach) {
  auto [low, high] = seen;
  if (role.is_count) {
    low = std::min(low, role.least);
    high = std::max(high, std::min(wider_count(high, reach), role.most));
  } else if (low > -kWidest) {
    high = std::max(reach.value, next_power_of_ten(std::max(high, -low)));
    low = low < 0 ? -high : std::min<int64_t>(low, 1);
  }
  return {seen.low - (seen.low - low) / step * step, high};
}

Rule bound_by(Rule::Kind kind, const Variable& variable, size_t support, bool is_customary) {
  return {.kind = kind, .terms = {variable.name}, .support = support, .is_customary = is_customary};
}

std::vector<std::string> ends_of(input::Interval range) {
  return {std::to_string(range.low), std::to_string(range.high)};
}

}  // namespace

bool holds_integers(const Column& column) {
  return std::ranges::all_of(column, [](const Slice& slice) {
    return std::ranges::all_of(slice.tokens, [](const Token& token) {
      const bool padded = token.text.starts_with('0') && token.text.size() > 1;
      return token.integer && !padded && !token.text.starts_with("-0");
    });
  });
}

std::vector<int64_t> integers_of(const Slice& slice) {
  std::vector<int64_t> values;
  for (const Token& token : slice.tokens) values.push_back(*token.integer);
  return values;
}

void add_free_length(Part& part, const std::vector<int64_t>& lengths, const Context& context) {
  const auto [low, high] = std::ranges::minmax(lengths);
  context.offer_extent(part, {Rule::kLength, ends_of({low, high}), lengths.size()},
                       ends_of({std::min<int64_t>(low, 1), wider_count(high, context.reach)}));
}

Part guess_integers(const Column& column, const Context& context, const Role& role) {
  std::vector<int64_t> values;
  for (const Slice& slice : column) {
    for (const Token& token : slice.tokens) values.push_back(*token.integer);
  }
  const size_t seen = values.size();
  if (values.empty()) values.push_back(1);
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  const int64_t least = values.front();
  const int64_t most = values.back();
  int64_t step = step_of(values);
  const Rule stepped{step > 2         ? Rule::kMultiple
                     : least % 2 == 0 ? Rule::kEven
                                      : Rule::kOdd,
                     {std::to_string(step)},
                     values.size()};
  if (step > 1 && !context.keeps(stepped)) step = 1;
  // A few small values, each seen many times, are codes and not amounts.
  const bool is_code =
      !role.is_count && least >= -1 && most <= 4 && seen >= 3 * values.size() && values.size() > 1;
  Rule range{Rule::kRange, ends_of({least, most}), seen};
  const bool wide = !context.keeps(range);
  if (wide) range = {.kind = Rule::kRange, .terms = range.terms, .source = Source::kConvention};
  if (wide && !is_code) range.terms = ends_of(widened({least, most}, step, role, context.reach));

  Part part{Part::kNumber};
  std::vector<std::pair<const Variable*, Offsets>> ceilings;
  // A strict bound that is not chosen gives way to the plain one.
  const auto bound_above = [&](const Offsets& offsets, const Rule& plain,
                               const std::optional<Rule>& strict) {
    const bool is_strict = strict && context.offer(part, *strict);
    if ((is_strict || context.offer(part, plain)) &&
        (wide ? !is_code : offsets.highest - (is_strict ? 1 : 0) <= most))
      range.terms[1].clear();
  };
  for (const Variable& variable : context.variables) {
    if (seen == 0) break;
    const Offsets offsets = offsets_from(column, variable);
    const bool varies = values.size() > 1;
    if (offsets.least == offsets.most && offsets.most >= -1 && offsets.most <= 1 &&
        (values.size() > 2 || (varies && offsets.most <= 0) ||
         (offsets.most == 0 && variable.is_neighbour && variable.is_count != role.is_count))) {
      const std::string same = variable.name + (offsets.most == 0  ? ""
                                                : offsets.most < 0 ? "-1"
                                                                   : "+1");
      if (Part equal{Part::kNumber}; context.offer(equal, {Rule::kEquals, {same}, values.size()}))
        return equal;
    }
    const bool is_peer = variable.is_neighbour && !role.is_item && varies;
    const bool overlaps = offsets.highest >= least;
    if (offsets.least >= 0 && (is_peer || (!role.is_item && varies && !variable.is_count))) {
      if (!overlaps && (!is_peer || variable.is_count || step > 1 || seen < 3)) continue;
      const bool strict =
          offsets.least > 0 && context.offer(part, {Rule::kMoreThan, {variable.name}, seen});
      const bool is_span = is_peer && has_earlier_ceiling(column, context);
      if (!strict && !context.offer(part, bound_by(Rule::kAtLeast, variable, seen, is_span)))
        continue;
      // A stepped range counts from its lower end, so the two rules cannot be combined.
      step = 1;
      if (wide || offsets.lowest + (strict ? 1 : 0) >= least) range.terms[0].clear();
    } else if (offsets.most <= 0 && is_peer) {
      bound_above(offsets, bound_by(Rule::kAtMost, variable, seen, variable.is_count),
                  offsets.most < 0 ? std::optional(bound_by(Rule::kLessThan, variable, seen, false))
                                   : std::nullopt);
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
    const bool is_index =
        (variable->is_count && !variable->counts_block) || (offsets.most >= -1 && seen > 1);
    const bool stops_short = least == 0 || role.leaves_room;
    std::optional<Rule> strict;
    if (offsets.most < 0 && (stops_short || (!role.is_item && seen > 1 && offsets.most == -1)))
      strict = bound_by(Rule::kLessThan, *variable, column.size(), is_index && stops_short);
    bound_above(offsets, bound_by(Rule::kAtMost, *variable, column.size(), is_index), strict);
  }
  if (step > 1) context.state(part, stepped);
  context.state(part, std::move(range));
  return part;
}

}  // namespace grader::infer
