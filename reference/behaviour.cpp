#include "reference/behaviour.h"

#include <algorithm>
#include <bit>
#include <bitset>

#include "reference/frontier.h"

namespace grader::marble {
namespace {

// Bit i stands for the trait kMeasureCount + i.
using Events = uint64_t;
static_assert(kTraitCount - kMeasureCount <= 64);

constexpr Events event_bits(Event event, Direction direction, bool happened) {
  const Events any = Events{1} << (event_trait(event, kAnyDirection) - kMeasureCount);
  const Events directed = Events{1} << (event_trait(event, direction) - kMeasureCount);
  return happened ? any | directed : 0;
}

Events events_on_the_way(Marbles from, const Tilt& next, Direction direction, bool first) {
  const int longest = std::max(next.red.length, next.blue.length);
  return event_bits(kAnyTilt, direction, true) | event_bits(kFirstTilt, direction, first) |
         event_bits(kWinningTilt, direction, next.wins()) |
         event_bits(kBlueStopsRed, direction, next.met && !next.red_ahead) |
         event_bits(kRedStopsBlue, direction, next.met && next.red_ahead) |
         event_bits(kOnlyRedMoves, direction, next.blue.length == 0) |
         event_bits(kOnlyBlueMoves, direction, next.red.length == 0) |
         event_bits(kSideBySide, direction, from.touch()) |
         event_bits(kLongestRoll, direction, longest == kLongestSide - 3);
}

Events events_of_a_loss(const Tilt& next, Direction direction) {
  return event_bits(kBlueFalls, direction, !next.met) |
         event_bits(kBlueFollowsRed, direction, next.met && next.red_ahead) |
         event_bits(kRedFollowsBlue, direction, next.met && !next.red_ahead);
}

// The shortest ways to one position.
struct Ways {
  static constexpr int kMany = 8;

  Events in_all = ~Events{0};
  int count = 0;

  void add(const Ways& before, Events step) {
    in_all &= before.in_all | step;
    count = std::min(kMany, count + before.count);
  }
};

void measure_way(const Board& board, const std::string& letters, Behaviour& traits) {
  Marbles at = board.start;
  std::bitset<kCellCount> red_stops;
  for (const char letter : letters) {
    const Direction direction = direction_of(letter).value_or(kLeft);
    const Tilt next = tilt(board, at, direction);
    int& red_roll = traits[direction < kUp ? kRedRollAcross : kRedRollUpright];
    int& blue_roll = traits[direction < kUp ? kBlueRollAcross : kBlueRollUpright];
    red_roll = std::max<int>(red_roll, next.red.length);
    blue_roll = std::max<int>(blue_roll, next.blue.length);
    red_stops.set(at.red);
    traits[kCollisions] += next.met;
    traits[kBlueOnlyTilts] += next.red.length == 0;
    traits[kRedOnlyTilts] += next.blue.length == 0;
    traits[kRedReturns] += red_stops[next.red.end];
    at = next.after();
  }
}

void measure_layout(const Board& board, Behaviour& traits) {
  traits[kRows] = board.rows;
  traits[kColumns] = board.columns;
  traits[kWidthOverHeight] = board.columns - board.rows + kLongestSide;
  int trait = kRedRow;
  for (const CellId piece : {board.start.red, board.start.blue, board.hole}) {
    traits[trait++] = row_of(piece);
    traits[trait++] = column_of(piece);
  }
}

// Rounds a large count down, so that near-equal counts are one behaviour.
int coarse(int trait, int value) {
  if (trait != kStatesSeen && trait != kWidestLevel && trait != kWinnersRank) return value;
  constexpr int kKeptBits = 4;
  const int dropped = std::max(0, static_cast<int>(std::bit_width<unsigned>(value)) - kKeptBits);
  return value >> dropped << dropped;
}

}  // namespace

Behaviour observe(const Board& board) {
  Behaviour traits{};
  measure_layout(board, traits);
  const Rolls rolls(board);
  Frontier& frontier = Frontier::start(board.start, state_key(board.start));
  thread_local std::vector<Ways> ways;
  ways.assign(1, {0, 1});
  Ways wins;
  Events losses = 0;
  std::string one_way;
  // The last level is finished even after a win, to learn what all shortest ways share.
  for (int level = 0, end = 1; level < end && wins.count == 0; level = end, end = frontier.size()) {
    traits[kWidestLevel] = std::max(traits[kWidestLevel], end - level);
    ++traits[kDepth];
    for (int index = level; index < end; ++index) {
      const Marbles from = frontier[index].at;
      for (const Direction direction : kDirections) {
        const Tilt next = tilt(rolls, from, direction);
        if (next.loses()) {
          losses |= events_of_a_loss(next, direction);
        } else if (next.wins()) {
          if (wins.count == 0) {
            one_way = frontier.path(index, direction);
            traits[kWinnersRank] = index - level;
          }
          wins.add(ways[index], events_on_the_way(from, next, direction, index == 0));
        } else {
          const int key = state_key(next.after());
          if (frontier.add(key, next.after(), index, direction)) ways.emplace_back();
          if (const int reached = frontier.find(key); reached >= end) {
            ways[reached].add(ways[index], events_on_the_way(from, next, direction, index == 0));
          }
        }
      }
    }
  }
  traits[kStatesSeen] = frontier.size();
  traits[kFewestTilts] = static_cast<int>(one_way.size());
  traits[kShortestWays] = wins.count;
  measure_way(board, one_way, traits);
  for (Events left = losses | (wins.count > 0 ? wins.in_all : 0); left != 0; left &= left - 1) {
    traits[kMeasureCount + std::countr_zero(left)] = 1;
  }
  return traits;
}

std::vector<uint64_t> niches(const Behaviour& traits, int depth_class) {
  std::vector<uint64_t> found;
  found.reserve(kTraitCount);
  for (int trait = 0; trait < kTraitCount; ++trait) {
    if (trait < kMeasureCount || traits[trait] != 0)
      found.push_back(niche_of(depth_class, trait, coarse(trait, traits[trait])));
  }
  return found;
}

}  // namespace grader::marble
