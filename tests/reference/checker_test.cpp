#include <gmock/gmock.h>

#include "grader/problem/illustrator.h"
#include "tests/reference/boards.h"

namespace grader::marble {
namespace {

constexpr const char* kTwoWays = "#####/#R..#/#...#/#..O#/##B##/#####";
constexpr const char* kEleven = "#######/##BR###/#.....#/#O....#/#######";
constexpr const char* kNoWay = "#####/#BRO#/#####";

Ruling ruling(std::string_view id, const std::string& rows, std::string_view output) {
  return built_in(id)->check({.input = input_of(rows)}, "", output);
}

TEST(Checker, AcceptsAnyShortestSequenceAndAnySpacing) {
  for (const char* output : {"2\nRD\n", "2\nDR", " 2 \r\nDR \r\n\r\n"}) {
    EXPECT_TRUE(ruling("15644", kTwoWays, output).accepted) << output;
  }
}

TEST(Checker, TellsTheKindsOfWrongOutputApart) {
  const std::vector<std::array<const char*, 4>> cases{
      {"13460", kTwoWays, "", "no-output"},
      {"13460", kTwoWays, "-1", "misses-a-way"},
      {"13460", kTwoWays, "3", "misses-a-way"},
      {"13460", kTwoWays, "1", "false-way"},
      {"13460", kTwoWays, "02", "malformed"},
      {"13460", kTwoWays, "here 1 1\n2\n", "debug-output"},
      {"13460", kTwoWays, "2\n-1\n", "extra-output"},
      {"13460", kTwoWays, "a b c", "malformed"},
      {"13460", kNoWay, "0", "malformed"},
      {"13460", kNoWay, "1", "false-way"},
      {"13460", kEleven, "11", "over-limit"},
      {"15653", kEleven, "-1", "misses-a-way"},
      {"13459", kEleven, "1", "false-way"},
      {"13459", kTwoWays, "2", "malformed"},
      {"15644", kTwoWays, "2", "malformed"},
      {"15644", kTwoWays, "2\nrd", "malformed"},
      {"15644", kTwoWays, "2\nRDD", "wrong-tilts"},
      {"15644", kTwoWays, "3\nLRD", "misses-a-way"},
      {"15644", kTwoWays, "x\n2\nRD", "debug-output"},
      {"15644", kNoWay, "1\nR", "false-way"}};
  for (const auto& [id, rows, output, kind] : cases) {
    const Ruling result = ruling(id, rows, output);
    EXPECT_FALSE(result.accepted) << id << " " << output;
    EXPECT_EQ(result.kind, kind) << id << " " << output;
    EXPECT_FALSE(result.reason.korean.empty());
  }
}

TEST(Checker, SaysAtWhichTiltASequenceGoesWrong) {
  EXPECT_EQ(ruling("15644", kTwoWays, "2\nRL").reason.english,
            "the sequence goes wrong at tilt 2 (L): after it red needs 2 more, with 0 to go");
  EXPECT_EQ(ruling("15644", "#####/##.##/#OBR#/#####", "2\nLU").reason.english,
            "the sequence goes wrong at tilt 1 (L): blue falls in");
}

TEST(Illustrator, DrawsEachWinningTilt) {
  const auto replays =
      built_in("13460")->illustrator()->replays(input_of("#####/##.##/#OBR#/#####"), "-1");
  ASSERT_EQ(replays.size(), 1U);
  ASSERT_EQ(replays[0].frames.size(), 3U);
  EXPECT_THAT(replays[0].frames[1].rows, testing::ElementsAre("#####", "##B##", "#O.R#", "#####"));
  EXPECT_THAT(replays[0].frames[2].rows, testing::ElementsAre("#####", "##B##", "#O..#", "#####"));
}

TEST(Illustrator, ShowsWhyABoardHasNoWay) {
  const auto problem = built_in("13460");
  EXPECT_THAT(problem->illustrator()->replays(input_of(kNoWay), "1")[0].title.english,
              testing::HasSubstr("blue does too, as on tilt 1 of R"));
  const Replay walled_in =
      problem->illustrator()->replays(input_of("#######/#R.#OB#/#######"), "1")[0];
  EXPECT_EQ(walled_in.frames.back().rows[1], "#rr#O.#");
}

}  // namespace
}  // namespace grader::marble
