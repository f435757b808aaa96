#include "grader/input/numbers.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <numeric>
#include <set>

#include "grader/base/random.h"

namespace grader::input {
namespace {

// Passes over pairs are for inputs with at most this many values.
constexpr size_t kMostPairedValues = 40;
// Passes that try dozens of values for each are for inputs with at most this many.
constexpr size_t kMostGuessedValues = 12;
// Ordinary lowering tries every magnitude below this.
constexpr uint64_t kSmall = 10;

uint64_t magnitude(int64_t value) {
  return value < 0 ? 0 - static_cast<uint64_t>(value) : static_cast<uint64_t>(value);
}

int64_t with_sign_of(int64_t value, uint64_t size) {
  return static_cast<int64_t>(value < 0 ? 0 - size : size);
}

// Orders values as 0, 1, -1, 2, -2 and so on.
__int128_t simplicity_rank(int64_t value) {
  return __int128_t{magnitude(value)} * 2 - (value > 0 ? 1 : 0);
}

// Keeps the values' signs, order and equalities, and nothing else.
void replace_by_ranks(Numbers& values) {
  Numbers different = values;
  different.push_back(0);
  std::ranges::sort(different);
  different.erase(std::unique(different.begin(), different.end()), different.end());
  const auto place = [&](int64_t value) {
    return std::lower_bound(different.begin(), different.end(), value);
  };
  for (int64_t& value : values) value = place(value) - place(0);
}

// Values that are equal, or a fixed amount apart, often fail only while they stay so. Each entry
// is the least magnitude of a set, and whether the set is every value that large.
std::vector<std::pair<uint64_t, bool>> linked_sets(const Numbers& values) {
  std::map<uint64_t, size_t> uses;
  for (const int64_t value : values) {
    if (magnitude(value) > 1) ++uses[magnitude(value)];
  }
  std::vector<std::pair<uint64_t, bool>> sets;
  if (uses.size() > 1) sets.emplace_back(uses.begin()->first, true);
  for (const auto& [size, count] : uses) {
    if (count > 1) sets.emplace_back(size, false);
  }
  return sets;
}

// Adds passes whose edits change a copy of the numbers.
class NumberEdits {
 public:
  NumberEdits(const NumberView& view, std::vector<Pass>& passes)
      : view_(std::make_shared<const NumberView>(view)), passes_(passes) {}

  Pass& operator()(Pass::Style style, size_t things,
                   const std::function<void(Numbers&, size_t, uint64_t)>& change) const {
    const auto edit = [view = view_, change](size_t i, uint64_t amount) {
      Numbers changed = view->values;
      change(changed, i, amount);
      return changed == view->values ? std::nullopt : view->render(changed);
    };
    return passes_.emplace_back(
        Pass{.style = style, .count = things, .edit = edit, .last_resort = last_resort});
  }

  bool last_resort = false;

 private:
  std::shared_ptr<const NumberView> view_;
  std::vector<Pass>& passes_;
};

// Magnitudes below `size` that bisection would miss if only some bit patterns or digits fail.
std::set<uint64_t> landmarks_below(uint64_t size) {
  std::set<uint64_t> found;
  for (uint64_t small = kSmall; small <= 2 * kSmall; ++small) found.insert(small);
  for (uint64_t bit = 1; bit != 0 && bit <= size; bit <<= 1)
    found.insert({bit - 1, bit, bit + 1, size & ~bit});
  for (uint64_t unit = 1; unit <= size; unit *= 10)
    found.insert({unit, size / unit / 10 * unit + size % unit});
  found.erase(found.lower_bound(size), found.end());
  return found;
}

void add_landmarks(const Numbers& numbers, const NumberEdits& add) {
  std::set<uint64_t> sizes;
  for (const int64_t value : numbers) sizes.insert(magnitude(value));
  if (sizes.size() > kMostGuessedValues) return;
  std::vector<std::pair<uint64_t, uint64_t>> moves;
  for (const uint64_t size : sizes) {
    for (const uint64_t landmark : landmarks_below(size)) moves.emplace_back(landmark, size);
  }
  std::ranges::sort(moves);
  add(Pass::Style::kEach, moves.size(), [moves](Numbers& values, size_t move, uint64_t) {
    for (int64_t& value : values) {
      if (magnitude(value) == moves[move].second) value = with_sign_of(value, moves[move].first);
    }
  });
}

// For numbers that fail only in some relation to each other.
void add_joint_lowerings(const Numbers& numbers, const NumberEdits& add) {
  using enum Pass::Style;
  const size_t count = numbers.size();
  const auto factor_of = [numbers](size_t pair) {
    return std::gcd(magnitude(numbers[pair / numbers.size()]),
                    magnitude(numbers[pair % numbers.size()]));
  };
  std::set<uint64_t> common;
  for (size_t pair = 0; pair < count * count; ++pair) {
    if (pair / count < pair % count && factor_of(pair) > kSmall) common.insert(factor_of(pair));
  }
  const std::vector<uint64_t> factors(common.rbegin(), common.rend());
  add(kLower, factors.size(), [factors](Numbers& values, size_t i, uint64_t factor) {
    for (int64_t& value : values) {
      if (magnitude(value) % factors[i] == 0)
        value = with_sign_of(value, magnitude(value) / factors[i] * factor);
    }
  }).distance = [factors](size_t i) { return factors[i]; };
  static constexpr std::array kDivisors{10, 7, 5, 3};
  add(kEach, kDivisors.size(), [](Numbers& values, size_t i, uint64_t) {
    for (int64_t& value : values) value /= value % kDivisors[i] == 0 ? kDivisors[i] : 1;
  });
  if (count > kMostGuessedValues) return;

  const auto lesser = [numbers, count](size_t pair) {
    if (pair / count >= pair % count) return uint64_t{0};
    return std::min(magnitude(numbers[pair / count]), magnitude(numbers[pair % count]));
  };
  add(kSlide, count * count, [lesser, count](Numbers& values, size_t pair, uint64_t distance) {
    for (const size_t i : {pair / count, pair % count})
      values[i] = with_sign_of(values[i], magnitude(values[i]) - (lesser(pair) - distance));
  }).distance = lesser;
  // One value may have to pass another to get lower, as from a + 1 to a - 1.
  add(kEach, count * count, [count](Numbers& values, size_t pair, uint64_t) {
    int64_t& moved = values[pair / count];
    const __int128_t mirrored = __int128_t{values[pair % count]} * 2 - moved;
    if (mirrored > -__int128_t{magnitude(moved)} && mirrored < magnitude(moved))
      moved = static_cast<int64_t>(mirrored);
  });

  // All the large values at once keep only their low bits, or are drawn afresh.
  constexpr size_t kMostLowBits = 8;
  constexpr size_t kDraws = 24;
  add(kEach, kMostLowBits + kDraws, [](Numbers& values, size_t draw, uint64_t) {
    Random random(draw);
    for (int64_t& value : values) {
      if (magnitude(value) <= 2 * kSmall) continue;
      value = draw < kMostLowBits ? value % (2 << draw)
                                  : with_sign_of(value, random.below(draw % 2 ? kSmall : 32));
    }
  });
}

// What a deletion took. A number that only went down by one is a count or an index.
Numbers lost_values(const Numbers& before, const Numbers& after) {
  std::multiset<int64_t> lost(before.begin(), before.end());
  Numbers gained;
  for (const int64_t value : after) {
    if (!lost.extract(value)) gained.push_back(value);
  }
  for (const int64_t value : gained) {
    if (value < INT64_MAX) lost.extract(value + 1);
  }
  return {lost.begin(), lost.end()};
}

enum class Amends { kAdd, kSubtract, kMultiply, kXor, kStepDown };

// Sums wrap round within the limits, as they do in a program that overflows or takes remainders.
int64_t amended(int64_t value, Amends how, int64_t lost, Interval limits) {
  __int128_t result = value;
  switch (how) {
    case Amends::kAdd:
      result += lost;
      break;
    case Amends::kSubtract:
      result -= lost;
      break;
    case Amends::kMultiply:
      result *= lost;
      break;
    case Amends::kXor:
      result ^= lost;
      break;
    case Amends::kStepDown:
      result -= value > 0 ? 1 : 0;
      break;
  }
  const __int128_t span = __int128_t{limits.span()} + 1;
  return static_cast<int64_t>(((result - limits.low) % span + span) % span + limits.low);
}

}  // namespace

Pass compensated(const Pass& deletion, const Numbers& before,
                 const std::function<NumberView(const std::string&)>& view) {
  if (deletion.count > kMostPairedValues || before.size() > kMostPairedValues) return {};
  using enum Amends;
  // Totals and targets stand at the start of an input or at its end.
  enum Place { kBefore, kAfter, kFirst, kSecond, kLast };
  static constexpr std::pair<Place, Amends> kWays[] = {
      {kBefore, kAdd},    {kAfter, kAdd},      {kFirst, kSubtract},  {kSecond, kSubtract},
      {kLast, kSubtract}, {kFirst, kStepDown}, {kSecond, kStepDown}, {kLast, kStepDown},
      {kFirst, kAdd},     {kLast, kAdd},       {kAfter, kMultiply},  {kAfter, kXor}};
  const auto edit = [deletion, before, view](size_t index, uint64_t) -> Candidate {
    const Candidate shorter = deletion.edit(index % deletion.count, 1);
    if (!shorter) return std::nullopt;
    auto [values, limits, render] = view(*shorter);
    const Numbers lost = lost_values(before, values);
    if (values.empty() || limits.empty()) return std::nullopt;
    const int64_t gap =
        values.rend() -
        std::mismatch(values.rbegin(), values.rend(), before.rbegin(), before.rend()).first;
    const auto [place, how] = kWays[index / deletion.count];
    const int64_t last = std::ssize(values) - 1;
    const std::array<int64_t, 5> places{gap - 1, gap, 0, 1, last};
    int64_t& value = values[std::clamp<int64_t>(places[place], 0, last)];
    for (const int64_t part : how == kStepDown ? Numbers{1} : lost)
      value = amended(value, how, part, limits);
    return render(values);
  };
  return {.count = deletion.count * std::size(kWays), .edit = edit, .last_resort = true};
}

Size size_of_values(int64_t count, const Numbers& values) {
  __int128_t total = 0;
  for (const int64_t value : values) total += magnitude(value);
  Size size{count, static_cast<int64_t>(total >> 63), static_cast<int64_t>(total & INT64_MAX)};
  for (const int64_t value : values)
    size.push_back(static_cast<int64_t>(simplicity_rank(std::max(value, -INT64_MAX)) + INT64_MIN));
  return size;
}

void add_number_passes(const NumberView& numbers, std::vector<Pass>& passes) {
  using enum Pass::Style;
  const size_t count = numbers.values.size();
  const auto original = std::make_shared<const Numbers>(numbers.values);
  NumberEdits add(numbers, passes);
  add(kEach, 1, [](Numbers& values, size_t, uint64_t) { replace_by_ranks(values); });
  add(kRuns, count, [](Numbers& values, size_t first, uint64_t length) {
    std::fill_n(values.begin() + static_cast<ptrdiff_t>(first), length, 0);
  });

  const auto sets = linked_sets(*original);
  add(kLower, sets.size(), [sets](Numbers& values, size_t set, uint64_t distance) {
    const auto [least, and_larger] = sets[set];
    for (int64_t& value : values) {
      if (magnitude(value) == least || (and_larger && magnitude(value) > least))
        value = with_sign_of(value, magnitude(value) - (least - distance));
    }
  });
  passes.back().distance = [sets](size_t set) { return sets[set].first; };
  add(kLower, count, [](Numbers& values, size_t i, uint64_t distance) {
    values[i] = with_sign_of(values[i], distance);
  });
  passes.back().distance = [original](size_t i) { return magnitude((*original)[i]); };
  add(kEach, count, [](Numbers& values, size_t i, uint64_t) {
    if (values[i] < 0 && values[i] != INT64_MIN) values[i] = -values[i];
  });

  // Values that add up to another, or are multiples of each other, can shrink only together.
  const size_t side = count <= kMostPairedValues ? count : 0;
  add(kRuns, side, [](Numbers& values, size_t first, uint64_t length) {
    for (size_t i = first; i < first + length; ++i) values[i] /= 2;
  });

  // Swaps give ties their winner. Pouring one value into another keeps a sum that fails, and
  // frees the first for deletion.
  add(kEach, side * side, [side](Numbers& values, size_t pair, uint64_t) {
    int64_t& early = values[pair / side];
    int64_t& late = values[pair % side];
    if (&early < &late && simplicity_rank(late) < simplicity_rank(early)) std::swap(early, late);
  });
  add(kEach, side * side, [side, limits = numbers.limits](Numbers& values, size_t pair, uint64_t) {
    int64_t& early = values[pair / side];
    int64_t& late = values[pair % side];
    if (&early >= &late) return;
    int64_t poured = 0;
    if (early > 1 && late >= 0 && late < limits.high)
      poured = std::min(early - 1, limits.high - late);
    if (early < -1 && late < 0 && late > limits.low)
      poured = std::max(early + 1, limits.low - late);
    early -= poured;
    late += poured;
  });

  if (side == 0) return;
  add.last_resort = true;
  add_joint_lowerings(*original, add);
  add_landmarks(*original, add);
  // Values that must differ get nearer to zero by taking the other sign.
  add(kEach, count * 3, [](Numbers& values, size_t way, uint64_t) {
    const auto size = static_cast<int64_t>(way % 3) + 1;
    int64_t& value = values[way / 3];
    if (value > size || value < -size) value = value > 0 ? -size : size;
  });
}

}  // namespace grader::input
