#include "reference/exploration.h"

#include <algorithm>

#include "reference/behaviour.h"
#include "reference/collection.h"
#include "reference/edits.h"

namespace grader::marble {

Features BoardExplorer::describe(const std::string& input) const {
  const Board board = from_input(input);
  const Behaviour traits = observe(board);
  return {board.area(), {traits.begin(), traits.end()}};
}

std::vector<uint64_t> BoardExplorer::coverage(const std::string& input) const {
  const Behaviour traits = observe(from_input(input));
  // Far beyond the limit, every board has the same answer.
  if (traits[kFewestTilts] > limit_ + 2) return {};
  return niches(traits, traits[kFewestTilts]);
}

Phrase BoardExplorer::explain(const FeatureBound& bound) const { return explain_bound(bound); }

std::string BoardExplorer::vary(const std::string& input, Random& random) const {
  return to_input(varied(from_input(input), random));
}

std::string BoardExplorer::shrink(const std::string& input, Random& random) const {
  return to_input(squeezed(from_input(input), random));
}

std::string BoardExplorer::grow(const std::string& input, Random& random) const {
  return to_input(stretched(from_input(input), random));
}

std::string BoardExplorer::mutate(const std::string& input, const std::string& /*other*/,
                                  const Hints& /*hints*/, Random& random) const {
  return to_input(mutated(from_input(input), random));
}

const std::vector<std::string>& BoardExplorer::seed_inputs() const {
  std::call_once(seed_inputs_made_, [this] {
    std::vector<Board> library;
    for (const StoredBoard& stored : read_collection(folder_, "library.txt"))
      library.push_back(stored.board());
    std::ranges::stable_sort(library, {}, &Board::area);
    for (const Board& board : library) {
      const auto own = static_cast<ptrdiff_t>(seed_inputs_.size());
      for (int orientation = 0; orientation < kOrientations; ++orientation) {
        std::string input = to_input(oriented(board, orientation));
        if (std::find(seed_inputs_.begin() + own, seed_inputs_.end(), input) ==
            seed_inputs_.end()) {
          seed_inputs_.push_back(std::move(input));
        }
      }
    }
  });
  return seed_inputs_;
}

}  // namespace grader::marble
