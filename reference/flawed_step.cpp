#include "reference/flaws.h"

namespace grader::marble {
namespace {

constexpr CellId kVanished = 0;

Roll roll_with_obstacles(const Flaws& flaws, const Board& board, CellId from, Direction direction,
                         CellId obstacle) {
  Roll result{.end = from};
  while (from != kVanished && !result.fell) {
    const CellId next = result.end + kStride[direction];
    const bool stale = (flaws.red_start_blocks && next == board.start.red) ||
                       (flaws.blue_start_blocks && next == board.start.blue);
    if (!board.floor[next] || next == obstacle || stale) break;
    result = {next, static_cast<uint8_t>(result.length + 1), next == board.hole};
  }
  return result;
}

Tilt roll_in_turn(const Flaws& flaws, const Board& board, Marbles at, Direction direction) {
  using enum Flaws::Meeting;
  const auto roll_up_to = [&](CellId from, CellId obstacle) {
    return roll_with_obstacles(flaws, board, from, direction, obstacle);
  };
  const auto resting = [](const Roll& marble) { return marble.fell ? kVanished : marble.end; };
  Tilt next;
  if (flaws.meeting == kRedFirst) {
    next.red = roll_up_to(at.red, at.blue);
    next.blue = roll_up_to(at.blue, resting(next.red));
  } else if (flaws.meeting == kBlueFirst) {
    next.blue = roll_up_to(at.blue, at.red);
    next.red = roll_up_to(at.red, resting(next.blue));
  } else {
    next.red = roll_up_to(at.red, kVanished);
    next.blue = roll_up_to(flaws.meeting == kNoBlue ? kVanished : at.blue, kVanished);
  }
  next.met = next.red.end == next.blue.end;
  next.red_ahead = next.red.length < next.blue.length;
  return next;
}

void separate(const Flaws& flaws, Tilt& next, Direction direction) {
  using enum Flaws::Meeting;
  if (flaws.meeting == kOverlap) return;
  bool blue_behind = next.red_ahead != (flaws.meeting == kReversed);
  if (flaws.meeting == kRedBehind || flaws.meeting == kBlueBehind)
    blue_behind = flaws.meeting == kBlueBehind;
  step_back(blue_behind ? next.blue : next.red, direction);
}

bool is_skipped(const Flaws& flaws, const Board& board, Marbles at, Direction direction,
                const Tilt& next) {
  const auto at_wall = [&](CellId marble) {
    return marble != kVanished && !board.floor[marble + kStride[direction]];
  };
  const bool either_still = next.red.end == at.red || next.blue.end == at.blue;
  switch (flaws.skip) {
    using enum Flaws::Skip;
    case kNone:
      return false;
    case kRedAtWall:
      return at_wall(at.red);
    case kRedStill:
      return next.red.end == at.red;
    case kEitherAtWall:
      return at_wall(at.red) || at_wall(at.blue);
    case kEitherStill:
      return either_still;
    case kEitherStillUnlessWon:
      return either_still && !next.red.fell;
  }
  return false;
}

}  // namespace

Step flawed_step(const Flaws& flaws, const Board& board, Marbles at, Direction direction) {
  using enum Step::Result;
  using BothFall = Flaws::BothFall;
  Tilt next = roll_in_turn(flaws, board, at, direction);
  if (next.met && next.red.fell && flaws.both_fall == BothFall::kStopShort) {
    step_back(next.red, direction);
    step_back(next.blue, direction);
  }
  if (next.met && (!next.red.fell || flaws.both_fall == BothFall::kFirstBlocks))
    separate(flaws, next, direction);
  if (is_skipped(flaws, board, at, direction, next)) return {kSkipped, at};
  if (next.red.fell)
    return {!next.blue.fell || flaws.both_fall == BothFall::kWins ? kWon : kLost, at};
  if (!next.blue.fell || flaws.blue_falls == Flaws::BlueFalls::kRollsOut)
    return {kRolling, next.after()};
  if (flaws.blue_falls == Flaws::BlueFalls::kVanishes) return {kRolling, {next.red.end, kVanished}};
  return {kLost, at};
}

}  // namespace grader::marble
