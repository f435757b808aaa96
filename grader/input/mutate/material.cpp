#include "grader/input/mutate/material.h"

namespace grader::input {
namespace {

// The cell for a number in a program, which sees a character as its code.
std::optional<int64_t> cell_for(const Domain& domain, int64_t number) {
  if (domain.joined && number >= ' ' && number <= '~')
    return domain.value_of(std::string(1, static_cast<char>(number)));
  if (!domain.words.empty()) return domain.value_of(std::to_string(number));
  for (int place = 0; place < domain.decimals; ++place) {
    if (__builtin_mul_overflow(number, 10, &number)) return std::nullopt;
  }
  return number;
}

}  // namespace

void append_cells(const Domain& domain, std::string_view token, std::vector<int64_t>& cells) {
  const size_t step = domain.joined ? 1 : token.size();
  for (size_t i = 0; i < token.size(); i += step) {
    if (const auto cell = domain.value_of(token.substr(i, step))) cells.push_back(*cell);
  }
}

Material hinted_material(const Hints& hints, const Domain& domain, Interval range, Random& random) {
  constexpr int kDraws = 8;
  Material material;
  for (int draw = 0; draw < kDraws && !hints.numbers.empty(); ++draw) {
    const auto cell = cell_for(domain, random.pick(hints.numbers));
    // Several values may add up to one that is beyond the range.
    if (cell && (range.holds(*cell) || range.holds(*cell / 2) || draw == 0))
      material.hinted.push_back(*cell);
  }
  for (int draw = 0; draw < kDraws && !hints.comparisons.empty(); ++draw) {
    const auto [a, b] = random.pick(hints.comparisons);
    const auto first = cell_for(domain, a);
    const auto second = cell_for(domain, b);
    if (first && second) material.comparisons.emplace_back(*first, *second);
  }
  if (!hints.words.empty() && random.chance(0.4))
    append_cells(domain, random.pick(hints.words), material.donor);
  if (!material.donor.empty()) material.hinted.push_back(random.pick(material.donor));
  return material;
}

int64_t another_count(int64_t now, const Hints& hints, Random& random) {
  constexpr int64_t kLargestHinted = 3000;
  int64_t hinted = -1;
  if (!hints.numbers.empty() && random.chance(0.15)) hinted = random.pick(hints.numbers);
  if (!hints.comparisons.empty()) {
    const auto [a, b] = random.pick(hints.comparisons);
    if (a == now || b == now) hinted = a == now ? b : a;
  }
  if (hinted >= 0 && hinted <= kLargestHinted) return hinted + random.between(-1, 1);
  if (random.chance(0.25)) return random.between(4, 12);
  const int64_t distance = some_of(4, random);
  return std::clamp(now, INT64_MIN / 2, INT64_MAX / 2) +
         (random.chance(0.6) ? distance : -distance);
}

}  // namespace grader::input
