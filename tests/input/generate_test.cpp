// Generating inputs from a description.

#include "grader/input/generate.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "grader/base/text.h"
#include "tests/input/descriptions.h"
#include "tests/input/random_inputs.h"

namespace grader::input {
namespace {

RC_GTEST_PROP(Generator, InputsAreValidAndClean, ()) {
  const Description description = described(*rc::gen::elementOf(kDescriptions));
  const std::string input = any_input(description, 60);
  std::string pasted = "\n";
  for (const char c : input) pasted += c == ' ' ? " \t" : c == '\n' ? " \n\n " : std::string(1, c);
  RC_ASSERT(write_record(description, read_record(description, pasted, "in")) == input);
}

TEST(Generator, ReachesTheBoundaries) {
  const auto made = [](const std::string& lines, int64_t size, Pattern pattern) {
    return generate_input(described(lines), {size, pattern}, 1);
  };
  EXPECT_EQ(made(kArray, 0, Pattern::kLowest), "1\n-1000000000\n");
  EXPECT_EQ(made(kArray, 1, Pattern::kHighest), "2\n1000000000 1000000000\n");
  EXPECT_EQ(made(kTree, 3, Pattern::kAscending), "4\n1 2\n2 3\n3 4\n");
  EXPECT_EQ(made(kTree, 3, Pattern::kLowest), "4\n1 2\n1 3\n1 4\n");
  EXPECT_THAT(made(kDescriptions[12], 99, Pattern::kRandom), testing::StartsWith("1\n20\n"));
  EXPECT_THAT(made(kDescriptions[12], 99, Pattern::kHighest), testing::StartsWith("9\n12\n"));
  EXPECT_THAT(made(kTree, kMostGeneratedValues, Pattern::kRandom), testing::StartsWith("1000\n"));
}

TEST(Generator, FollowsTheIndexAndFillsEveryColumnOfAnEdge) {
  const auto highest = [](const std::string& lines) {
    return generate_input(described(lines), {9, Pattern::kHighest}, 1);
  };
  EXPECT_EQ(highest("- r: {repeat: 3, index: i, lines: [p: 1..i]}"), "1\n2\n3\n");
  EXPECT_EQ(highest("- t: {tree: 2, ordered: true, weights: 1..5, with: {c: 1..7, d: 0..c-1}}"),
            "1 2 5 7 6\n");
}

TEST(Generator, BalancesBracketsAtFullSizeAndInManyWays) {
  for (const std::string length : {"n", "2*n", "2..2000"}) {
    const Description description = described(
        fmt::format("- n: 1..1000\n- s: {{string: {}, alphabet: '()', balanced: true}}", length));
    std::set<std::string> inputs;
    for (int seed = 0; seed < 5; ++seed) {
      const std::string input = generate_input(description, {5000, Pattern::kRandom}, seed);
      EXPECT_EQ(fault_in(description, input), "");
      EXPECT_GT(input.size(), 900) << length;
      inputs.insert(input);
    }
    EXPECT_EQ(inputs.size(), 5) << length;
  }
}

TEST(Generator, SplitsASharedBudgetEvenly) {
  const std::string count = "- n: 2..900\n- w: {repeat: n, ";
  for (const std::string& lines :
       {count + "lines: [s: {string: 1..900/n, alphabet: a-z}]}",
        count + "total: {s: 900}, lines: [s: {string: 1..900, alphabet: a-z}]}",
        count + "total: {m: 900}, lines: [m: 1..900, s: {string: m, alphabet: a-z}]}",
        std::string("- n: 1..900\n- m: 1..min(99, 900/n)\n- g: {grid: n x m, alphabet: a-z}")}) {
    const Description description = described(lines);
    EXPECT_TRUE(shares_a_budget(description.fields)) << lines;
    for (const auto& [asked, length] : {std::pair{6, 6}, {1000, 30}}) {
      const std::string input = generate_input(description, {9999, Pattern::kRandom, asked}, 1);
      std::set<std::string_view> words;
      for (const std::string_view word : split_tokens(input)) {
        if (std::ssize(word) == length) words.insert(word);
      }
      EXPECT_EQ(words.size(), 900 / length) << lines;
    }
  }
  EXPECT_FALSE(shares_a_budget(described(kQueries).fields));
}

TEST(Generator, FallsBackToASmallSizeWhereAConditionCostsTooMuch) {
  const Description description =
      described("- n: 2..20000\n- a: {array: n, of: 1..10^9}\n- require: n < 200 or sum(a) == 0");
  const Recipe recipe{.size = 20000, .pattern = Pattern::kRandom, .most_steps = 400'000};
  std::set<int> counts;
  for (int seed = 0; seed < 5; ++seed)
    counts.insert(std::stoi(generate_input(description, recipe, seed)));
  EXPECT_EQ(*counts.rbegin(), 102);
}

// Chance alone would meet none of these.
TEST(Generator, MeetsTightRulesAtFullSize) {
  for (const std::string rest :
       {"a: {array: n, of: 1..10^9}\n- require: sum(a) == 10^6",
        "a: {array: n, of: 1..10^6, sorted: true}\n- require: sum(a) <= 10^5",
        "a: {array: n, of: 1..10^6}\n- require: all(prime(x) for x in a)",
        "a: {array: n, of: 1..3}\n- require: all(a[i] != a[i+1] for i in 1..n-1)",
        ("s: {string: n, alphabet: A-Za-z}\n- require: all((s[i] < 'a') != (s[i-1] < 'a') for i in "
         "2..n)"),
        "p: {permutation: n}\n- require: all(p[i] != i for i in 1..n)",
        "s: {string: n, alphabet: a-c}\n- require: count(s, 'a') == n / 2",
        "r: {repeat: n, lines: [a b c: 1..10^9, require: a + b == c]}",
        "r: {repeat: n, lines: [x: 0..10^9]}\n- require: sum(r.x) == 12345",
        "r: {repeat: n, distinct: x, lines: [x: 1..n]}"}) {
    const Description description = described("- n: 300\n- " + rest);
    std::set<std::string> inputs;
    for (int seed = 0; seed < 3; ++seed) inputs.insert(generate_input(description, {5}, seed));
    EXPECT_GT(inputs.size(), 1) << rest;
  }
}

TEST(Generator, CountsWhatItThrowsAwayAsWork) {
  const Description hopeless =
      described("- r: {repeat: 2, distinct: a, lines: [a: {array: 20, of: 1}]}");
  EXPECT_THAT(complaint([&] { generate_input(hopeless, {.most_draws = 8000}, 1); }),
              HasSubstr("it takes too many tries"));
}

TEST(Generator, FallsBackToASmallSizeWhereDrawingCostsTooMuch) {
  const Description description = described("- n: 1..10^6\n- a: {array: n, of: 1..9}");
  const Recipe recipe{.size = 4000, .pattern = Pattern::kRandom, .most_draws = 8000};
  EXPECT_THAT(std::stoi(generate_input(description, recipe, 1)), testing::Le(1000));
}

}  // namespace
}  // namespace grader::input
