#include "grader/base/text.h"

#include <gmock/gmock.h>

#include "grader/base/hash.h"
#include "grader/base/random.h"

namespace grader::inline base {
namespace {

using testing::ElementsAre;

TEST(Text, TokensIgnoreEveryKindOfWhiteSpace) {
  EXPECT_THAT(split_tokens(" 3\r\n\tLRU \f"), ElementsAre("3", "LRU"));
  EXPECT_THAT(split_tokens(" \n"), ElementsAre());
}

TEST(Text, AFinalNewlineStartsNoLine) {
  EXPECT_THAT(split_lines("a\n\nb\n"), ElementsAre("a", "", "b"));
  EXPECT_THAT(split_lines("a"), ElementsAre("a"));
}

TEST(Text, NumbersMustBeWhole) {
  EXPECT_EQ(parse_integer("-12"), -12);
  for (const char* text : {"", "1x", " 1", "1.0", "99999999999999999999"})
    EXPECT_FALSE(parse_integer(text)) << text;
  EXPECT_EQ(parse_number("0.5"), 0.5);
  for (const char* text : {"nan", "inf", "1,5"}) EXPECT_FALSE(parse_number(text)) << text;
}

TEST(Text, Commas) {
  EXPECT_EQ(with_commas(999), "999");
  EXPECT_EQ(with_commas(11'002'080), "11,002,080");
}

TEST(Text, ClippingSplitsNoCharacter) {
  EXPECT_EQ(clip("구슬", 4), "구…");
  EXPECT_EQ(clip("구슬", 6), "구슬");
}

TEST(Text, ShellQuoting) {
  EXPECT_EQ(shell_quote("a/b.py"), "a/b.py");
  EXPECT_EQ(shell_quote("it's $(x)"), R"('it'\''s $(x)')");
  EXPECT_EQ(shell_quote(""), "''");
}

TEST(Text, SuggestsOnlyNearWords) {
  EXPECT_EQ(suggestion("bugdet", {"seed", "budget"}), "; did you mean 'budget'?");
  EXPECT_EQ(suggestion("colour", {"seed", "budget"}), "");
}

TEST(Hash, MatchesThePublishedVector) {
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(Random, StaysInRangeAndReachesBothEnds) {
  Random random(1);
  std::vector<int> counts(5);
  for (int i = 0; i < 1000; ++i) ++counts.at(random.between(-2, 2) + 2);
  EXPECT_THAT(counts, testing::Each(testing::Gt(150)));
}

TEST(Random, SeedsAndStreamsDiffer) {
  EXPECT_EQ(Random(5, 1).next(), Random(5, 1).next());
  EXPECT_NE(Random(5, 1).next(), Random(5, 2).next());
  EXPECT_NE(Random(5, 1).next(), Random(6, 1).next());
}

}  // namespace
}  // namespace grader::inline base
