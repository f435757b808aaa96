#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "grader/base/text.h"
#include "grader/infer/ladder.h"
#include "grader/input/generate.h"
#include "grader/statement/statement.h"

namespace grader::infer {
namespace {

using Texts = std::vector<std::string>;

Hypothesis read_with(const std::string& text, const Texts& samples,
                     const std::string& limits = "") {
  Evidence evidence{samples};
  if (!text.empty()) evidence.statement = statement::read_statement(text).input;
  if (!limits.empty()) evidence.limits = statement::read_limits(limits);
  return hypotheses_from(evidence).at(0);
}

std::string drawn(const std::string& constraints, const std::string& lines) {
  return "Constraints\n" + constraints + "\n\nInput\n" + lines + "\n\nOutput\nPrint it.\n";
}

struct StatedCase {
  std::string statement;
  // The first is the only sample.
  Texts legal;
  Texts illegal;
};

void expect_exactly(const StatedCase& example) {
  SCOPED_TRACE(example.statement);
  const Hypothesis read = read_with(example.statement, {example.legal[0]});
  SCOPED_TRACE(read.tightest.text);
  EXPECT_THAT(read.unread, testing::IsEmpty());
  EXPECT_TRUE(read.limits_known);
  const input::Description description = Ladder(read).rungs().back().description;
  for (const std::string& input : example.legal)
    EXPECT_TRUE(describes(description, input)) << input;
  for (const std::string& input : example.illegal)
    EXPECT_FALSE(describes(description, input)) << input;
  for (const int64_t size : {0, 5, 500}) EXPECT_NO_THROW(generate_input(description, {size}, 1));
}

TEST(StatedRules, ATemplateAndItsConstraintsGiveExactlyTheLegalInputs) {
  const std::vector<StatedCase> examples = {
      {drawn("1 ≤ K ≤ N ≤ 9\n|A_i| ≤ 10^9", "K N\nA_1 A_2 ... A_N"),
       {"1 2\n3 4\n", "1 1\n-1000000000\n", "3 3\n5 5 5\n"},
       {"2 1\n3\n", "1 1\n1000000001\n"}},
      {drawn("1 ≤ N, Q ≤ 99\n1 ≤ L_i < R_i ≤ N", "N Q\nL_1 R_1\n:\nL_Q R_Q"),
       {"5 2\n1 2\n3 5\n", "2 2\n1 2\n1 2\n"},
       {"5 1\n2 2\n", "5 1\n1 6\n"}},
      {drawn("1 ≤ N ≤ 9\n0 < x_1 < x_2 < ... < x_N < 50\nN is odd.", "N\nx_1 ... x_N"),
       {"3\n1 2 49\n", "1\n7\n"},
       {"2\n1 2\n", "3\n1 1 2\n", "3\n2 1 3\n", "1\n50\n"}},
      {drawn("2 ≤ N ≤ 99\n1 ≤ u_i, v_i ≤ N\n1 ≤ c_i ≤ d_i ≤ 5\nThe given graph is a tree.",
             "N\nu_1 v_1 c_1 d_1\n...\nu_{N-1} v_{N-1} c_{N-1} d_{N-1}"),
       {"3\n1 2 1 1\n2 3 2 5\n", "2\n2 1 5 5\n"},
       {"3\n1 2 1 1\n2 1 1 1\n", "2\n1 2 3 2\n"}},
      {drawn("2 ≤ N ≤ 99\n1 ≤ P_i < i", "N\nP_2 P_3 ... P_N"),
       {"4\n1 1 2\n", "4\n1 2 3\n"},
       {"3\n1 3\n"}},
      {drawn("1 ≤ H, W ≤ 9\nS_i is a string of length W consisting of `.`, `#` and `S`.\n`S` "
             "occurs exactly once.",
             "H W\nS_1\n:\nS_H"),
       {"2 3\n..S\n...\n", "1 2\n#S\n"},
       {"1 2\n##\n", "2 1\nS\nS\n", "1 2\nSx\n"}},
      {drawn("1 ≤ T ≤ 9\n1 ≤ N ≤ 4\n(P_1, ..., P_N) is a permutation of (1, ..., N).\nThe sum of N "
             "over all test cases is at most 5.",
             "T\ncase_1\n:\ncase_T\nEach case is in the following format:\nN\nP_1 ... P_N"),
       {"2\n2\n2 1\n1\n1\n", "1\n4\n4 1 3 2\n"},
       {"1\n2\n1 1\n", "2\n3\n1 2 3\n3\n1 2 3\n"}},
      {drawn("1 ≤ Q ≤ 9\nFor a query of the first kind, 1 ≤ x ≤ 5.\nFor a query of the second "
             "kind, 6 ≤ x ≤ 9.\n"
             "There is at least one query of the second type.",
             "Q\nquery_1\n:\nquery_Q\nEach query is one of these:\n1 x\n2 x"),
       {"1\n2 7\n", "2\n1 5\n2 9\n"},
       {"1\n2 5\n", "2\n1 6\n2 6\n", "1\n1 1\n"}},
      {drawn("1 ≤ N ≤ 9\n1 ≤ S ≤ 20\n0 ≤ A_i, B_i ≤ S\nA_i + B_i = S", "N S\nA_1 B_1\n:\nA_N B_N"),
       {"1 9\n2 7\n", "1 20\n0 20\n"},
       {"1 9\n2 6\n"}},
      {drawn("0 ≤ N < 10^{100}", "N"),
       {"12\n", std::string(100, '9') + "\n"},
       {"1" + std::string(100, '0') + "\n"}},
      {drawn("1 ≤ N ≤ 9\n|S| = N\nS_i is `0` or `1`.", "S"),
       {"101\n", "000\n"},
       {"102\n", "1111111111\n"}},
      {drawn("N は 1 以上 9 以下の整数\nS は英小文字からなる長さ N の文字列", "N\nS"),
       {"2\nab\n", "3\nzzz\n"},
       {"2\nabc\n", "1\nA\n"}}};
  for (const StatedCase& example : examples) {
    expect_exactly(example);
    EXPECT_TRUE(read_with(example.statement, {example.legal[0]}).is_stated) << example.statement;
  }
}

TEST(StatedRules, AnAllowanceHidesNoRuleBesideIt) {
  expect_exactly({drawn("1 ≤ N ≤ 9\n1 ≤ A_i ≤ 9\nAll A_i are distinct but not necessarily sorted.",
                        "N\nA_1 ... A_N"),
                  {"2\n1 2\n", "2\n2 1\n"},
                  {"2\n1 1\n"}});
  expect_exactly({drawn("2 ≤ N ≤ 9\n1 ≤ M ≤ 20\n1 ≤ u_i, v_i ≤ N\nThe graph is connected and may "
                        "contain self-loops.",
                        "N M\nu_1 v_1\n:\nu_M v_M"),
                  {"3 2\n1 2\n2 3\n", "2 2\n1 2\n2 2\n"},
                  {"3 2\n1 2\n2 2\n"}});
}

TEST(StatedRules, ARuleCountsWhereverItStands) {
  const std::string rules = drawn("1 ≤ N ≤ 9\n1 ≤ A_i ≤ 9", "N\nA_1 ... A_N");
  expect_exactly(
      {"It is guaranteed that all A_i are distinct.\n" + rules, {"2\n1 2\n"}, {"2\n1 1\n"}});
  EXPECT_FALSE(read_with("It is guaranteed that Bo can win.\n" + rules, {"1\n1\n"}).is_stated);
  expect_exactly({"## Constraints\n- 1 ≤ N ≤ 9\n\n### More\n- N is odd.\n\n## Input\n```\nN\n```\n",
                  {"3\n"},
                  {"2\n"}});
}

TEST(StatedRules, AWordingKeepsItsOwnConstant) {
  expect_exactly({drawn("0 ≤ A, B ≤ 9\nAt least one of A and B is not 1.", "A B"),
                  {"1 2\n", "0 0\n"},
                  {"1 1\n"}});
  expect_exactly({drawn("1 ≤ N ≤ 99\nN is a power of 2.", "N"), {"8\n", "64\n"}, {"6\n"}});
  EXPECT_THAT(read_with(drawn("1 ≤ N ≤ 999\nN is a power of 10.", "N"), {"1\n"}).unread,
              testing::SizeIs(1));
}

TEST(StatedRules, ARuleMayBeAboutSeveralValues) {
  expect_exactly({drawn("1 ≤ |S|, |T| ≤ 9\nS and T consist of lowercase letters.\nThe lengths of S "
                        "and T are equal.",
                        "S\nT"),
                  {"ab\ncd\n", "a\na\n"},
                  {"ab\nc\n"}});
  expect_exactly(
      {drawn("1 ≤ N ≤ 9\n2 ≤ |S| ≤ 18\n|S| = 2N\nS consists of lowercase letters.", "N\nS"),
       {"2\nabcd\n", "1\naa\n"},
       {"2\nabc\n"}});
  expect_exactly({drawn("-9 ≤ X, Y ≤ 9\nX and Y are distinct, and none of them is 0.", "X Y"),
                  {"1 2\n", "-1 1\n"},
                  {"1 1\n", "1 0\n", "0 1\n"}});
  expect_exactly({drawn("A, B, C are a permutation of `R`, `G`, `B`.", "A B C"),
                  {"R G B\n", "B R G\n"},
                  {"R R B\n", "R G X\n"}});
}

TEST(StatedRules, ARuleAboutSeveralListsIsNotTakenForOneAboutEach) {
  expect_exactly({drawn("1 ≤ N ≤ 9\n1 ≤ |S_i| ≤ 3\nS_i consists of lowercase letters.\nThe total "
                        "length of S_1, ..., S_N is at most 4.",
                        "N\nS_1\n:\nS_N"),
                  {"2\nab\nc\n", "2\nabc\nd\n"},
                  {"2\nabc\nde\n"}});
  EXPECT_FALSE(
      read_with(drawn("1 ≤ N ≤ 9\n1 ≤ A_i, B_i ≤ 99\nA_1, ..., A_N, B_1, ..., B_N are distinct.",
                      "N\nA_1 B_1\n:\nA_N B_N"),
                {"2\n1 2\n3 4\n"})
          .is_stated);
}

TEST(StatedRules, ALengthThatTwoValuesCouldGiveIsAGuess) {
  const std::string text = drawn("1 ≤ N, K ≤ 9\nS consists of lowercase letters.", "N K\nS");
  EXPECT_FALSE(read_with(text, {"3 3\nabc\n"}).is_stated);
  EXPECT_TRUE(read_with(text, {"3 2\nabc\n"}).is_stated);
}

TEST(StatedRules, ProseIsBoundByNameAndByPosition) {
  expect_exactly(
      {"Input\nThe first line contains two integers n and k (1 ≤ k ≤ n ≤ 50). The second line "
       "contains n "
       "integers a_1, ..., a_n (0 ≤ a_i ≤ 1000).\n",
       {"3 2\n7 1 7\n", "1 1\n1000\n"},
       {"1 2\n5\n", "1 1\n1001\n"}});
  expect_exactly(
      {"입력\n첫째 줄에 상자의 수 N이 주어진다. N은 50보다 작거나 같은 자연수이다. 둘째 줄에 "
       "상자의 무게가 주어진다. "
       "무게는 0 이상 1,000 이하의 정수이다.\n",
       {"3\n7 1 7\n", "1\n1000\n", "1\n0\n"},
       {"1\n1001\n", "0\n"}});
}

TEST(StatedRules, ProseThatNamesEveryValueNeedsNoSample) {
  const Hypothesis read = read_with(
      "입력\n첫째 줄에 N(1 ≤ N ≤ 5)이 주어진다. 다음 N개의 줄에 두 정수 a, b가 주어진다. (1 ≤ a < "
      "b ≤ 9)\n",
      {});
  EXPECT_TRUE(describes(read.tightest.description, "2\n1 9\n3 4\n"));
  EXPECT_FALSE(describes(read.tightest.description, "1\n4 3\n"));
}

TEST(StatedRules, AnUnreadSentenceLeavesAGuess) {
  const Hypothesis read = read_with(drawn("1 ≤ N ≤ 99\nA tour always exists.", "N"), {"4\n"});
  EXPECT_THAT(read.unread, testing::ElementsAre("A tour always exists."));
  EXPECT_TRUE(read.limits_known);
  EXPECT_FALSE(read.is_stated);
  EXPECT_TRUE(read.tightest.description.guessed);
}

TEST(StatedRules, ARuleAboutAnyTwoRowsIsNotTakenForOneAboutEach) {
  const Hypothesis read = read_with(
      drawn("1 ≤ N, L_i, R_i ≤ 9\nL_i < R_j", "N\nL_1 R_1\n:\nL_N R_N"), {"2\n1 5\n2 6\n"});
  EXPECT_THAT(read.unread, testing::ElementsAre("L_i < R_j"));
}

TEST(StatedRules, AConditionLoopsOnlyWhereItMust) {
  const std::string text =
      drawn("1 ≤ N ≤ 9\n0 ≤ A_i ≤ 9\nA_i ≠ i\nThere is an i such that A_i = 0.", "N\nA_1 ... A_N");
  EXPECT_THAT(read_with(text, {"2\n0 1\n"}).tightest.text,
              testing::EndsWith("  - require: 'all(A[i] != i for i in 1..len(A))'\n  - require: "
                                "'any(A[i] == 0 for i in 1..len(A))'\n"));
}

TEST(StatedRules, NoGuessKeepsAStatedLimitOutOfReach) {
  const Hypothesis read = read_with(
      "Input\nThe first line has N and K (1 ≤ N ≤ 9, 1 ≤ K ≤ 500). It is guaranteed to be fine.\n",
      {"8 3\n", "5 1\n", "9 9\n", "4 2\n"});
  EXPECT_TRUE(describes(read.tightest.description, "2 500\n")) << read.tightest.text;
}

TEST(StatedRules, OnlyTheRuleThatASampleBreaksIsDropped) {
  const Hypothesis read = read_with(drawn("1 ≤ A ≤ 5\n1 ≤ B ≤ 99", "A B"), {"7 3\n"});
  EXPECT_THAT(read.unread, testing::ElementsAre("1 ≤ A ≤ 5"));
  EXPECT_FALSE(read.limits_known);
  EXPECT_TRUE(describes(read.tightest.description, "1 99\n"));
  EXPECT_FALSE(describes(read.tightest.description, "8 3\n"));
}

TEST(TypedLimits, ReplaceTheStatementsAndNeedNone) {
  const Hypothesis corrected = read_with(drawn("1 ≤ N ≤ 99", "N"), {"4\n"}, "n <= 500");
  EXPECT_TRUE(describes(corrected.tightest.description, "500\n"));
  EXPECT_FALSE(describes(corrected.tightest.description, "0\n"));
  const Hypothesis alone = read_with("", {"3\n5 1 5\n", "2\n8 2\n"}, "n <= 2e5, 1 <= a <= 1e9");
  EXPECT_TRUE(alone.limits_known);
  EXPECT_TRUE(describes(Ladder(alone).rungs().back().description, "1\n1000000000\n"));
}

TEST(TypedLimits, AreNeverIgnored) {
  const auto refusal = [](const std::string& limits) -> std::string {
    try {
      return read_with("", {"3\n5 1 5\n", "2\n8 2\n"}, limits).tightest.text;
    } catch (const UsageError& error) {
      return error.what();
    }
  };
  EXPECT_EQ(refusal("m <= 5"), "--limits: 'm <= 5' has the unknown name m; the names are n, a");
  EXPECT_THAT(refusal("n <= 2"), testing::HasSubstr("rules out a sample"));
  EXPECT_THAT(refusal("n is smallish"), testing::HasSubstr("is not understood"));
}

TEST(StatedRules, ASizeThatOnlyTheSampleShowsKeepsTheDescriptionAGuess) {
  const auto with = [](const std::string& count) {
    return read_with("Input\nThe first line contains N (1 ≤ N ≤ 9). The second line contains " +
                         count + " integers A_i (0 ≤ A_i ≤ 9).\n\nOutput\nPrint it.\n",
                     {"1\n4 4 0 7 2 9 1\n", "3\n8 0 0 5 1 3 6\n"});
  };
  EXPECT_TRUE(with("7").is_stated);
  EXPECT_FALSE(with("7N").is_stated);
}

TEST(StatedRules, SeveralTotalsMayShareASentence) {
  expect_exactly(
      {"입력\n첫째 줄에 테스트 케이스의 개수 T가 주어진다. (1 ≤ T ≤ 9)\n각 테스트 "
       "케이스의 첫째 줄에 p, q가 주어진다. (1 ≤ p, q ≤ 50)\n모든 테스트 케이스에서 "
       "p의 합, q의 합은 각각 50을 넘지 않는다.\n\n출력\n답을 출력한다.\n",
       {"3\n1 2\n4 3\n5 5\n", "1\n50 50\n"},
       {"2\n30 1\n30 1\n", "2\n1 30\n1 30\n"}});
}

}  // namespace
}  // namespace grader::infer
