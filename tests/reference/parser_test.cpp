#include "reference/parser.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "reference/edits.h"
#include "tests/support/usage_error.h"

namespace grader::marble {
namespace {

TEST(Parser, APastedBoardMeansTheSameAsTheCleanOne) {
  for (const char* pasted : {"3 5\r\n#####\r\n#ROB#\r\n#####",
                             "\xef\xbb\xbf"
                             "3 5\n#####\n#ROB#\n#####\n",
                             "\n\n  3   5 \n\n\t#####  \n  #rob#\n  #####\n\n",
                             "3\xc2\xa0"
                             "5\n# # # # #\n# R O B #\xc2\xa0\n# # # # #\n"}) {
    EXPECT_EQ(to_input(parse_board(pasted, "b")), "3 5\n#####\n#ROB#\n#####\n") << pasted;
  }
}

TEST(Parser, AMistakeGetsItsLineColumnAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "b:1:1: the board is empty"},
      {"#####\n#ROB#\n#####\n", "b:1:1: the first line must be 'N M'"},
      {"3 11\n", "b:1:3: M is 11, but must be from 3 to 10"},
      {"3 5\n#####\n  #R0B#\n#####\n", "b:3:5: this is the digit 0; the hole is the letter O"},
      {"3 5\n#####\n#ROB\n#####\n", "b:3:5: this row has 4 cells, but M is 5"},
      {"3 5\n#####\n#ROB##\n#####\n", "b:3:6: this row has 6 cells, but M is 5"},
      {"3 6\n######\n#ROBR#\n######\n", "b:3:5: a second red marble 'R'; the first is on line 3"},
      {"3 5\n##.##\n#ROB#\n#####\n", "b:2:3: a gap in the border"},
      {"3 5\n#####\n#.OBR\n#####\n", "b:3:5: a gap in the border"},
      {"5 3\n#####\n#ROB#\n#####\n", "b:1:1: N and M are swapped"},
      {"3 5\n#####\n#RO.#\n#####\n", "b:2:1: the board has no blue marble 'B'"},
      {"3 5\n#####\n#RxB#\n#####\n", "b:3:3: 'x' is not a cell"},
      {"4 5\n#####\n#ROB#\n#####\n", "b:5:1: N is 4, but 3 rows follow"},
      {"3 5\n#####\n#ROB#\n#...#\n#####\n", "b:5:1: N is 3, but 4 rows follow"}};
  for (const auto& test : cases) {
    EXPECT_THAT(usage_error_of([&] { parse_board(test.first, "b"); }),
                testing::StartsWith(test.second));
  }
}

RC_GTEST_PROP(Parser, ADamagedBoardIsRefusedOrValid, (uint64_t seed, char symbol)) {
  Random random(seed);
  std::string text = to_input(random_board(random));
  text[random.below(text.size())] = symbol;
  Board board;
  if (usage_error_of([&] { board = parse_board(text, "b"); }) == "no error") {
    RC_ASSERT(parse_board(to_input(board), "b") == board);
  }
}

}  // namespace
}  // namespace grader::marble
