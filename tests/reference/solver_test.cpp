#include "reference/solver.h"

#include <gtest/gtest.h>

#include <unordered_set>

#include "reference/behaviour.h"
#include "reference/edits.h"
#include "reference/enumeration.h"
#include "reference/flaws.h"
#include "reference/parser.h"
#include "tests/reference/boards.h"
#include "tests/reference/plain_simulator.h"

namespace grader::marble {
namespace {

testing::AssertionResult agrees_with_plain_simulator(const Board& board) {
  const std::string input = to_input(board);
  const std::string tilts = solve(board);
  const size_t fewest = plain::fewest_tilts(input);
  if (tilts.size() == fewest && (fewest == 0 || plain::wins_on_last_tilt(input, tilts)))
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << input << "gives '" << tilts << "', not " << fewest << " tilts";
}

TEST(Solver, AgreesWithThePlainSimulatorOnEveryBoardUpToArea25) {
  const BoardEnumerator enumerator;
  std::unordered_set<std::string> distinct;
  for (const Enumerator::Tier& tier : enumerator.tiers()) {
    for (uint64_t index = tier.begin; index < tier.end && tier.size <= 25; ++index) {
      const Board board = parse_board(enumerator.input_at(index), "enumerated");
      ASSERT_EQ(board.area(), tier.size);
      ASSERT_TRUE(agrees_with_plain_simulator(board));
      distinct.insert(to_input(board));
    }
    if (tier.size == 20) {
      EXPECT_EQ(distinct.size(), 2076U);
    }
  }
  EXPECT_EQ(distinct.size(), 58236U);
}

TEST(Solver, AgreesWithThePlainSimulatorOnRandomBoards) {
  Random random(1);
  for (int i = 0; i < 5000; ++i) ASSERT_TRUE(agrees_with_plain_simulator(random_board(random)));
}

TEST(Solver, AgreesWithThePlainSimulatorAndTheStoredAnswerOnEveryStoredBoard) {
  for (const char* file : {"samples.txt", "suite.txt", "library.txt"}) {
    for (const StoredBoard& stored : read_collection(CaseFolder::built_in(), file)) {
      ASSERT_TRUE(agrees_with_plain_simulator(stored.board()));
      ASSERT_EQ(stored.tilts.size(), solve(stored.board()).size()) << stored.place;
    }
  }
}

TEST(Solver, GivesOneDistanceInAllEightOrientations) {
  Random random(2);
  for (int i = 0; i < 3000; ++i) {
    const Board board = random_board(random);
    for (int orientation = 1; orientation < kOrientations; ++orientation) {
      ASSERT_EQ(solve(oriented(board, orientation)).size(), solve(board).size()) << to_input(board);
    }
  }
  std::unordered_set<std::string> orientations;
  for (int orientation = 0; orientation < kOrientations; ++orientation) {
    orientations.insert(to_input(oriented(board_of("#####/#R.B#/#O..#/#####"), orientation)));
  }
  EXPECT_EQ(orientations.size(), 8U);
}

TEST(Solver, GivesTheStatementsAnswersToTheSamples) {
  const std::map<std::string, std::vector<std::string>> answers{
      {"13459", {"1", "1", "1", "0", "1", "1", "0"}},
      {"13460", {"1", "5", "5", "-1", "1", "7", "-1"}},
      {"15644", {"1\nR", "5\nLDRDL", "5\nLDRDL", "-1", "1\nR", "7\nDRURDLD", "-1"}},
      {"15653", {"1", "5", "5", "12", "1", "7", "-1"}}};
  for (const auto& [id, expected] : answers) {
    const auto problem = built_in(id);
    const std::vector<Case> suite = all_cases(problem->suite(kFixedSuiteSeed));
    for (size_t i = 0; i < expected.size(); ++i) {
      EXPECT_EQ(suite[i].group, kSampleGroup);
      EXPECT_EQ(problem->solve(suite[i].input), expected[i] + "\n") << id << " " << suite[i].name;
    }
  }
}

TEST(Solver, KnowsTheAwkwardRules) {
  EXPECT_EQ(solve(board_of("#####/#RBO#/#####")), "");
  EXPECT_EQ(solve(board_of("#####/#BRO#/#####")), "");
  EXPECT_EQ(solve(board_of("#####/##.##/#OBR#/#####")), "UL");
  EXPECT_EQ(solve(board_of("#######/##BR###/#.....#/#O....#/#######")).size(), 11U);
}

TEST(Solver, TheOtherSearchesFindItsDistance) {
  Random random(3);
  for (int i = 0; i < 5000; ++i) {
    const Board board = random_board(random);
    const std::string tilts = solve(board);
    ASSERT_EQ(observe(board)[kFewestTilts], std::ssize(tilts)) << to_input(board);
    ASSERT_EQ(flawed_search({.limit = kNoLimit}, board), tilts) << to_input(board);
  }
}

}  // namespace
}  // namespace grader::marble
