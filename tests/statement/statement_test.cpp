#include "grader/statement/statement.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::statement {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string text_of(const Formula& formula) {
  if (const auto constant = constant_of(formula)) return std::to_string(std::llround(*constant));
  if (formula.kind == Formula::kText) return "'" + formula.text + "'";
  std::vector<std::string> operands;
  operands.reserve(formula.operands.size());
  for (const Formula& operand : formula.operands) operands.push_back(text_of(operand));
  if (formula.is_comparison()) return join(operands, formula.text);
  if (formula.kind == Formula::kCall) return formula.text + "(" + join(operands, ",") + ")";
  return operands.empty() ? formula.text : formula.text + "[" + join(operands, ",") + "]";
}

// The claims, with "?" after those of a sentence that was not understood.
std::string claims_in(const Specification& input) {
  std::vector<std::string> claims;
  for (const Claim& claim : input.claims) {
    if (claim.sentence) claims.push_back(text_of(claim.rule));
  }
  for (const Sentence& sentence : input.sentences) {
    if (!sentence.understood) claims.emplace_back("?");
  }
  return join(claims, " ");
}

TEST(Notation, EverySpellingOfARangeMeansTheSame) {
  for (const char* text :
       {"1 <= N <= 200000", "1 ≤ N ≤ 200,000", "$1 \\le N \\le 2 \\times 10^5$", "1≦N≦2·10⁵",
        "\\(1 \\leq N \\leq 200\\,000\\)", "1 &lt;= N &lt;= 2e5", "1 ≤ N ≤ 200 000",
        "2*10^{5} >= N >= 1", "N is an integer between 1 and 200000 (inclusive).",
        "N is in the range 1...200000.", "N (1 \\ldots 200,000)",
        "N은 1 이상 20만 이하의 정수이다.", "N은 1보다 크거나 같고, 200,000보다 작거나 같다.",
        "N は 1 以上 2×10^5 以下の整数"}) {
    const std::string claims = claims_in(read_limits(with_replaced(text, "&lt;", "<")));
    EXPECT_THAT(split_tokens(claims), testing::UnorderedElementsAre("1<=N", "N<=200000")) << text;
  }
}

TEST(Notation, ACommaSharesARangeOrStartsAnother) {
  EXPECT_EQ(claims_in(read_limits("2 ≤ H, W ≤ 40")), "2<=H 2<=W H<=40 W<=40");
  EXPECT_EQ(claims_in(read_limits("1 ≤ n ≤ 50, 0 ≤ k ≤ 9")), "1<=n n<=50 0<=k k<=9");
  EXPECT_EQ(claims_in(read_limits("n <= 2e5, 1 <= a <= 1e9")), "n<=200000 1<=a a<=1000000000");
  EXPECT_EQ(claims_in(read_limits("1 ≤ u, v ≤ n, u ≠ v")), "1<=u 1<=v u<=n v<=n u!=v");
  EXPECT_EQ(claims_in(read_limits("x1 ≤ x2, y1 ≤ y2")), "x1<=x2 y1<=y2");
}

TEST(Notation, AnIndexIsNoValue) {
  EXPECT_EQ(claims_in(read_limits("0 ≤ A_i ≤ 99 (1 ≤ i ≤ N)")), "0<=A[i] A[i]<=99");
  EXPECT_EQ(claims_in(read_limits("A_i ≠ A_j if i ≠ j")), "A[i]!=A[j]");
  EXPECT_EQ(claims_in(read_limits("1 ≤ x_1 < x_2 < \\dots < x_N ≤ L")),
            "increasing(x[i]) 1<=x[i] x[i]<=L");
}

TEST(Sentences, OneWordLeftOverMeansThatItIsNotUnderstood) {
  EXPECT_EQ(claims_in(read_limits("N is even.")), "%(N,2)=0");
  EXPECT_EQ(claims_in(read_limits("N < 9. All values in the input except for S are integers.")),
            "N<9");
  EXPECT_EQ(claims_in(read_limits("N is even lovelier.")), "%(N,2)=0 ?");
  EXPECT_EQ(claims_in(read_limits("An answer always exists.")), "?");
}

TEST(Sentences, AClaimThatHoldsOnlySometimesIsNotMade) {
  EXPECT_EQ(claims_in(read_limits("If the lamp is lit, x is at most 5.")), "?");
  EXPECT_EQ(claims_in(read_limits("The A_i are not necessarily distinct.")), "");
}

TEST(Markup, AllKindsGiveTheSameStatement) {
  const std::vector<std::string> texts = {
      ("<p>Time Limit: 3 sec / Memory Limit: 1 GiB</p><h3>Constraints</h3><ul><li>1 &le; N &le; "
       "10<sup>5</sup>"
       "</li></ul><h3>Sample Input 1</h3><pre>4\n</pre><h3>Sample Output "
       "1</h3><pre>a&lt;b\n</pre><p>So it is.</p>"),
      ("Time limit: 3 seconds, memory limit: 1024 MB\n\n## Constraints\n\n- $1 \\le N \\le "
       "10^5$\n\n"
       "```input1\n4\n```\n\n```output1\na<b\n```\n"),
      ("\\begin{problem}{T}{in}{out}{3 seconds}{1024 megabytes}\n\\section*{Constraints}\n% 1 < N\n"
       "\\begin{itemize}\\item $1 \\le N \\le "
       "100\\,000$\\end{itemize}\n\\Examples\\exmp{4\n}{a<b\n}"),
      ("time limit per test 3000 ms\nmemory limit per test 1024 megabytes\nConstraints\n1≤N≤10 "
       "\n5\n \n"
       "Example\nInputCopy\n4\nOutputCopy\na<b\nThe answer is plain to see here.\n"),
      ("시간 제한\t메모리 제한\n3 초\t1024 MB\n제한\n1 ≤ N ≤ 105\n예제 입력 1 복사\n4\n예제 출력 1 "
       "복사\na<b\n")};
  for (const std::string& text : texts) {
    const Statement read = read_statement(text);
    EXPECT_EQ(claims_in(read.input), "1<=N N<=100000") << text;
    EXPECT_EQ(read.time_limit, 3) << text;
    EXPECT_EQ(read.memory_limit_mb, 1024) << text;
    ASSERT_EQ(read.examples.size(), 1) << text;
    EXPECT_EQ(read.examples[0].input + read.examples[0].answer, "4\na<b\n") << text;
  }
}

TEST(Markup, ATypesetFormulaIsReadOnce) {
  const Statement read = read_statement(
      "<h3>Constraints</h3><p><span class=katex><span "
      "class=katex-mathml><math><semantics><mi>N</mi>"
      "<annotation>N \\le 9</annotation></semantics></math></span><span "
      "class=katex-html>N≤9</span></span></p>");
  EXPECT_EQ(claims_in(read.input), "N<=9");
}

TEST(Markup, APowerIsRestoredOnlyWhereNoneSurvives) {
  const Statement flat = read_statement("Constraints\n1 ≤ N ≤ 2×105\nK ≤ 109\n");
  EXPECT_EQ(claims_in(flat.input), "1<=N N<=200000 K<=1000000000");
  EXPECT_THAT(flat.restored_powers, ElementsAre("105 → 10^5", "109 → 10^9"));
  const Statement whole = read_statement("Constraints\nN ≤ 105\nK ≤ 10^9\n");
  EXPECT_EQ(claims_in(whole.input), "N<=105 K<=1000000000");
  EXPECT_THAT(whole.restored_powers, IsEmpty());
}

TEST(Output, GivesTheToleranceAndAllowsSeveralAnswers) {
  const auto output = [](const std::string& text) {
    return read_statement("Input\nN\nOutput\n" + text);
  };
  EXPECT_EQ(output("An absolute error of $10^{-6}$ is accepted.").tolerance, 1e-6);
  EXPECT_EQ(output("절대 오차는 0.001까지 허용한다.").tolerance, 1e-3);
  EXPECT_EQ(output("Print 0.001 times the sum.").tolerance, std::nullopt);
  EXPECT_THAT(output("If there are several, print any of them.").allows_several,
              HasSubstr("print any"));
  EXPECT_NE(output("If it is possible, print one such way.").allows_several, "");
  EXPECT_NE(output("Print them in any order.").allows_several, "");
  EXPECT_EQ(output("You may do the operations in any order.").allows_several, "");
  EXPECT_EQ(output("Print one line.").allows_several, "");
  EXPECT_EQ(output("If there are several, print the least.").allows_several, "");
}

TEST(Output, AStorysOwnNumbersAndBansAreNoLeniency) {
  const auto told = [](const std::string& story) {
    return read_statement(story + "\nInput\nN\nOutput\nDo not print any leading zeros.");
  };
  EXPECT_EQ(told("There are different coins, worth 0.01 dollars.").tolerance, std::nullopt);
  EXPECT_EQ(told("Each error costs 0.1 points.").tolerance, std::nullopt);
  EXPECT_EQ(told("The absolute difference from 2010-01-05.").tolerance, std::nullopt);
  EXPECT_EQ(told("A relative error of 0.001 is allowed.").tolerance, 1e-3);
  EXPECT_EQ(told("Count them.").allows_several, "");
}

TEST(Limits, OfARunMayHaveCommasAndFractions) {
  const Statement read = read_statement("Time limit: 2,500 ms\nMemory limit: 1,024 MB\nInput\nN");
  EXPECT_EQ(read.time_limit, 2.5);
  EXPECT_EQ(read.memory_limit_mb, 1024);
  EXPECT_EQ(read_statement("Memory limit: 1.5 GB\nInput\nN").memory_limit_mb, 1536);
}

TEST(Markup, AByteIsNoLostPower) {
  EXPECT_THAT(read_statement("Constraints\n0 ≤ x < 256").restored_powers, testing::IsEmpty());
}

TEST(Samples, AnEmptyAnswerIsNotItsExplanation) {
  for (const char* text :
       {"<html><h3>Sample Input 1</h3><pre>AB</pre><h3>Sample Output 1</h3><pre></pre><p>None.</p>",
        "## Sample Input 1\n```\nAB\n```\n## Sample Output 1\n```\n```\nNone.\n"}) {
    const Statement read = read_statement(text);
    ASSERT_EQ(read.examples.size(), 1U) << text;
    EXPECT_EQ(read.examples[0].answer, "\n") << text;
  }
}

TEST(Samples, AreWholeAndNeverTheFormatsProse) {
  const Statement read = read_statement(
      "Example\nTake two lines.\nInput Format\nThe first line has N.\nOutput Format\nOne number.\n"
      "Sample Input\n1\nThe quick brown fox jumps.\nSample Output\n5\n");
  ASSERT_EQ(read.examples.size(), 1U);
  EXPECT_EQ(read.examples[0].input, "1\nThe quick brown fox jumps.\n");
  EXPECT_EQ(read.examples[0].answer, "5\n");
}

TEST(Limits, TooMuchTextIsRefused) {
  EXPECT_THROW(read_statement(std::string(70'000, 'a')), UsageError);
  std::string deep = "<html>";
  for (int i = 0; i < 100'000; ++i) deep += "<div>";
  EXPECT_THROW(read_statement(deep), UsageError);
}

RC_GTEST_PROP(Notation, AnyBoundIsReadBackWithOrWithoutItsCommas, ()) {
  const auto most = *rc::gen::inRange<uint64_t>(1, 1'000'000'000'000'000);
  const std::string written = with_replaced(
      with_commas(most), ",", *rc::gen::element<std::string>(",", "", " ", "\\,", "{,}"));
  RC_ASSERT(claims_in(read_limits("0 ≤ n ≤ " + written + ", k ≤ n")) ==
            "0<=n n<=" + std::to_string(most) + " k<=n");
}

}  // namespace
}  // namespace grader::statement
