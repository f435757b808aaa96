#include "reference/simplifications.h"

#include <algorithm>
#include <map>

#include "reference/behaviour.h"
#include "reference/edits.h"
#include "reference/tilt.h"

namespace grader::marble {
namespace {

// Each pass gives valid boards that differ from the original in one respect.
using Boards = std::vector<Board>;

Boards delete_lines(const Board& board) {
  Boards boards{cropped(board)};
  for (const bool is_row : {true, false}) {
    for (int index = 1; index + 1 < (is_row ? board.rows : board.columns); ++index) {
      if (const auto smaller = without_line(board, {is_row, index})) boards.push_back(*smaller);
    }
  }
  return boards;
}

Boards advance_by_a_tilt(const Board& board) {
  Boards boards;
  for (const Direction direction : kDirections) {
    const Tilt next = tilt(board, board.start, direction);
    if (next.red.fell || next.blue.fell) continue;
    boards.push_back(board);
    boards.back().start = next.after();
  }
  return boards;
}

Boards flip_walls(const Board& board) {
  Boards boards;
  for (const CellId cell : board.inner_cells()) {
    if (board.has_piece(cell)) continue;
    boards.push_back(board);
    boards.back().floor[cell] = !board.floor[cell];
  }
  return boards;
}

Boards move_pieces(const Board& board) {
  Boards boards;
  for (const CellId cell : board.inner_cells()) {
    if (board.has_piece(cell) || !board.floor[cell]) continue;
    for (size_t piece = 0; piece < 3; ++piece) {
      boards.push_back(board);
      *boards.back().pieces()[piece] = cell;
    }
  }
  return boards;
}

class BoardReduction : public Reduction {
 public:
  explicit BoardReduction(const Board& board) : current_(board) {}

  std::vector<std::string> propose() override {
    proposed_.clear();
    const Size size = board_size(current_);
    while (proposed_.empty() && next_pass_ < kPasses.size()) {
      std::multimap<Size, Board> simpler;
      for (const Board& board : kPasses[next_pass_](current_)) {
        if (Size its_size = board_size(board); its_size < size)
          simpler.emplace(std::move(its_size), board);
      }
      for (const auto& [its_size, board] : simpler) proposed_.push_back(to_input(board));
      ++next_pass_;
    }
    return proposed_;
  }

  void adopt(size_t index) override {
    current_ = from_input(proposed_[index]);
    next_pass_ = 0;
  }

 private:
  static constexpr std::array kPasses{delete_lines, advance_by_a_tilt, flip_walls, move_pieces};

  Board current_;
  size_t next_pass_ = 0;
  std::vector<std::string> proposed_;
};

}  // namespace

Size board_size(const Board& board) {
  return {board.area(), observe(board)[kDepth], board.inner_walls()};
}

std::unique_ptr<Reduction> BoardSimplifier::reduce(const std::string& input) const {
  return std::make_unique<BoardReduction>(from_input(input));
}

}  // namespace grader::marble
