#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "grader/problem/enumerator.h"
#include "grader/problem/features.h"
#include "reference/edits.h"
#include "reference/parser.h"
#include "reference/simplifications.h"
#include "reference/solver.h"
#include "tests/reference/boards.h"

namespace grader::marble {
namespace {

bool is_valid(const Board& board) { return parse_board(to_input(board), "made") == board; }

std::vector<std::string> first_searched(const Problem& problem, uint64_t seed, size_t count) {
  const auto source = problem.search(seed);
  std::vector<std::string> inputs;
  while (inputs.size() < count) inputs.push_back(source->next()().value_or(Case{}).input);
  return inputs;
}

RC_GTEST_PROP(Edits, GiveValidBoardsOfTheRightSize, (uint64_t seed)) {
  Random random(seed);
  Board board = random_board(random);
  for (int step = 0; step < 30; ++step) {
    const std::array edited{varied(board, random), squeezed(board, random),
                            stretched(board, random), cropped(board)};
    for (const Board& result : edited) RC_ASSERT(is_valid(result));
    RC_ASSERT(edited[0].area() == board.area() && edited[0] != board);
    RC_ASSERT(edited[1].area() < board.area() || edited[1] == board);
    RC_ASSERT(edited[2].area() > board.area() || board.area() == kCellCount);
    RC_ASSERT(solve(edited[3]) == solve(board));
    board = random.pick(edited);
  }
}

RC_GTEST_PROP(Simplifier, ProposesOnlyValidSimplerBoardsAndEnds, (uint64_t seed)) {
  Random random(seed);
  Board board = random_board(random);
  const auto reduction = BoardSimplifier().reduce(to_input(board));
  for (auto proposed = reduction->propose(); !proposed.empty(); proposed = reduction->propose()) {
    for (const std::string& input : proposed)
      RC_ASSERT(board_size(parse_board(input, "proposed")) < board_size(board));
    if (random.chance(0.3)) continue;
    const size_t index = random.below(proposed.size());
    reduction->adopt(index);
    board = from_input(proposed[index]);
  }
}

TEST(Suite, HasAbout200DistinctValidBoardsWithManyAtTheLimit) {
  for (const std::string& id : problem_ids()) {
    const auto problem = built_in(id);
    std::set<std::string> inputs;
    std::set<std::string> groups;
    std::map<size_t, int> at_distance;
    for (const Case& test : all_cases(problem->suite(kFixedSuiteSeed))) {
      EXPECT_EQ(problem->validate(test.input, test.name), test.input);
      EXPECT_TRUE(inputs.insert(test.input).second) << test.name;
      groups.insert(test.group);
      ++at_distance[solve(from_input(test.input)).size()];
    }
    EXPECT_NEAR(inputs.size(), 200, 10);
    EXPECT_EQ(groups, (std::set<std::string>{"samples", "basics", "collisions", "limit", "large"}));
    if (id == "15653") {
      EXPECT_GE(at_distance.rbegin()->first, 84U);
    } else {
      for (const size_t tilts : {9, 10, 11, 12})
        EXPECT_GE(at_distance[tilts], tilts == 12 ? 3 : 10) << id << " " << tilts;
    }
  }
}

TEST(Suite, APrivateSeedChangesAPartOfIt) {
  const auto problem = built_in("13460");
  const std::vector<Case> fixed = all_cases(problem->suite(kFixedSuiteSeed));
  const std::vector<Case> seeded = all_cases(problem->suite(99));
  EXPECT_EQ(seeded.front().input, fixed.front().input);
  EXPECT_NE(seeded.back().input, fixed.back().input);
}

TEST(Search, TheSeedAloneFixesItsOrder) {
  const auto problem = built_in("13459");
  EXPECT_EQ(first_searched(*problem, 7, 500), first_searched(*problem, 7, 500));
  EXPECT_NE(first_searched(*problem, 7, 500), first_searched(*problem, 8, 500));
}

TEST(Search, CoversWhatItClaimsWithValidBoardsOfEverySize) {
  constexpr size_t kCount = 4200;
  const auto problem = built_in("13460");
  const std::vector<std::string> inputs = first_searched(*problem, 1, kCount);
  std::set<std::pair<int, int>> shapes;
  for (const std::string& input : inputs) {
    const Board board = parse_board(input, "searched");
    shapes.emplace(board.rows, board.columns);
  }
  EXPECT_EQ(shapes.size(), 8U * 8 - 3);
  ASSERT_EQ(problem->search(1)->covered_size(kCount), 20);
  const std::set<std::string> distinct(inputs.begin(), inputs.end());
  for (uint64_t index = 0; index < 2076; ++index)
    ASSERT_TRUE(distinct.contains(problem->enumerator()->input_at(index)));
}

TEST(Landmarks, HoldTheSmallestBoardsAtTheLimit) {
  const auto problem = built_in("13460");
  std::map<size_t, int> least_area;
  for (const std::string& input : problem->seed_inputs()) {
    least_area.try_emplace(solve(from_input(input)).size(), from_input(input).area());
  }
  EXPECT_EQ(least_area[10], 30);
  EXPECT_EQ(least_area[11], 35);
}

TEST(Titles, NameAProblemOnlyWithItsNumber) {
  EXPECT_EQ(problem_titled("구슬 탈출 3.cc"), "15644");
  EXPECT_EQ(problem_titled("Marble_Escape_4.py"), "15653");
  EXPECT_EQ(problem_titled("marble-escape"), "");
  EXPECT_EQ(problem_titled("marble_escape_2024"), "");
}

}  // namespace
}  // namespace grader::marble
