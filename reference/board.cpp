#include "reference/board.h"

#include <algorithm>

#include "grader/base/text.h"

namespace grader::marble {
namespace {

char symbol_at(const Board& board, CellId cell) {
  if (cell == board.start.red) return 'R';
  if (cell == board.start.blue) return 'B';
  if (cell == board.hole) return 'O';
  return board.floor[cell] ? '.' : '#';
}

}  // namespace

std::vector<CellId> Board::inner_cells() const {
  std::vector<CellId> cells;
  cells.reserve(area());
  for (int row = 1; row + 1 < rows; ++row) {
    for (int column = 1; column + 1 < columns; ++column) cells.push_back(cell_at(row, column));
  }
  return cells;
}

int Board::inner_walls() const {
  return (rows - 2) * (columns - 2) -
         static_cast<int>(std::count(floor.begin(), floor.end(), true));
}

std::vector<std::string> draw(const Board& board) {
  std::vector<std::string> rows(board.rows, std::string(board.columns, '#'));
  for (const CellId cell : board.inner_cells()) {
    rows[row_of(cell)][column_of(cell)] = symbol_at(board, cell);
  }
  return rows;
}

std::string to_input(const Board& board) {
  std::string input = std::to_string(board.rows) + ' ' + std::to_string(board.columns) + '\n';
  size_t at = input.size();
  input.resize(at + board.area() + board.rows, '\n');
  for (int row = 0; row < board.rows; ++row, ++at) {
    for (int column = 0; column < board.columns; ++column) {
      input[at++] = symbol_at(board, cell_at(row, column));
    }
  }
  return input;
}

Board from_input(std::string_view input) {
  Board board;
  int column = 0;
  for (const char symbol : input.substr(input.find('\n') + 1)) {
    if (symbol == '\n') {
      ++board.rows;
      board.columns = column;
      column = 0;
      continue;
    }
    const CellId cell = cell_at(board.rows, column++);
    board.floor[cell] = symbol != '#';
    if (symbol == 'R') board.start.red = cell;
    if (symbol == 'B') board.start.blue = cell;
    if (symbol == 'O') board.hole = cell;
  }
  return board;
}

std::string to_line(const Board& board) { return join(draw(board), "/"); }

Board oriented(const Board& board, int orientation) {
  const bool transposed = (orientation & 4) != 0;
  const auto moved = [&](CellId cell) {
    const int row = (orientation & 2) != 0 ? board.rows - 1 - row_of(cell) : row_of(cell);
    const int column =
        (orientation & 1) != 0 ? board.columns - 1 - column_of(cell) : column_of(cell);
    return transposed ? cell_at(column, row) : cell_at(row, column);
  };
  Board result{.rows = transposed ? board.columns : board.rows,
               .columns = transposed ? board.rows : board.columns,
               .start = {moved(board.start.red), moved(board.start.blue)},
               .hole = moved(board.hole)};
  for (const CellId cell : board.inner_cells()) result.floor[moved(cell)] = board.floor[cell];
  return result;
}

}  // namespace grader::marble
