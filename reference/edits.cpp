#include "reference/edits.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "reference/tilt.h"

namespace grader::marble {
namespace {

constexpr int kTransposed = 4;

bool has_room(int rows, int columns) {
  return rows >= kShortestSide && columns >= kShortestSide && (rows - 2) * (columns - 2) >= 3;
}

CellId random_inner_cell(const Board& board, Random& random) {
  const int row = static_cast<int>(random.between(1, board.rows - 2));
  return cell_at(row, static_cast<int>(random.between(1, board.columns - 2)));
}

bool is_inner(const Board& board, CellId cell) {
  return row_of(cell) > 0 && row_of(cell) < board.rows - 1 && column_of(cell) > 0 &&
         column_of(cell) < board.columns - 1;
}

void place(Board& board, CellId& piece, CellId cell) {
  if (!is_inner(board, cell) || board.has_piece(cell)) return;
  piece = cell;
  board.floor[cell] = true;
}

CellId nearest_free_cell(const Board& board, CellId wanted) {
  const auto cost = [&](CellId cell) {
    if (board.has_piece(cell)) return kCellCount;
    return std::abs(row_of(cell) - row_of(wanted)) + std::abs(column_of(cell) - column_of(wanted)) +
           (board.floor[cell] ? 0 : 2);
  };
  const std::vector<CellId> cells = board.inner_cells();
  return *std::min_element(cells.begin(), cells.end(),
                           [&](CellId a, CellId b) { return cost(a) < cost(b); });
}

Board without_row(Board board, int row) {
  std::copy(board.floor.begin() + cell_at(row + 1, 0), board.floor.end(),
            board.floor.begin() + cell_at(row, 0));
  --board.rows;
  std::vector<std::pair<CellId*, CellId>> displaced;
  for (CellId* piece : board.pieces()) {
    if (row_of(*piece) == row) displaced.emplace_back(piece, std::exchange(*piece, 0));
    if (row_of(*piece) > row) *piece -= kLongestSide;
  }
  for (const auto& [piece, was] : displaced) place(board, *piece, nearest_free_cell(board, was));
  return board;
}

// The new row copies the walls of the one that it pushes down, or is random.
Board with_row(Board board, Random& random) {
  const int row = static_cast<int>(random.between(1, board.rows - 1));
  std::copy_backward(board.floor.begin() + cell_at(row, 0), board.floor.end() - kLongestSide,
                     board.floor.end());
  ++board.rows;
  for (CellId* piece : board.pieces()) {
    if (row_of(*piece) >= row) *piece += kLongestSide;
  }
  if (random.chance(0.5)) {
    for (int column = 1; column + 1 < board.columns; ++column)
      board.floor[cell_at(row, column)] = random.chance(0.7);
  }
  return board;
}

Board with_unreachable_floor_walled(const Board& board) {
  Board walled = board;
  walled.floor = {};
  std::vector<CellId> open{board.start.red, board.start.blue};
  while (!open.empty()) {
    const CellId cell = open.back();
    open.pop_back();
    if (!board.floor[cell] || std::exchange(walled.floor[cell], true) || cell == board.hole)
      continue;
    for (const int stride : kStride) open.push_back(cell + stride);
  }
  walled.floor[board.hole] = true;
  return walled;
}

Board without_solid_outer_rows(Board board) {
  const auto solid = [&](int row) {
    const auto* first = board.floor.begin() + cell_at(row, 0);
    return std::none_of(first, first + kLongestSide, [](bool floor) { return floor; });
  };
  while (solid(1)) board = without_row(board, 1);
  while (solid(board.rows - 2)) board = without_row(board, board.rows - 2);
  return board;
}

void change_once(Board& board, Random& random) {
  const CellId cell = random_inner_cell(board, random);
  const int stride = random.pick(kStride);
  CellId& piece = *random.pick(board.pieces());
  const uint64_t kind = random.below(20);
  if (kind < 10) {
    if (!board.has_piece(cell)) board.floor[cell] = !board.floor[cell];
  } else if (kind < 13) {
    const CellId neighbour = cell + stride;
    if (is_inner(board, neighbour) && !board.has_piece(cell) && !board.has_piece(neighbour)) {
      std::swap(board.floor[cell], board.floor[neighbour]);
    }
  } else if (kind < 16) {
    place(board, piece, cell);
  } else if (kind < 18) {
    place(board, piece, piece + stride);
  } else if (kind < 19) {
    std::swap(piece, *random.pick(board.pieces()));
  } else {
    board = oriented(board, static_cast<int>(random.below(kOrientations)));
  }
}

}  // namespace

Board random_board(Random& random, int rows, int columns, double wall_share) {
  Board board{.rows = rows, .columns = columns};
  for (const CellId cell : board.inner_cells()) board.floor[cell] = !random.chance(wall_share);
  for (CellId* piece : board.pieces()) {
    while (*piece == 0) place(board, *piece, random_inner_cell(board, random));
  }
  return board;
}

Board random_board(Random& random) {
  while (true) {
    const int rows = static_cast<int>(random.between(kShortestSide, kLongestSide));
    const int columns = static_cast<int>(random.between(kShortestSide, kLongestSide));
    if (has_room(rows, columns))
      return random_board(random, rows, columns, 0.4 * random.fraction());
  }
}

std::optional<Board> without_line(const Board& board, Line line) {
  const int turn = line.is_row ? 0 : kTransposed;
  const Board turned = oriented(board, turn);
  if (!has_room(turned.rows - 1, turned.columns)) return std::nullopt;
  return oriented(without_row(turned, line.index), turn);
}

Board cropped(const Board& board) {
  const Board short_board = without_solid_outer_rows(with_unreachable_floor_walled(board));
  return oriented(without_solid_outer_rows(oriented(short_board, kTransposed)), kTransposed);
}

Board varied(const Board& board, Random& random) {
  Board result = board;
  do {
    change_once(result, random);
  } while (result == board || random.chance(0.35));
  return result;
}

Board squeezed(const Board& board, Random& random) {
  const bool row_first = random.chance(0.5);
  for (const bool is_row : {row_first, !row_first}) {
    const int index =
        static_cast<int>(random.between(1, (is_row ? board.rows : board.columns) - 2));
    if (const auto smaller = without_line(board, {is_row, index})) return *smaller;
  }
  return board;
}

Board stretched(const Board& board, Random& random) {
  const bool row_first = random.chance(0.5);
  for (const int turn : {row_first ? 0 : kTransposed, row_first ? kTransposed : 0}) {
    const Board turned = oriented(board, turn);
    if (turned.rows < kLongestSide) return oriented(with_row(turned, random), turn);
  }
  return board;
}

Board mutated(const Board& board, Random& random) {
  const uint64_t kind = random.below(10);
  return kind == 0   ? stretched(board, random)
         : kind == 1 ? squeezed(board, random)
                     : varied(board, random);
}

}  // namespace grader::marble
