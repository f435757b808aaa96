#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "reference/tilt.h"

namespace grader::marble {

inline int state_key(Marbles at) { return at.red * kCellCount + at.blue; }

// The queue and visited set of a breadth-first search. A thread has one, which a new search
// takes over without allocating or clearing.
class Frontier {
 public:
  static constexpr int kKeys = kCellCount * kCellCount;

  struct Node {
    Marbles at;
    Direction arrival = kLeft;
    int16_t depth = 0;
    int16_t parent = -1;
  };

  static Frontier& start(Marbles at, int key) {
    thread_local Frontier frontier;
    frontier.nodes_.assign(1, {.at = at});
    frontier.keys_.assign(1, key);
    frontier.index_[key] = 0;
    return frontier;
  }

  int size() const { return static_cast<int>(nodes_.size()); }
  Node operator[](int index) const { return nodes_[index]; }

  // The index of the node that has this key, or -1.
  int find(int key) const {
    const int index = index_[key];
    return index < size() && keys_[index] == key ? index : -1;
  }

  // Queues a successor of `parent`, unless its key has been seen.
  bool add(int key, Marbles at, int parent, Direction arrival) {
    if (find(key) >= 0) return false;
    index_[key] = size();
    keys_.push_back(key);
    nodes_.push_back({at, arrival, static_cast<int16_t>(nodes_[parent].depth + 1),
                      static_cast<int16_t>(parent)});
    return true;
  }

  // The letters of the tilts that lead to a node, and then of `last`.
  std::string path(int index, Direction last) const {
    std::string letters(1, kDirectionLetters[last]);
    for (; index > 0; index = nodes_[index].parent)
      letters += kDirectionLetters[nodes_[index].arrival];
    std::reverse(letters.begin(), letters.end());
    return letters;
  }

 private:
  std::vector<Node> nodes_;
  std::vector<int16_t> keys_;
  std::vector<int16_t> index_ = std::vector<int16_t>(kKeys);
};

// The letters of a shortest sequence whose last tilt satisfies `is_goal`; empty if there is none.
template <typename Goal>
std::string shortest_sequence(const Board& board, Goal is_goal) {
  const Rolls rolls(board);
  Frontier& frontier = Frontier::start(board.start, state_key(board.start));
  for (int index = 0; index < frontier.size(); ++index) {
    for (const Direction direction : kDirections) {
      const Tilt next = tilt(rolls, frontier[index].at, direction);
      if (is_goal(next)) return frontier.path(index, direction);
      if (!next.red.fell && !next.blue.fell)
        frontier.add(state_key(next.after()), next.after(), index, direction);
    }
  }
  return "";
}

}  // namespace grader::marble
