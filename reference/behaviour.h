#pragma once

#include <array>

#include "grader/problem/features.h"
#include "reference/tilt.h"

// How a board's solution and the search for it behave, as numbers.
namespace grader::marble {

enum Measure {
  kRows,
  kColumns,
  kWidthOverHeight,  // Columns less rows, plus kLongestSide to keep it positive.
  kFewestTilts,      // 0 if there is no way.
  kDepth,            // To the win or, with none, to the last new position.
  kStatesSeen,
  kWidestLevel,
  kWinnersRank,  // Among the positions of its depth, from 0.
  kShortestWays,
  // Along one shortest way.
  kRedRollAcross,
  kRedRollUpright,
  kBlueRollAcross,
  kBlueRollUpright,
  kCollisions,
  kBlueOnlyTilts,
  kRedOnlyTilts,
  kRedReturns,
  // Where the pieces start.
  kRedRow,
  kRedColumn,
  kBlueRow,
  kBlueColumn,
  kHoleRow,
  kHoleColumn,
  kMeasureCount,
};

// What can happen in one tilt.
enum Event {
  // These count if every shortest way has them.
  kAnyTilt,
  kFirstTilt,
  kWinningTilt,
  kBlueStopsRed,
  kRedStopsBlue,
  kOnlyRedMoves,
  kOnlyBlueMoves,
  kSideBySide,
  kLongestRoll,
  // These count if the search meets them.
  kBlueFalls,
  kBlueFollowsRed,
  kRedFollowsBlue,
  kEventCount,
};

// An event has a trait for each direction, and then one for any direction. Each is 0 or 1.
inline constexpr int kAnyDirection = 4;
constexpr int event_trait(Event event, int direction) {
  return kMeasureCount + event * (kAnyDirection + 1) + direction;
}
inline constexpr int kTraitCount = event_trait(kEventCount, 0);

// Indexed by Measure or event_trait. No value is negative.
using Behaviour = std::array<int, kTraitCount>;

Behaviour observe(const Board& board);

constexpr uint64_t niche_of(int first, int second, int third) {
  return static_cast<uint64_t>(first) << 40 | static_cast<uint64_t>(second) << 20 | third;
}

// One for each measure's value and each event that happened, among boards of this class of depth.
std::vector<uint64_t> niches(const Behaviour& traits, int depth_class);

// See Explorer::explain.
Phrase explain_bound(const FeatureBound& bound);

}  // namespace grader::marble
