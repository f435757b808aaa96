#include <gtest/gtest.h>

#include <set>

#include "grader/base/text.h"
#include "grader/input/generate.h"
#include "grader/input/mutate/mutators.h"
#include "grader/input/record.h"

namespace grader::input {
namespace mutation {
namespace {

Description parsed(const std::string& lines) {
  return Description::parse(Yaml::parse("input:\n" + lines, "input.yaml"));
}

const std::string kList = "- n: 1..3000\n- a: {array: n, of: -10^9..10^9}";

const std::vector<std::string> kForms = {
    kList,
    "- n m: 3..10\n- b: {grid: n x m, alphabet: '.#', border: '#', exactly: {R: 1, B: 1}}",
    "- n q: 1..99\n- a: {array: n, of: 0..99}\n- r: {repeat: q, lines: [{l: 1..n, r: l..n}]}",
    "- {n: 0..50, k: 1..n-1}\n- a: {array: 2*n, of: 1..200, sorted: true, distinct: true}",
    "- s: {string: 0..30, alphabet: a-c, exactly: {'?': 2}}\n- x: -1.50..1.50",
    "- n: 1..40\n  p: {permutation: n, from: 0}\n- w: {array: 1..3, of: {one_of: [up, down]}}",
    "- n: 0..30\n- g: {grid: n x n, of: -5..5, symmetric: true, diagonal: 0}",
    "- n: 1..99\n- t: {tree: n, parents: true}\n- u: {tree: n, weights: 1..9, from: 0}",
    "- {n: 1..99, m: 0..500}\n- g: {graph: n, edges: m, connected: true, weights: 0..9}",
    "- {n: 1..99, m: 0..500}\n- g: {graph: n, edges: m, directed: true, acyclic: true}",
    "- t: 1..9\n- c: {repeat: t, total: {n: 20}, lines: [n: 1..20, a: {array: n, of: 1..n}]}",
    "- pairs: {repeat: 1..9, lines: [a b: -2^63..2^63-1]}",
    "- n: 1..50\n- p: {repeat: n, distinct: x y, sorted: x, lines: [x y: 0..20 step 2]}",
    "- n: 1..50\n- a: {array: n, of: 1..99}\n- require: sum(a) % 7 == 0",
    "- b: {big: -10^30..10^40}\n- t: {text: 1..40, alphabet: a-z}",
    ("- q: {repeat: 1..20, until: end, lines: [c: {either: [x: 1..9, {n: 1..5, a: {array: n, of: "
     "0..3}}]}]}"),
    ("- k: 0..1\n- c: {if: k == 1, then: [n: 1..9, s: {string: n, alphabet: a-z}], else: [x: "
     "1..999]}"),
    "- n: 2..99\n- r: {repeat: n-1, index: i, lines: [{p: 1..i, w: i..999}]}",
    "- {n: 1..99, m: 0..500}\n- g: {graph: n, edges: m, with: {c: 1..99, d: 0..c}}",
    "- n: 1..99\n- s: {string: 2*n, alphabet: '()[]', balanced: true}",
};

const Hints kHints{{0, 97, 998244353, INT64_MIN, INT64_MAX},
                   {"abc", "up", "", "\xff"},
                   {{1, 2}, {INT64_MIN, INT64_MAX}, {'a', 'b'}}};

int64_t values_in(const Description& description, const std::string& input) {
  return count_values(description.fields, read_record(description, input, "input"));
}

std::set<std::string> mutants(const Mutator& mutator, const std::string& input,
                              const Hints& hints = {}, const std::string& other = "") {
  Random random(1);
  std::set<std::string> made;
  for (int i = 0; i < 1500; ++i) made.insert(mutator.mutate(input, other, hints, random));
  return made;
}

std::set<std::string> mutants(const std::string& form, const std::string& input,
                              const Hints& hints = {}, const std::string& other = "") {
  const Description description = parsed(form);
  return mutants(*described_mutator({&description}), input, hints, other);
}

TEST(DescribedMutator, EveryEditIsValidAndRepeatableAndMostAreNew) {
  for (const std::string& form : kForms) {
    SCOPED_TRACE(form);
    const Description description = parsed(form);
    const auto mutator = described_mutator({&description});
    Random random(1);
    std::set<std::string> seen;
    for (uint64_t seed = 0; seed < 20; ++seed) {
      const std::string other = generate_input(description, {6}, seed);
      std::string input = generate_input(description, {static_cast<int64_t>(seed % 7)}, seed + 99);
      for (int step = 0; step < 8; ++step) {
        Random twin = random;
        const std::string again = mutator->mutate(input, other, kHints, twin);
        input = mutator->mutate(input, other, kHints, random);
        ASSERT_EQ(input, again);
        seen.insert(input);
        ASSERT_NO_THROW(values_in(description, input)) << input;
      }
      for (const auto edit : {&Mutator::vary, &Mutator::shrink, &Mutator::grow})
        ASSERT_NO_THROW(values_in(description, (*mutator.*edit)(input, random))) << input;
    }
    EXPECT_GT(seen.size(), 50);
  }
}

TEST(DescribedMutator, GrowsToTheLimitAndShrinksToTheLeast) {
  const Description description = parsed(kList);
  const auto mutator = described_mutator({&description});
  Random random(1);
  std::string input = "2\n1 2\n";
  for (int step = 0; step < 20; ++step) input = mutator->grow(input, random);
  EXPECT_EQ(values_in(description, input), 3001);
  EXPECT_EQ(values_in(description, mutator->vary(input, random)), 3001);
  for (int step = 0; step < 100; ++step) input = mutator->shrink(input, random);
  EXPECT_EQ(values_in(description, input), 2);
}

TEST(DescribedMutator, LosesNoValuesInGrowingNearATotal) {
  const Description description = parsed(kForms[10]);
  const auto mutator = described_mutator({&description});
  const std::string input = "3\n6\n1 1 1 1 1 1\n6\n1 1 1 1 1 1\n6\n1 1 1 1 1 1\n";
  Random random(1);
  for (int round = 0; round < 50; ++round)
    ASSERT_GE(values_in(description, mutator->grow(input, random)), 22);
}

TEST(DescribedMutator, PlantsHints) {
  const auto planted = mutants(kList, "2\n5 6\n", {.numbers = {123456}});
  for (const char* wanted : {"2\n123456 6\n", "2\n5 123457\n", "2\n5 123451\n"})
    EXPECT_TRUE(planted.contains(wanted)) << wanted;
  const auto met = mutants(kList, "2\n5 6\n", {.comparisons = {{6, 7777}, {11, 4011}}});
  EXPECT_TRUE(met.contains("2\n5 7777\n"));
  EXPECT_TRUE(met.contains("2\n4005 6\n"));
  EXPECT_TRUE(mutants("- n: 1..9\n- s: {string: n, alphabet: a-z}", "1\nx\n", {.words = {"dream"}})
                  .contains("5\ndream\n"));
}

TEST(DescribedMutator, MakesPatternsAndCopies) {
  EXPECT_TRUE(
      mutants("- a: {array: 6, of: -99..99}", "1 2 3 4 5 6\n").contains("99 -99 99 -99 99 -99\n"));
  const std::string words = "- s t: {string: 1..20, alphabet: a-z}";
  const auto made = mutants(words, "abc defg\n", {}, "other other\n");
  for (const char* wanted : {"abc abcabc\n", "abc deed\n", "other defg\n"})
    EXPECT_TRUE(made.contains(wanted)) << wanted;
  const auto squares = mutants("- g: {grid: 3 x 3, of: 1..9}", "1 5 9\n5 9 1\n9 1 5\n");
  for (const char* wanted :
       {"5 9 1\n1 5 9\n9 1 5\n", "5 1 9\n1 9 5\n9 5 1\n", "1 2 3\n2 3 1\n3 1 2\n"})
    EXPECT_TRUE(squares.contains(wanted)) << wanted;
}

TEST(DescribedMutator, AddsRemovesAndRewiresEdges) {
  const auto made = mutants("- {n: 1..9, m: 0..20}\n- g: {graph: n, edges: m}", "3 2\n1 2\n2 3\n");
  for (const char* wanted : {"3 3\n1 2\n2 3\n1 3\n", "3 1\n2 3\n", "3 2\n1 2\n1 3\n"})
    EXPECT_TRUE(made.contains(wanted)) << wanted;
}

TEST(DescribedMutator, StaysWithinTheFirstDescriptionThatFitsOrLeavesTheInputAlone) {
  const Description narrow = parsed("- x: 1..2");
  const Description wide = parsed("- x: 1..4");
  const auto mutator = described_mutator({&narrow, &wide});
  EXPECT_FALSE(mutants(*mutator, "1\n").contains("4\n"));
  EXPECT_TRUE(mutants(*mutator, "3\n").contains("4\n"));
  EXPECT_EQ(mutants(*mutator, "five\n"), std::set<std::string>{"five\n"});
}

bool satisfies(const Description& description, const std::string& input) {
  try {
    return values_in(description, input) >= 0;
  } catch (const UsageError&) {
    return false;
  }
}

TEST(TextMutator, MostEditsOfCommonLayoutsAreValid) {
  const auto mutator = text_mutator();
  for (const std::string& form : std::vector<std::string>{
           kList, "- n: 1..999\n- p: {permutation: n}", "- n: 1..999\n- t: {tree: n}",
           "- n: 1..999\n- s: {string: n, alphabet: a-z}", "- s: {string: 1..999, alphabet: a-z}",
           "- n m: 1..99\n- g: {grid: n x m, alphabet: '.#'}", "- a b: 1..10^9",
           "- n: 1..999\n- a: {array: n, of: 1..10^9, sorted: true}", kForms[2],
           "- t: 1..99\n- c: {repeat: t, lines: [n: 1..99, a: {array: n, of: 1..10^9}]}"}) {
    const Description description = parsed(form);
    Random random(1);
    int accepted = 0;
    for (uint64_t seed = 0; seed < 200; ++seed) {
      const std::string input = generate_input(description, {8}, seed);
      const std::string made = mutator->mutate(input, input, {}, random);
      accepted += made != input && satisfies(description, made) ? 1 : 0;
    }
    EXPECT_GT(accepted, 100) << form;
  }
}

TEST(TextMutator, GrowsToRoundLimitsInLengthAndValues) {
  const Description description = parsed("- n: 1..1000\n- a: {array: n, of: 1..10^9}");
  const auto mutator = text_mutator();
  Random random(1);
  std::string input = "3\n7 2 5\n";
  int64_t largest = 0;
  for (int step = 0; step < 150; ++step) {
    const std::string grown = mutator->grow(input, random);
    if (satisfies(description, grown)) input = grown;
    largest = std::max(largest, *parse_integer(split_tokens(input).back()));
  }
  EXPECT_EQ(values_in(description, input), 1001);
  EXPECT_EQ(largest, 1'000'000'000);
  EXPECT_LT(values_in(description, mutator->shrink(input, random)), 1001);
}

TEST(TextMutator, PlantsHintsAndCopiesWords) {
  const auto mutator = text_mutator();
  EXPECT_TRUE(mutants(*mutator, "3\n70 20 50\n", {.numbers = {43}}).contains("3\n70 43 50\n"));
  EXPECT_TRUE(mutants(*mutator, "1\nx\n", {.words = {"dream"}}).contains("5\ndream\n"));
  EXPECT_TRUE(mutants(*mutator, "abc\n").contains("abcabc\n"));
}

TEST(TextMutator, IsRepeatableOnAnyText) {
  const auto mutator = text_mutator();
  std::vector<std::string> texts = {"",
                                    "\n\n",
                                    "0",
                                    "2\n\n\n",
                                    "\xff \x01\n-0 007 1.50\n",
                                    "2\n9223372036854775807 -9223372036854775808\n"};
  for (const std::string& form : kForms) texts.push_back(generate_input(parsed(form), {4}, 1));
  Random random(1);
  for (const std::string& text : texts) {
    std::string input = text;
    for (int step = 0; step < 100; ++step) {
      Random twin = random;
      const std::string made = mutator->mutate(input, text, kHints, random);
      ASSERT_EQ(made, mutator->mutate(input, text, kHints, twin));
      input = made.size() < 200 ? made : text;
    }
  }
}

}  // namespace
}  // namespace mutation
}  // namespace grader::input
