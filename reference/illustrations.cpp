#include "reference/illustrations.h"

#include "reference/checker.h"
#include "reference/end_tokens.h"
#include "reference/frontier.h"

namespace grader::marble {
namespace {

std::vector<Glyph> board_legend() {
  using enum Glyph::Look;
  return {{'#', phrase("wall"), kSolid},
          {'.', phrase("floor"), kEmpty},
          {'O', phrase("hole"), kTarget},
          {'R', phrase("red marble"), kHero},
          {'B', phrase("blue marble"), kOther}};
}

Frame opening_frame(const Board& board) { return {phrase("start"), draw(board)}; }

Replay replay_of(Phrase title, Board board, std::string_view letters) {
  // The corner is wall, and draw() leaves the border alone.
  constexpr CellId kOffTheBoard = 0;
  Replay replay{std::move(title), {opening_frame(board)}, board_legend()};
  for (const char letter : letters) {
    const Direction direction = direction_of(letter).value_or(kLeft);
    const Tilt next = tilt(board, board.start, direction);
    board.start = {next.red.fell ? kOffTheBoard : next.red.end,
                   next.blue.fell ? kOffTheBoard : next.blue.end};
    replay.frames.push_back(
        {phrase("{} {}", replay.frames.size(), direction_name(direction)), draw(board)});
  }
  return replay;
}

Replay where_red_can_stop(const Board& board) {
  Replay replay{phrase("Red never reaches the hole: it can stop only on the marked cells"),
                {opening_frame(board), {phrase("stops"), draw(board)}},
                board_legend()};
  replay.legend.push_back({'r', phrase("where red can stop"), Glyph::Look::kHero});
  std::vector<std::string>& rows = replay.frames.back().rows;
  rows[row_of(board.start.blue)][column_of(board.start.blue)] = '.';
  rows[row_of(board.start.red)][column_of(board.start.red)] = 'r';
  shortest_sequence(board, [&](const Tilt& next) {
    if (!next.loses()) rows[row_of(next.red.end)][column_of(next.red.end)] = 'r';
    return false;
  });
  return replay;
}

std::vector<Replay> why_unsolvable(const Board& board) {
  const std::string both_fall =
      shortest_sequence(board, [](const Tilt& last) { return last.red.fell; });
  if (!both_fall.empty()) {
    return {replay_of(phrase("Whenever red falls in, blue does too, as on tilt {0} of {1}",
                             both_fall.size(), both_fall),
                      board, both_fall)};
  }
  std::vector<Replay> replays{where_red_can_stop(board)};
  const std::string blue_falls =
      shortest_sequence(board, [](const Tilt& last) { return last.loses(); });
  if (!blue_falls.empty()) {
    replays.push_back(
        replay_of(phrase("Blue can fall in, which loses: {}", blue_falls), board, blue_falls));
  }
  return replays;
}

Phrase winning_title(const std::string& tilts, int limit) {
  if (std::ssize(tilts) <= limit) {
    return phrase("Red gets out on tilt {0}: {1}", tilts.size(), tilts);
  }
  return phrase("The shortest way takes {0} tilts, over the limit of {2}: {1}", tilts.size(), tilts,
                limit);
}

}  // namespace

std::vector<Replay> BoardIllustrator::replays(const std::string& input,
                                              std::string_view output) const {
  const Board board = from_input(input);
  const std::string tilts = solve(board);
  if (tilts.empty()) return why_unsolvable(board);
  std::vector<Replay> replays{replay_of(winning_title(tilts, variant_.limit), board, tilts)};
  const auto printed = end_tokens(output, 3).first;
  if (variant_.asks == Variant::Asks::kCountAndTilts && printed.size() == 2 &&
      are_tilts(printed[1]) && std::ssize(printed[1]) <= variant_.limit + 1) {
    if (const auto turn = find_wrong_turn(board, printed[1])) {
      replays.push_back(replay_of(phrase("The printed {0}: {1}", printed[1], turn->reason), board,
                                  printed[1].substr(0, turn->tilt)));
    }
  }
  return replays;
}

}  // namespace grader::marble
