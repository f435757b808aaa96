#include "reference/curation/selection.h"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "grader/base/error.h"
#include "reference/behaviour.h"
#include "reference/collection.h"
#include "reference/curation/breeding.h"
#include "reference/curation/targets.h"
#include "reference/edits.h"

namespace grader::marble {
namespace {

// A board and the goals that it meets: first the wrong programs' indices, then trait values.
struct Entry {
  Board board;
  std::string group;
  std::vector<int> goals;
};

class Selector {
 public:
  Selector(const Variant& variant, Random& random, double effort)
      : variant_(variant), random_(random), effort_(effort), programs_(wrong_programs(variant)) {
    for (const Target& program : programs_) worth_.push_back(program.weight);
  }

  Selection select(const std::vector<Board>& candidates) {
    for (const Board& board : candidates) {
      if (is_relevant(board) && random_.chance(effort_)) {
        pool_.push_back(entry_of(oriented(board, static_cast<int>(random_.below(kOrientations)))));
      }
    }
    Selection selection{.smallest = smallest_catchers(), .programs = programs_.size()};
    const std::vector<double> full_worth = worth_;
    std::vector<Entry> chosen = choose();
    std::copy(full_worth.begin(), full_worth.end(), worth_.begin());
    std::set<int> met;
    while (!chosen.empty()) {
      // Putting what nothing before it catches first shortens the wait for the first failure.
      const auto best = most_gainful(chosen);
      spend(*best, 0.1);
      met.insert(best->goals.begin(), best->goals.end());
      selection.suite.push_back(best->board);
      chosen.erase(best);
    }
    for (size_t i = 0; i < programs_.size(); ++i) {
      selection.programs_caught += met.count(static_cast<int>(i));
      if (programs_[i].must_catch && !met.contains(static_cast<int>(i)) && effort_ >= 1) {
        throw HarnessError(fmt::format("{}: no board catches catalogued form {}", variant_.id, i));
      }
    }
    return selection;
  }

 private:
  int scaled(int count) const { return static_cast<int>(count * effort_); }
  bool is_relevant(const Board& board) const {
    return std::ssize(solve(board)) <= variant_.limit + 2;
  }

  bool catches(size_t program, const Board& board, int fewest) const {
    return changes_answer(variant_, fewest, programs_[program].program(board));
  }
  bool catches(size_t program, const Board& board) const {
    return catches(program, board, static_cast<int>(solve(board).size()));
  }

  int trait_goal(int depth_class, int trait, int value) {
    constexpr double kTraitWorth = 0.4;
    const auto [goal, added] = trait_goals_.try_emplace({depth_class, trait, value}, worth_.size());
    if (added)
      worth_.push_back(trait == kFewestTilts && value <= kTiltLimit + 2 ? 10 : kTraitWorth);
    return goal->second;
  }

  Entry entry_of(const Board& board) {
    const Behaviour traits = observe(board);
    const int fewest = traits[kFewestTilts];
    Entry entry{board, group_of(board)};
    for (size_t i = 0; i < programs_.size(); ++i) {
      if (catches(i, board, fewest)) entry.goals.push_back(static_cast<int>(i));
    }
    const int depth_class = fewest == 0 ? 0 : fewest < variant_.limit ? 1 : fewest;
    for (int trait = 0; trait < kTraitCount; ++trait) {
      const bool count_of_states =
          trait == kStatesSeen || trait == kWidestLevel || trait == kWinnersRank;
      const int value =
          count_of_states
              ? static_cast<int>(std::bit_width<unsigned>(traits[trait] * traits[trait]))
              : traits[trait];
      if (trait < kMeasureCount || value != 0)
        entry.goals.push_back(trait_goal(depth_class, trait, value));
    }
    entry.goals.push_back(trait_goal(0, kTraitCount, board.rows * kCellCount + board.columns));
    return entry;
  }

  // Also adds them to the pool, and searches for a catcher where the pool has none.
  std::vector<Board> smallest_catchers() {
    std::map<int, Board> smallest;
    for (const Entry& entry : pool_) {
      for (const int goal : entry.goals) {
        const auto [known, added] = smallest.try_emplace(goal, entry.board);
        if (entry.board.area() < known->second.area()) known->second = entry.board;
      }
    }
    std::vector<Board> boards;
    for (int program = 0; program < std::ssize(programs_); ++program) {
      for (int tries = scaled(20'000); !smallest.contains(program) && tries > 0; --tries) {
        const Board board = varied(random_.pick(pool_).board, random_);
        if (catches(program, board)) smallest.emplace(program, board);
      }
      if (!smallest.contains(program)) continue;
      const auto property = [&](const Board& board) { return catches(program, board); };
      boards.push_back(smallest_with(property, smallest.at(program), random_, scaled(8'000)));
      pool_.push_back(entry_of(boards.back()));
    }
    return boards;
  }

  double gain(const Entry& entry) const {
    double sum = 0;
    for (const int goal : entry.goals) sum += worth_[goal];
    return sum;
  }

  void spend(const Entry& entry, double share_left) {
    for (const int goal : entry.goals) worth_[goal] *= share_left;
  }

  std::vector<Entry>::iterator most_gainful(std::vector<Entry>& entries) const {
    return std::max_element(entries.begin(), entries.end(),
                            [&](const Entry& a, const Entry& b) { return gain(a) < gain(b); });
  }

  Entry polished(Entry entry) {
    for (int step = scaled(40); step > 0; --step) {
      const Board board = varied(entry.board, random_);
      if (!is_relevant(board) || group_of(board) != entry.group) continue;
      if (Entry other = entry_of(board); gain(other) >= gain(entry)) entry = std::move(other);
    }
    return entry;
  }

  // Greedy cover, in which each further catch of one program is worth half of the last.
  std::vector<Entry> choose() {
    std::map<std::string, int> places{
        {"basics", 28}, {"collisions", 42}, {"limit", 72}, {"large", 38}};
    std::set<std::string> taken;
    std::vector<Entry> chosen;
    while (!pool_.empty()) {
      const auto best = most_gainful(pool_);
      const Entry entry = polished(*best);
      pool_.erase(best);
      if (!taken.insert(to_line(entry.board)).second) continue;
      spend(entry, 0.5);
      chosen.push_back(entry);
      if (--places[entry.group] == 0)
        std::erase_if(pool_, [&](const Entry& other) { return other.group == entry.group; });
    }
    return chosen;
  }

  const Variant& variant_;
  Random& random_;
  const double effort_;
  const std::vector<Target> programs_;
  std::map<std::array<int, 3>, int> trait_goals_;
  std::vector<double> worth_;
  std::vector<Entry> pool_;
};

}  // namespace

Selection select_boards(const Variant& variant, const std::vector<Board>& candidates,
                        Random& random, double effort) {
  return Selector(variant, random, effort).select(candidates);
}

}  // namespace grader::marble
