#include "reference/enumeration.h"

namespace grader::marble {

BoardEnumerator::BoardEnumerator() {
  constexpr int kLargestArea = 30;
  uint64_t total = 0;
  for (int area = 1; area <= kLargestArea; ++area) {
    const uint64_t begin = total;
    for (int rows = kShortestSide; rows <= kLongestSide; ++rows) {
      const int columns = area / rows;
      if (area % rows != 0 || columns < kShortestSide || columns > kLongestSide) continue;
      const uint64_t cells = (rows - 2) * (columns - 2);
      if (cells < 3) continue;
      shapes_.push_back({rows, columns, cells * (cells - 1) * (cells - 2) << (cells - 3)});
      total += shapes_.back().boards;
    }
    if (total > begin) tiers_.push_back({area, begin, total});
  }
}

std::string BoardEnumerator::input_at(uint64_t index) const {
  auto shape = shapes_.begin();
  for (; index >= shape->boards; ++shape) index -= shape->boards;
  Board board{.rows = shape->rows, .columns = shape->columns};
  // The index is a mixed-radix number: each piece's cell, then one bit for each other cell.
  std::vector<CellId> free = board.inner_cells();
  for (CellId* piece : board.pieces()) {
    const auto chosen = free.begin() + static_cast<ptrdiff_t>(index % free.size());
    index /= free.size();
    *piece = *chosen;
    board.floor[*piece] = true;
    free.erase(chosen);
  }
  for (const CellId cell : free) {
    board.floor[cell] = index % 2 == 0;
    index /= 2;
  }
  return to_input(board);
}

}  // namespace grader::marble
