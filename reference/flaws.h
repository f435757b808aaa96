#pragma once

#include "reference/solver.h"
#include "reference/tilt.h"

namespace grader::marble {

// How a program departs from the reference. The defaults are right.
struct Flaws {
  // The tilts that it does not try.
  enum class Skip {
    kNone,
    kRedAtWall,
    kRedStill,
    kEitherAtWall,
    kEitherStill,
    kEitherStillUnlessWon
  };
  // How it keeps the marbles apart.
  enum class Meeting {
    kRight,
    kRedFirst,
    kBlueFirst,
    kReversed,
    kRedBehind,
    kBlueBehind,
    kOverlap,
    kNoBlue
  };
  enum class BothFall { kLoses, kWins, kStopShort, kFirstBlocks };
  enum class BlueFalls { kLoses, kVanishes, kRollsOut };
  enum class Search {
    kBreadthFirst,
    kVisitedByRed,
    kVisitedByRedAfterStart,  // The same, but red's first cell is not marked.
    kTiltsCarryOver,          // A position's four tilts each start where the last one ended.
    kStaleMarbles,            // Backtracks on one board, and skips the undo when blue falls.
    // Depth-first, up to the first win.
    kDepthFirst,
    kDepthFirstIfMoved,
    kDepthFirstTurning,  // Never twice along one axis.
    kDepthFirstVisited,
    kDepthFirstByDepth,  // Returns to a position only with fewer tilts.
  };
  // When it lets a win one tilt over the limit through.
  enum class Grace { kNever, kFirstQueued, kFirstQueuedWithLosses, kFirstExpanded, kSometimes };
  enum class NoAnswer { kRight, kZero, kMinusOne, kSilent, kSentinel };
  enum class Extra { kNone, kBefore, kAfter };

  Variant::Asks asks = Variant::Asks::kCount;
  int limit = kTiltLimit;

  Skip skip = Skip::kNone;
  Meeting meeting = Meeting::kRight;
  BothFall both_fall = BothFall::kLoses;
  BlueFalls blue_falls = BlueFalls::kLoses;
  bool red_start_blocks = false;
  bool blue_start_blocks = false;

  Search search = Search::kBreadthFirst;
  DirectionOrder order = kDirections;
  Grace grace = Grace::kNever;

  int count_shift = 0;
  NoAnswer no_answer = NoAnswer::kRight;
  Extra extra = Extra::kNone;
};

// The outcome of one tilt, as a program sees it.
struct Step {
  enum class Result { kRolling, kWon, kLost, kSkipped };

  Result result = Result::kRolling;
  Marbles at;
};

Step flawed_step(const Flaws& flaws, const Board& board, Marbles at, Direction direction);

// The letters of the sequence that such a program finds; empty if it finds none.
std::string flawed_search(const Flaws& flaws, const Board& board);

// All 24 orders in which a program can try the directions.
const std::vector<DirectionOrder>& direction_orders();

}  // namespace grader::marble
