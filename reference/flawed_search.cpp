#include <algorithm>
#include <unordered_map>

#include "reference/flaws.h"
#include "reference/frontier.h"

namespace grader::marble {
namespace {

using Search = Flaws::Search;
using Result = Step::Result;

constexpr int kNoAxis = 2;
int axis_of(Direction direction) { return direction / 2; }

std::string flawed_breadth_first(const Flaws& flaws, const Board& board) {
  using enum Flaws::Grace;
  constexpr int kCorner = 0;  // A wall, where red never is.
  const bool start_unmarked = flaws.search == Search::kVisitedByRedAfterStart;
  const auto key = [&](Marbles at) {
    return flaws.search == Search::kVisitedByRed || start_unmarked ? at.red : state_key(at);
  };
  Frontier& frontier = Frontier::start(board.start, start_unmarked ? kCorner : key(board.start));
  int first_at_limit = -1;
  for (int index = 0; index < frontier.size(); ++index) {
    const bool over = frontier[index].depth == flaws.limit;
    if (over && first_at_limit < 0) first_at_limit = index;
    if (frontier[index].depth > flaws.limit || (over && flaws.grace == kNever)) break;
    if (over && flaws.grace == kFirstExpanded && index > first_at_limit) break;
    Marbles from = frontier[index].at;
    for (const Direction direction : flaws.order) {
      const Step step = flawed_step(flaws, board, from, direction);
      if (step.result == Result::kWon) return frontier.path(index, direction);
      if (over && step.result == Result::kLost && flaws.grace == kFirstQueuedWithLosses) return "";
      if (step.result != Result::kRolling) continue;
      const bool queued = frontier.add(key(step.at), step.at, index, direction);
      if (over && queued && (flaws.grace == kFirstQueued || flaws.grace == kFirstQueuedWithLosses))
        return "";
      if (flaws.search == Search::kTiltsCarryOver) from = step.at;
    }
  }
  return "";
}

class FirstAnswerSearch {
 public:
  FirstAnswerSearch(const Flaws& flaws, const Board& board) : flaws_(flaws), board_(board) {}

  std::string run() { return descend(board_.start, kNoAxis) ? path_ : ""; }

 private:
  bool descend(Marbles at, int axis) {
    const int depth = static_cast<int>(path_.size());
    if (depth >= flaws_.limit) return false;
    const int key = state_key(at) * (kNoAxis + 1) + axis;
    if (const auto closed = closed_from_.find(key);
        closed != closed_from_.end() && closed->second <= depth)
      return false;
    if (flaws_.search == Search::kDepthFirstVisited) closed_from_[key] = 0;
    if (flaws_.search == Search::kDepthFirstByDepth) closed_from_[key] = depth;
    for (const Direction direction : flaws_.order) {
      const Step step = flawed_step(flaws_, board_, at, direction);
      if (axis_of(direction) == axis ||
          (step.result != Result::kWon && step.result != Result::kRolling))
        continue;
      if (flaws_.search == Search::kDepthFirstIfMoved && step.result == Result::kRolling &&
          step.at == at)
        continue;
      path_ += kDirectionLetters[direction];
      const int next_axis =
          flaws_.search == Search::kDepthFirstTurning ? axis_of(direction) : kNoAxis;
      if (step.result == Result::kWon || descend(step.at, next_axis)) return true;
      path_.pop_back();
    }
    // Programs with no memory would search here again, and fail again.
    if (flaws_.search != Search::kDepthFirstVisited) closed_from_[key] = depth;
    return false;
  }

  const Flaws& flaws_;
  const Board& board_;
  std::string path_;
  std::unordered_map<int, int> closed_from_;
};

class StaleMarbleSearch {
 public:
  StaleMarbleSearch(const Flaws& flaws, const Board& board) : flaws_(flaws), board_(board) {}

  std::string run() {
    backtrack(board_.start, kNoAxis);
    return best_;
  }

 private:
  void push(CellId& marble, Direction direction) {
    if (marble == board_.hole) return;
    board_.floor[marble] = true;
    marble = roll(board_, marble, direction).end;
    board_.floor[marble] = marble == board_.hole;
  }

  void backtrack(Marbles from, int axis) {
    if (std::ssize(path_) >= (best_.empty() ? flaws_.limit : std::ssize(best_) - 1)) return;
    for (const Direction direction : flaws_.order) {
      if (axis_of(direction) == axis) continue;
      Marbles at = from;
      board_.floor[at.red] = board_.floor[at.blue] = false;
      push(at.red, direction);
      push(at.blue, direction);
      push(at.red, direction);
      if (at.blue == board_.hole) continue;
      path_ += kDirectionLetters[direction];
      if (at.red == board_.hole) {
        best_ = path_;
      } else {
        backtrack(at, axis_of(direction));
      }
      path_.pop_back();
      board_.floor[at.red] = board_.floor[at.blue] = true;
    }
  }

  const Flaws& flaws_;
  Board board_;  // Marbles stand on it as walls.
  std::string path_;
  std::string best_;
};

}  // namespace

std::string flawed_search(const Flaws& flaws, const Board& board) {
  if (flaws.search == Search::kStaleMarbles) return StaleMarbleSearch(flaws, board).run();
  if (flaws.search >= Search::kDepthFirst) return FirstAnswerSearch(flaws, board).run();
  return flawed_breadth_first(flaws, board);
}

const std::vector<DirectionOrder>& direction_orders() {
  static const std::vector<DirectionOrder> orders = [] {
    std::vector<DirectionOrder> all;
    DirectionOrder order = kDirections;
    do {
      all.push_back(order);
    } while (std::next_permutation(order.begin(), order.end()));
    return all;
  }();
  return orders;
}

}  // namespace grader::marble
