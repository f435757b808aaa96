#include "grader/input/numbers.h"

#include <algorithm>
#include <map>

namespace grader::input {
namespace {

// Passes over pairs are for inputs with at most this many values.
constexpr size_t kMostPairedValues = 40;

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

}  // namespace

Size size_of_values(int64_t count, const Numbers& values) {
  __int128_t total = 0;
  for (const int64_t value : values) total += magnitude(value);
  Size size{count, static_cast<int64_t>(total >> 63), static_cast<int64_t>(total & INT64_MAX)};
  for (const int64_t value : values)
    size.push_back(static_cast<int64_t>(simplicity_rank(std::max(value, -INT64_MAX)) + INT64_MIN));
  return size;
}

void add_number_passes(Numbers numbers, int64_t ceiling, const Render& render,
                       std::vector<Pass>& passes) {
  using enum Pass::Style;
  const size_t count = numbers.size();
  const auto original = std::make_shared<const Numbers>(std::move(numbers));
  const auto add = [&](Pass::Style style, size_t things, auto change) {
    passes.push_back({style, things, [=](size_t i, uint64_t amount) {
                        Numbers changed = *original;
                        change(changed, i, amount);
                        return changed == *original ? std::nullopt : render(changed);
                      }});
  };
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
  add(kEach, side * side, [side, ceiling](Numbers& values, size_t pair, uint64_t) {
    int64_t& early = values[pair / side];
    int64_t& late = values[pair % side];
    if (&early >= &late || early <= 1 || late < 0 || late >= ceiling) return;
    const int64_t poured = std::min(early - 1, ceiling - late);
    early -= poured;
    late += poured;
  });
}

}  // namespace grader::input
