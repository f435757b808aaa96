#include "grader/input/evaluation.h"

#include <bit>

#include "grader/base/interrupt.h"

namespace grader::input {
namespace {

// Far beyond 64 bits, so that 2^63 - 1 is exact, and small enough to add without overflow.
constexpr Wide kWidest = Wide{1} << 120;
constexpr int64_t kMostEvaluationSteps = 200'000'000;

Wide saturated(Wide value) { return std::clamp(value, -kWidest, kWidest); }
Wide absolute(Wide value) { return value < 0 ? -value : value; }

Wide saturated_product(Wide a, Wide b) {
  Wide product = 0;
  if (__builtin_mul_overflow(a, b, &product)) return (a < 0) == (b < 0) ? kWidest : -kWidest;
  return saturated(product);
}

Wide saturated_power(Wide base, Wide exponent) {
  if (exponent < 0) return 0;
  // By then any base but -1, 0 and 1 has saturated, and only the parity matters.
  if (exponent > 128) exponent = 128 + exponent % 2;
  Wide power = 1;
  while (exponent-- > 0) power = saturated_product(power, base);
  return power;
}

Wide quotient(Wide a, Wide b) {
  return b == 0 ? 0 : a / b - static_cast<int>(a % b != 0 && (a < 0) != (b < 0));
}

Wide calculate(Term::Kind operation, Wide a, Wide b) {
  using enum Term::Kind;
  switch (operation) {
    case kSubtract:
      return saturated(a - b);
    case kMultiply:
      return saturated_product(a, b);
    case kDivide:
      return quotient(a, b);
    case kRemainder:
      return a - quotient(a, b) * b;
    case kPower:
      return saturated_power(a, b);
    case kMin:
      return std::min(a, b);
    case kMax:
      return std::max(a, b);
    case kGcd:
      while (b != 0) a = std::exchange(b, a % b);
      return absolute(a);
    default:
      return saturated(a + b);
  }
}

}  // namespace

// Miller-Rabin, with bases that leave no doubt within 64 bits.
bool is_prime(Wide n) {
  constexpr std::array kBases{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (n < 2 || n > INT64_MAX) return false;
  for (const int base : kBases) {
    if (n % base == 0) return n == base;
  }
  const int twos = std::countr_zero(static_cast<uint64_t>(n - 1));
  return std::ranges::all_of(kBases, [&](Wide base) {
    Wide power = 1;
    for (Wide odd = (n - 1) >> twos; odd > 0; odd /= 2, base = base * base % n) {
      if (odd % 2 == 1) power = power * base % n;
    }
    if (power == 1) return true;
    for (int i = 1; i < twos && power != n - 1; ++i) power = power * power % n;
    return power == n - 1;
  });
}

void Evaluation::require_steps(Wide more) const {
  if (steps + more > kMostEvaluationSteps) throw TooManySteps();
}

Wide Evaluation::value(const Term& term) {
  using enum Term::Kind;
  constexpr int64_t kStepsBetweenLooks = 64;
  require_steps(1);
  if (steps++ % kStepsBetweenLooks == 0) throw_if_interrupted();
  const std::vector<Term>& operands = term.operands;
  switch (term.kind) {
    case kNumber:
    case kText:
      return term.number;
    case kName:
      return item(term, 0);
    case kVariable:
      return variables[term.number];
    case kItem: {
      const Wide index = value(operands.back()) - 1;
      if (operands.size() == 1) return item(term, index);
      const int64_t width = scope.part(*term.slot).value->width;
      if (index < 0 || index >= width) return 0;
      return item(term, saturated_product(value(operands[0]) - 1, width) + index);
    }
    case kLength: {
      const auto [field, list] = scope.part(*term.slot);
      return field->item_count(*list);
    }
    case kOrder: {
      const auto order = letters(operands[0]) <=> letters(operands[1]);
      return std::is_lt(order) ? -1 : std::is_gt(order) ? 1 : 0;
    }
    case kAbs:
      return absolute(value(operands[0]));
    case kPopcount:
      return std::popcount(static_cast<uint64_t>(value(operands[0])));
    case kSum:
    case kMin:
    case kMax:
    case kGcd:
    case kCount:
      return fold(term);
    default:
      if (term.is_condition()) return distance(term) == 0 ? 1 : 0;
      return calculate(term.kind, value(operands[0]), value(operands[1]));
  }
}

Wide Evaluation::distance(const Term& condition, bool wanted) {
  using enum Term::Kind;
  const std::vector<Term>& operands = condition.operands;
  switch (condition.kind) {
    case kAll:
    case kAny: {
      const bool every = (condition.kind == kAll) == wanted;
      Wide result = every ? 0 : kWidest;
      each(
          condition,
          [&](const Term& part) {
            const Wide next = distance(part, wanted);
            result = every ? saturated(result + next) : std::min(result, next);
            return every || result > 0;
          },
          !every);
      return result;
    }
    case kNot:
      return distance(operands[0], !wanted);
    case kDistinct:
      return wanted ? repeats(condition) : Wide{repeats(condition) == 0};
    case kPrime:
      return Wide{is_prime(value(operands[0])) != wanted};
    case kEqual: {
      const Wide gap = absolute(value(operands[0]) - value(operands[1]));
      return wanted ? gap : Wide{gap == 0};
    }
    case kLess: {
      const Wide excess = value(operands[0]) - value(operands[1]);
      return std::max<Wide>(wanted ? excess + 1 : -excess, 0);
    }
    default:
      return Wide{(value(condition) != 0) != wanted};
  }
}

Wide Evaluation::item(const Term& list, Wide index) {
  const auto [field, value] = scope.part(*list.slot);
  if (index < 0 || index >= field->item_count(*value)) return 0;
  Item item = field->item(*value, list.column, static_cast<int64_t>(index));
  item.slot = *list.slot;
  item.place = static_cast<int64_t>(index);
  if (seen != nullptr && item.field != nullptr) seen->push_back(item);
  return item.number;
}

Wide Evaluation::fold(const Term& term) {
  std::optional<Wide> result;
  each(term, [&](const Term& part) {
    const Wide next = term.kind == Term::Kind::kCount ? Wide{value(part) != 0} : value(part);
    result = result ? calculate(term.kind, *result, next) : next;
    return true;
  });
  return term.kind == Term::Kind::kGcd ? absolute(result.value_or(0)) : result.value_or(0);
}

Wide Evaluation::repeats(const Term& term) {
  std::vector<Wide> values;
  each(term, [&](const Term& part) {
    // Unlike the other folds this one keeps its values, so fewer steps must bound it.
    steps += 15;
    values.push_back(value(part));
    return true;
  });
  std::ranges::sort(values);
  return values.end() - std::unique(values.begin(), values.end());
}

std::vector<int64_t> Evaluation::letters(const Term& term) {
  if (!term.slot) return term.letters;
  const auto [field, list] = scope.part(*term.slot);
  steps += std::ssize(list->cells);
  for (int64_t i = 0; seen != nullptr && i < std::ssize(list->cells); ++i) item(term, i);
  return field->sort_key(*list);
}

}  // namespace grader::input
