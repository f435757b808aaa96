#include "reference/checker.h"
#include "reference/curation/slips.h"
#include "reference/flaws.h"
#include "reference/frontier.h"

namespace grader::marble {
namespace {

// What a search wrongly rewrites when it comes to a position again, and from how deep.
struct Overwrite {
  bool letter = false;
  bool parent = false;
  int least_gap = 0;  // The position's depth less that of the one that it is reached from.
  int most_gap = 0;
  DirectionOrder order = kDirections;
};

struct Link {
  int parent = 0;
  Direction letter = kLeft;
};

std::string path_through(const std::vector<Link>& links, int index, Direction last) {
  std::string letters(1, kDirectionLetters[last]);
  for (; index > 0 && letters.size() <= links.size(); index = links[index].parent) {
    letters.insert(letters.begin(), kDirectionLetters[links[index].letter]);
  }
  return letters;
}

int search_overwriting(const Overwrite& slip, const Board& board) {
  Frontier& frontier = Frontier::start(board.start, state_key(board.start));
  std::vector<Link> links(1);
  for (int index = 0; index < frontier.size(); ++index) {
    const Frontier::Node node = frontier[index];
    for (const Direction direction : slip.order) {
      const Tilt next = tilt(board, node.at, direction);
      if (next.wins()) {
        const std::string path = path_through(links, index, direction);
        return std::ssize(path) == node.depth + 1 && !find_wrong_turn(board, path) ? node.depth + 1
                                                                                   : 0;
      }
      if (next.loses() || next.after() == node.at) continue;
      const int key = state_key(next.after());
      if (frontier.add(key, next.after(), index, direction)) links.push_back({index, direction});
      const int reached = frontier.find(key);
      const int gap = frontier[reached].depth - node.depth;
      if (gap < slip.least_gap || gap > slip.most_gap) continue;
      if (slip.letter) links[reached].letter = direction;
      if (slip.parent) links[reached].parent = index;
    }
  }
  return 0;
}

}  // namespace

std::vector<Slip> path_slips() {
  std::vector<Slip> slips;
  for (const Overwrite& kind : {Overwrite{true, false, 1, 1}, Overwrite{true, false, 0, 1},
                                Overwrite{false, true, 1, 1}, Overwrite{true, true, 0, 1}}) {
    for (size_t order = 0; order < direction_orders().size(); order += 3) {
      Overwrite slip = kind;
      slip.order = direction_orders()[order];
      slips.emplace_back([slip](const Board& board) { return search_overwriting(slip, board); });
    }
  }
  return slips;
}

}  // namespace grader::marble
