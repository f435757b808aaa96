#include "grader/oracle/token_checker.h"

#include <gmock/gmock.h>

#include "grader/base/error.h"

namespace grader::oracle {
namespace {

using packages::Comparison;
using packages::TokenRules;

std::string kind(const std::vector<std::string>& flags, const char* answer, const char* output) {
  const Ruling ruling = compare_tokens(TokenRules::from_flags(flags), answer, output);
  return ruling.accepted ? "accepted" : ruling.kind;
}

TEST(TokenChecker, IgnoresCaseAndSpaceUnlessAsked) {
  EXPECT_EQ(kind({}, "Yes 1\n", " yes\r\n\v1"), "accepted");
  EXPECT_EQ(kind({"case_sensitive"}, "Yes", "yes"), "wrong-value");
  EXPECT_EQ(kind({"space_change_sensitive"}, "a b\n", "A B\n"), "accepted");
  EXPECT_EQ(kind({"space_change_sensitive"}, "a b\n", "a b"), "spacing");
  EXPECT_EQ(kind({}, "1 2", "1"), "too-short");
  EXPECT_EQ(kind({}, "1", "1 2"), "too-long");
}

TEST(TokenChecker, RoundingNeverFailsANumberWithinTheTolerance) {
  for (int thousandths = 1000; thousandths < 9000; thousandths += 7) {
    const auto text = [](int count) { return fmt::format("{}.{:03}", count / 1000, count % 1000); };
    EXPECT_EQ(kind({"float_absolute_tolerance", "1e-3"}, text(thousandths).c_str(),
                   text(thousandths + 1).c_str()),
              "accepted");
  }
  EXPECT_EQ(kind({"float_tolerance", "1e-3"}, "0.5", "0.5010000001"), "wrong-value");
  EXPECT_EQ(kind({"float_tolerance", "0"}, "1", "1.0000000000000002"), "wrong-value");
  EXPECT_EQ(kind({"float_tolerance", "1e-6"}, "0", "1e-400"), "accepted");
  EXPECT_EQ(kind({"float_tolerance", "1e-6"}, "0", "1e400"), "wrong-value");
}

TEST(TokenChecker, ComparesNumbersOnlyWithATolerance) {
  EXPECT_EQ(kind({}, "1", "1.0"), "wrong-value");
  EXPECT_EQ(kind({"float_tolerance", "0"}, "200", "+2.0e2"), "accepted");
  EXPECT_EQ(kind({"float_absolute_tolerance", "0.1"}, "100", "101"), "wrong-value");
  EXPECT_EQ(kind({"float_relative_tolerance", "0.1"}, "100", "101"), "accepted");
  EXPECT_EQ(kind({"float_relative_tolerance", "0.1"}, "0", "0.01"), "wrong-value");
  EXPECT_EQ(kind({"float_tolerance", "0.1"}, "0 100", ".01 101"), "accepted");
  EXPECT_EQ(kind({"float_tolerance", "0.1"}, "1", "nan"), "wrong-value");
}

Ruling compared(const char* how, std::string_view answer, std::string_view output) {
  const Comparison comparison = Comparison::parse(how);
  return compare_tokens({.case_sensitive = !comparison.ignores_case, .comparison = comparison},
                        answer, output);
}

// "accepted" or the kind, and then the ids of the notes.
std::string outcome(const char* how, std::string_view answer, std::string_view output) {
  const Ruling ruling = compared(how, answer, output);
  std::string text = ruling.accepted ? "accepted" : ruling.kind;
  for (const Note& note : ruling.notes) text += " " + note.id;
  return text;
}

TEST(Comparison, IsReadFromWords) {
  EXPECT_EQ(Comparison::parse("ignore-prompts, lines ignore-case").text(),
            "lines,ignore-case,ignore-prompts");
  EXPECT_EQ(Comparison::parse("tokens"), Comparison());
  for (const char* bad : {"", ",", "line", "lines,exact"})
    EXPECT_THROW(Comparison::parse(bad), UsageError) << bad;
}

TEST(Comparison, LinesCountLayoutButNotTrailingSpace) {
  EXPECT_EQ(outcome("lines", " *\n* *\n", " *  \r\n* *\t\n\n"), "accepted");
  EXPECT_EQ(outcome("lines", " *\n* *\n", " *\n* *"), "accepted");
  for (const char* wrong : {"*\n* *\n", " * * *\n", " *\n\n* *\n", "\n *\n* *\n", " *\n*\t*\n"})
    EXPECT_EQ(outcome("lines", " *\n* *\n", wrong), "spacing layout") << wrong;
  EXPECT_EQ(outcome("lines", "1 2\n", "12\n"), "wrong-value");
  EXPECT_EQ(outcome("lines", "Yes\n", "YES\n"), "wrong-value");
  EXPECT_EQ(outcome("lines,ignore-case", "Yes\n", "YES\n"), "accepted");
}

TEST(Comparison, ExactCountsEveryByte) {
  for (const char* wrong : {"5", "5 \n", "5\r\n", "5\n\n", " 5\n"})
    EXPECT_EQ(outcome("exact", "5\n", wrong), "spacing layout") << wrong;
  EXPECT_EQ(outcome("exact", "", "\n"), "spacing layout");
  EXPECT_EQ(outcome("exact,ignore-case", "a\n", "A\n"), "accepted");
}

TEST(Comparison, ADifferenceOfWhiteSpaceIsVisible) {
  using testing::HasSubstr;
  EXPECT_THAT(compared("lines", "a\n  b\n", "a \n\tb\n").reason.english,
              HasSubstr("Line 2 of your output is '→b↵' where the answer has '··b↵'"));
  EXPECT_THAT(compared("exact", "5\n", "5").reason.english,
              HasSubstr("Line 1 of your output is '5' where the answer has '5↵'"));
  const std::string lead(500, 'x');
  EXPECT_THAT(compared("lines", lead + " y", lead + "  y").reason.english,
              testing::ContainsRegex("is '…x+··y↵' where the answer has '…x+·y↵'"));
}

TEST(Comparison, TokensNoteAnotherLayoutWithoutItsValues) {
  EXPECT_EQ(outcome("tokens", "7 8\n", "7 8 \n\n"), "accepted");
  EXPECT_EQ(outcome("tokens", "7 8\n", "7\n8\n"), "accepted layout-differs");
  EXPECT_THAT(compared("tokens", "7 8\n", "7\n8\n").notes.at(0).text.english,
              testing::HasSubstr("is '_↵' where the answer has '_·_↵'"));
}

TEST(Comparison, NumbersGoByValueWhateverTouchesThem) {
  EXPECT_EQ(outcome("numbers", "-6, 2.50", "-06 ,25e-1"), "accepted");
  EXPECT_EQ(outcome("numbers", "0.5 0 1234567", ".5\n-0.0 1,234,567"), "accepted");
  EXPECT_EQ(outcome("numbers", "100,200", "100,200"), "accepted");
  for (const auto& [answer, output] : {std::pair{"100", "1"},
                                       {"12345678901234567890", "12345678901234567891"},
                                       {"3-4i", "3+4i"},
                                       {"* - *", "*-*"},
                                       {"1 234", "1,234"}})
    EXPECT_FALSE(compared("numbers", answer, output).accepted) << answer;
}

TEST(Comparison, LeadingZerosCountWhereTheInputHasThem) {
  const TokenRules numbers{.comparison = Comparison::parse("numbers")};
  EXPECT_FALSE(compare_tokens(numbers, "7", "07", "007").accepted);
  EXPECT_TRUE(compare_tokens(numbers, "7", "07", "0 0.5").accepted);
  EXPECT_TRUE(compare_tokens(numbers, "09:05", "9:5", "09 05").accepted);
}

TEST(TokenChecker, RefusesBadFlags) {
  EXPECT_THROW(TokenRules::from_flags({"float_tolerance"}), UsageError);
  EXPECT_THROW(TokenRules::from_flags({"casesensitive"}), UsageError);
}

}  // namespace
}  // namespace grader::oracle
