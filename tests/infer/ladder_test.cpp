#include "grader/infer/ladder.h"

#include <gmock/gmock.h>

#include "grader/base/text.h"
#include "grader/infer/chance.h"
#include "grader/infer/odd_sample.h"
#include "grader/infer/wording.h"

namespace grader::infer {
namespace {

using testing::ElementsAre;

// In these texts a bar ends a line.
std::string with_lines(const std::string& text) { return with_replaced(text, "|", "\n") + "\n"; }

std::vector<std::string> all_with_lines(std::vector<std::string> texts) {
  std::ranges::transform(texts, texts.begin(), with_lines);
  return texts;
}

Ladder ladder_for(const std::vector<std::string>& samples) {
  return Ladder(hypotheses_from({all_with_lines(samples)}).at(0));
}

// -1 if no rung allows it.
int first_rung_of(const Ladder& ladder, const std::string& input) {
  for (int rung = 0; rung < std::ssize(ladder.rungs()); ++rung) {
    if (describes(ladder.rungs()[rung].description, with_lines(input))) return rung;
  }
  return -1;
}

std::vector<std::string> in_english(const std::vector<Rule>& rules) {
  std::vector<std::string> texts;
  for (const Wording& wording : wordings_of(rules)) texts.push_back(wording.text.english);
  return texts;
}

TEST(Ladder, DropsCoincidencesAndThenWidens) {
  const Ladder ladder = ladder_for({"5 3", "7 2"});
  EXPECT_EQ(first_rung_of(ladder, "7 3"), 0);
  EXPECT_EQ(first_rung_of(ladder, "6 3"), 1);
  EXPECT_EQ(first_rung_of(ladder, "1 2"), 2);
  EXPECT_EQ(ladder.rungs().size(), 3);
  EXPECT_EQ(&ladder.likeliest(), &ladder.rungs()[1]);
}

TEST(Ladder, NeverDropsAStrongRule) {
  EXPECT_EQ(first_rung_of(ladder_for({"4|4 1 1 2", "7|7 6 1 3 2 3 3"}), "2|3 1"), -1);
  EXPECT_EQ(first_rung_of(ladder_for({"4|2 4 1 3"}), "2|1 1"), -1);
  EXPECT_EQ(first_rung_of(ladder_for({"5|1 2|3 1|3 4|5 3"}), "3|1 2|2 1"), -1);
  EXPECT_EQ(first_rung_of(ladder_for({"5|2 9 9 14 31", "6|3 8 20 21 21 40"}), "2|9 3"), -1);
  EXPECT_GT(first_rung_of(ladder_for({"3|2 9 14"}), "2|9 3"), 0);
}

TEST(Ladder, AStrictBoundGivesWayToThePlainOne) {
  const Ladder ladder = ladder_for({"5 2|9 30 9 7 8", "4 3|8 70 8 9", "6 2|7 9 9 50 8 8"});
  EXPECT_GT(first_rung_of(ladder, "4 4|8 9 8 9"), 0);
  EXPECT_EQ(first_rung_of(ladder, "4 5|8 9 8 9"), -1);
}

TEST(Ladder, KeepsBracketsSumsBitsAndNoZero) {
  const auto expect = [](const std::vector<std::string>& samples, const char* in, const char* out) {
    const Ladder ladder = ladder_for(samples);
    EXPECT_GE(first_rung_of(ladder, in), 0) << in;
    EXPECT_EQ(first_rung_of(ladder, out), -1) << out;
  };
  expect({"(()())()", "((()))"}, "()", ")(");
  expect({"3 8|2 6|8 0|5 3", "2 11|6 5|0 11"}, "1 4|1 3", "1 4|1 2");
  expect({"10110", "1101001"}, "01", "12345");
  expect({"6|-2 1 9 -1 2 2"}, "1|-7", "1|0");
}

TEST(Ladder, NamesTheRulesThatAnInputBreaks) {
  const Ladder ladder = ladder_for({"5 3", "7 2"});
  EXPECT_THAT(in_english(ladder.broken_by("6 3\n", 1)), ElementsAre("x is odd"));
  EXPECT_THAT(in_english(ladder.broken_by("1 2\n", 2)), ElementsAre("5 ≤ x ≤ 7", "y < x"));
  EXPECT_TRUE(ladder.broken_by("7 3\n", 0).empty());
}

TEST(Ladder, StretchesToAReach) {
  const auto far = ladder_for({"3|8 15 8"}).stretched({200'000, 1'000'000'000});
  EXPECT_THAT(in_english(far.value().rules), ElementsAre("1 ≤ n ≤ 200,000", "1 ≤ a ≤ 10^9"));
}

TEST(Chance, OnlyARuleFromSamplesIsACoincidence) {
  EXPECT_TRUE(is_coincidence({Rule::kOdd, {"2"}, 2}));
  EXPECT_FALSE(is_coincidence({Rule::kOdd, {"2"}, 9}));
  EXPECT_FALSE(is_coincidence({Rule::kOdd, {"2"}, 0, "x", Source::kStatement}));
  EXPECT_FALSE(is_coincidence({Rule::kRange, {"1", "2"}, 1}));
}

TEST(Wordings, ChainARangeWithItsBounds) {
  EXPECT_THAT(in_english({{Rule::kAtMost, {"N"}, 0, "K", Source::kStatement},
                          {Rule::kRange, {"-2*10^3", ""}, 0, "K", Source::kStatement},
                          {Rule::kLength, {"4", "4"}, 0, "S", Source::kStatement},
                          {Rule::kSorted, {}, 0, "A", Source::kUser}}),
              ElementsAre("-2,000 ≤ K ≤ N", "|S| = 4", "A is sorted"));
}

TEST(OddSample, IsOneAmongFiveOrMore) {
  std::vector<std::string> texts = all_with_lines({"3|cat", "ox", "5|horse", "4|goat"});
  EXPECT_EQ(odd_sample(texts), std::nullopt);
  texts.push_back("6\ndonkey\n");
  EXPECT_EQ(odd_sample(texts), 1);
  texts.push_back("yak\n");
  EXPECT_EQ(odd_sample(texts), std::nullopt);
  EXPECT_EQ(odd_sample(all_with_lines({"7 8", "9 4", "5 5", "6 9", "8 9 7"})), std::nullopt);
}

}  // namespace
}  // namespace grader::infer
