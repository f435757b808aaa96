#include "grader/input/mend.h"

namespace grader::input {
namespace {

constexpr int kMostSweeps = 4;
// Moves in a row that bring the condition no nearer.
constexpr int kMostIdleMoves = 200;

int64_t& cell_of(const Item& item) { return item.value->cells[item.index]; }

}  // namespace

bool Mender::mend(const Term& condition) {
  if (evaluation.distance(condition) == 0) return true;
  // Each part of a conjunction looks at few cells, so is far cheaper to mend than the whole.
  for (int sweep = 0; condition.kind == Term::Kind::kAll && sweep < kMostSweeps; ++sweep) {
    evaluation.each(condition, [&](const Term& part) { return mend(part) || !exhausted(); });
    if (evaluation.distance(condition) == 0) return true;
    if (exhausted()) return false;
  }
  return climb(condition);
}

bool Mender::climb(const Term& condition) {
  std::vector<Item> items;
  evaluation.seen = &items;
  Wide distance = evaluation.distance(condition);
  evaluation.seen = nullptr;
  std::erase_if(items, [&](const Item& item) { return !movable.contains(item.slot); });
  if (items.empty()) return distance == 0;
  const auto in_text = [](const Item& item) {
    return std::tuple(item.slot, item.place, item.field->slot);
  };
  std::ranges::sort(items, {}, in_text);
  const auto same = [&](const Item& a, const Item& b) { return in_text(a) == in_text(b); };
  items.erase(std::unique(items.begin(), items.end(), same), items.end());

  const auto attempt = [&](const auto& move, bool or_level) {
    changes.clear();
    move();
    if (changes.empty()) return false;
    const Wide next = evaluation.distance(condition);
    if (next < distance || (or_level && next == distance))
      return std::exchange(distance, next) > next;
    for (auto change = changes.rbegin(); change != changes.rend(); ++change)
      *change->cell = change->before;
    return false;
  };
  // The nearest value that will do keeps what generating or minimising meant by this one.
  const Item& last = items.back();
  for (int reach = 1; items.size() <= 2 && reach <= 16 && distance > 0; ++reach) {
    const Wide step = Wide{last.field->domain.step} * (last.number < 0 ? -reach : reach);
    const int64_t start = cell_of(last);
    attempt([&] { put(last, start - step); }, false);
    if (distance > 0) attempt([&] { put(last, start + step); }, false);
  }
  // Earlier cells have met earlier parts of the rule, so the last one is tried alone first.
  for (int tries = 0; items.size() <= 8 && tries < 32 && distance > 0; ++tries)
    attempt([&] { move_one({last}, distance); }, false);
  for (int idle = 0; distance > 0 && idle < kMostIdleMoves && !exhausted(); ++idle) {
    const bool many = items.size() > 3 && random.chance(0.5);
    if (attempt([&] { many ? move_many(items, distance) : move_one(items, distance); }, !many))
      idle = 0;
  }
  return distance == 0;
}

void Mender::move_one(const std::vector<Item>& items, Wide distance) {
  const Item& item = random.pick(items);
  const Interval range = item.value->range;
  const Wide now = cell_of(item);
  const Wide sign = random.chance(0.5) ? 1 : -1;
  switch (random.below(8)) {
    case 0:
    case 1:
      return put(item, now + sign * distance);
    case 2:
      return put(item, now + sign * (distance >> random.below(64)));
    case 3:
      return put(item, now + sign * random.between(1, 4) * item.field->domain.step);
    case 4:
      return put(item, now + sign * (range.span() >> random.below(64)));
    case 5:
      return put(item, cell_of(random.pick(items)));
    case 6: {
      const int64_t other = random.between(0, std::ssize(item.value->cells) - 1);
      if (other == item.index || !item.field->may_swap(*item.value, item.index, other))
        return put(item, now / 2);
      set(cell_of(item), item.value->cells[other]);
      return set(item.value->cells[other], static_cast<int64_t>(now));
    }
    default: {
      // A count that leapt would make a small input large.
      const uint64_t reach = item.field->is_count ? 64 : UINT64_MAX >> random.below(64);
      const Wide start = item.field->is_count ? range.low : range.nearest(0);
      const Interval near{static_cast<int64_t>(std::max<Wide>(range.low, start - reach)),
                          static_cast<int64_t>(std::min<Wide>(range.high, start + reach))};
      return put(item, random.between(near.low, near.high));
    }
  }
}

void Mender::move_many(const std::vector<Item>& items, Wide distance) {
  const auto total = std::ssize(items);
  const uint64_t halvings = random.chance(0.3) ? 0 : random.below(12);
  // About as many as the distance calls for, or any number.
  const int64_t count = random.chance(0.4) ? static_cast<int64_t>(std::min<Wide>(distance, total))
                                           : std::max<int64_t>(total >> halvings, 1);
  const int64_t first = random.between(0, total - count);
  const bool up = random.chance(0.5);
  const uint64_t way = random.below(4);
  const int64_t common = cell_of(random.pick(items));
  const auto parts = Wide{2} << random.below(8);
  for (int64_t i = 0; i < count && !exhausted(); ++i) {
    // In this order a sorted array makes room as it goes.
    const Item& item = items[first + (up ? count - 1 - i : i)];
    const Wide now = cell_of(item);
    const Wide end = up ? item.value->range.high : item.value->range.low;
    const Wide share = std::max<Wide>(distance / count, 1);
    put(item, way == 0   ? common
              : way == 1 ? end + (now - end) / parts
                         : now + (up ? share : -share));
  }
}

void Mender::put(const Item& item, Wide wanted) {
  const Interval range = item.value->range;
  if (range.empty()) return;
  const auto number = static_cast<int64_t>(std::clamp<Wide>(wanted, range.low, range.high));
  ++evaluation.steps;
  set(cell_of(item),
      item.field->nearest_allowed(*item.value, item.index,
                                  item.field->domain.nearest(range, number), evaluation.steps));
}

void Mender::set(int64_t& cell, int64_t number) {
  if (cell != number) changes.push_back({&cell, std::exchange(cell, number)});
}

}  // namespace grader::input
