#include "reference/curation/breeding.h"

#include <cmath>
#include <unordered_map>

#include "reference/behaviour.h"
#include "reference/edits.h"
#include "reference/solver.h"

namespace grader::marble {
namespace {

// Keeps the best board for each niche.
class Archive {
 public:
  void offer(uint64_t niche, int merit, const Board& board) {
    const auto [slot, added] = index_.try_emplace(niche, boards_.size());
    if (added) {
      boards_.push_back(board);
      merits_.push_back(merit);
    } else if (merit >= merits_[slot->second]) {
      // An equal board takes over, so that a niche drifts instead of sticking.
      boards_[slot->second] = board;
      merits_[slot->second] = merit;
    }
  }

  const std::vector<Board>& boards() const { return boards_; }

 private:
  std::unordered_map<uint64_t, size_t> index_;
  std::vector<Board> boards_;
  std::vector<int> merits_;
};

class Breeder {
 public:
  explicit Breeder(Random& random) : random_(random) {}

  void sow(int count) {
    for (int i = 0; i < count; ++i) consider(random_board(random_));
  }

  // Simulated annealing on the number of tilts, within one shape.
  void deepen(int rows, int columns, int steps) {
    Board board = random_board(random_, rows, columns, 0.25);
    int tilts = 0;
    int record = 0;
    for (int step = 0; step < steps; ++step) {
      const Board next = varied(board, random_);
      const int next_tilts = static_cast<int>(solve(next).size());
      const double temperature = rows * columns / 100.0 * (4.0 - 3.2 * step / steps);
      if (next_tilts < tilts && !random_.chance(std::exp((next_tilts - tilts) / temperature)))
        continue;
      board = next;
      tilts = next_tilts;
      if (tilts > record) consider(board);
      record = std::max(record, tilts);
    }
  }

  void evolve(int steps) {
    for (int step = 0; step < steps; ++step) {
      const Archive& parents = step % 4 == 0   ? smallest_
                               : step % 4 == 1 ? by_shape_
                               : step % 4 == 2 ? at_limit_
                                               : extreme_;
      if (!parents.boards().empty()) consider(mutated(random_.pick(parents.boards()), random_));
    }
  }

  Brood brood() const {
    Brood result{.smallest = smallest_.boards()};
    for (const Archive* archive : {&smallest_, &by_shape_, &at_limit_, &extreme_}) {
      result.varied.insert(result.varied.end(), archive->boards().begin(), archive->boards().end());
    }
    return result;
  }

 private:
  void consider(const Board& board) {
    const Behaviour traits = observe(board);
    const int tilts = traits[kFewestTilts];
    const int smallness =
        -(board.area() * kCellCount + traits[kDepth]) * kCellCount - board.inner_walls();
    const bool within_limit = tilts > 0 && tilts <= kTiltLimit;
    const bool at_limit = tilts == kTiltLimit || tilts == kTiltLimit + 1;
    const int depth_class = tilts == 0 ? 0 : within_limit ? 1 : 2;
    for (const uint64_t niche : niches(traits, depth_class))
      smallest_.offer(niche, smallness, board);
    if (at_limit) {
      for (const uint64_t niche : niches(traits, tilts)) at_limit_.offer(niche, smallness, board);
    }
    const int shape = std::min(board.rows, board.columns) * kCellCount + board.area();
    const int fragility =
        traits[kCollisions] + traits[kBlueOnlyTilts] + traits[kRedReturns] - traits[kShortestWays];
    by_shape_.offer(niche_of(shape, tilts, 0), fragility, board);
    if (tilts > kTiltLimit + 1) return;
    for (const Measure measure : {kStatesSeen, kWidestLevel, kWinnersRank, kCollisions,
                                  kBlueOnlyTilts, kRedOnlyTilts, kRedReturns}) {
      extreme_.offer(niche_of(board.area() / 20, tilts, measure), traits[measure], board);
    }
  }

  Random& random_;
  Archive smallest_;
  Archive at_limit_;
  Archive by_shape_;
  Archive extreme_;
};

}  // namespace

Brood breed_boards(Random& random, double effort) {
  const auto scaled = [&](double count) { return static_cast<int>(count * effort); };
  Breeder breeder(random);
  breeder.sow(scaled(200'000));
  for (int rows = 4; rows <= kLongestSide; ++rows) {
    for (int columns = rows + (rows == 4); columns <= kLongestSide; ++columns) {
      for (int restart = 0; restart < 3; ++restart) breeder.deepen(rows, columns, scaled(60'000));
    }
  }
  for (int restart = 0; restart < 4; ++restart)
    breeder.deepen(kLongestSide, kLongestSide, scaled(1'000'000));
  breeder.evolve(scaled(6'000'000));
  return breeder.brood();
}

Board smallest_with(const std::function<bool(const Board&)>& property, Board board, Random& random,
                    int steps) {
  constexpr int kRoomToWander = 12;
  Board best = board;
  for (int step = 0; step < steps; ++step) {
    Board next = random.chance(0.3) ? squeezed(board, random) : varied(board, random);
    if (random.chance(0.02)) next = stretched(next, random);
    if (next.area() > best.area() + kRoomToWander || !property(next)) continue;
    board = next;
    if (std::pair(board.area(), board.inner_walls()) < std::pair(best.area(), best.inner_walls()))
      best = board;
  }
  return best;
}

}  // namespace grader::marble
