// Shrinking an input, by its description or by its text alone.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <functional>
#include <numeric>
#include <set>

#include "grader/base/text.h"
#include "grader/input/record_passes.h"
#include "grader/input/text_passes.h"
#include "tests/input/descriptions.h"
#include "tests/input/random_inputs.h"

namespace grader::input {
namespace {

using Predicate = std::function<bool(const std::string&)>;

std::vector<int64_t> integers_in(const std::string& input) {
  std::vector<int64_t> numbers;
  for (const auto token : split_tokens(input)) numbers.push_back(parse_integer(token).value_or(0));
  return numbers;
}

// Runs the passes of the description or of the text, as a search does.
struct Trail {
  Trail(const Description& description, bool guess, std::string input, const Predicate& fails)
      : result(std::move(input)) {
    const auto size = [&](const std::string& text) {
      return guess ? text_size(text) : described_size(description, text);
    };
    const auto reduction = run_passes(result, [&](const std::string& text) {
      return guess ? text_passes(text) : record_passes(description, text);
    });
    std::set<std::string> tried;
    for (auto batch = reduction->propose(); !batch.empty(); batch = reduction->propose()) {
      for (size_t i = 0; i < batch.size(); ++i) {
        const bool valid = fault_in(description, batch[i]).empty();
        invalid += !valid;
        if (!valid || size(batch[i]) >= size(result) || !tried.insert(batch[i]).second) continue;
        if (!fails(batch[i])) continue;
        result = batch[i];
        reduction->adopt(i);
        break;
      }
    }
  }

  std::string result;
  int invalid = 0;
};

RC_GTEST_PROP(Minimiser, StaysValidNeverGrowsAndStillFails, (bool guess)) {
  const Description description = described(*rc::gen::elementOf(kDescriptions));
  const std::string input = any_input(description, 4);
  const auto residue = [](const std::string& text) {
    return std::accumulate(text.begin(), text.end(), 0) % 3;
  };
  const Predicate fails = [&](const std::string& text) { return residue(text) == residue(input); };
  const Trail trail(description, guess, input, fails);
  RC_ASSERT(guess || trail.invalid == 0);
  RC_ASSERT(fails(trail.result));
  RC_ASSERT(count_values(description.fields, read_record(description, trail.result, "in")) <=
            count_values(description.fields, read_record(description, input, "in")));
}

TEST(Minimiser, KeepsRulesThatADeletionAloneWouldBreak) {
  const auto least = [](const std::string& lines, const std::string& input) {
    const Predicate has_seven = [](const std::string& text) {
      return text.find('7') < text.size();
    };
    return Trail(described(lines), false, input, has_seven).result;
  };
  EXPECT_EQ(
      least("- n k: 1..99\n- a: {array: n, of: 1..9}\n- require: sum(a) == k", "4 22\n5 7 4 6\n"),
      "1 7\n7\n");
  EXPECT_EQ(least("- n: 2..99 step 2\n- a: {array: n, of: 1..9}", "6\n5 2 3 7 4 6\n"), "2\n1 7\n");
  EXPECT_EQ(least("- r: {repeat: 1..9, until: END, lines: [s: {text: 1..9, alphabet: a7}]}",
                  "aa a\na a7 a\nEND\n"),
            "7\nEND\n");
  EXPECT_EQ(least("- x: 1..9\n- o: {either: [{k: 1}, {k: 2, l r: 1..5}]}", "7\n2 3 4\n"), "7\n1\n");
  EXPECT_EQ(least("- n: 1..9\n- r: {repeat: n, index: i, lines: [{p: 1..i, w: 1..9}]}",
                  "3\n1 2\n2 3\n3 7\n"),
            "1\n1 7\n");
  EXPECT_EQ(least("- n: 1..6\n- t: {tree: n, with: {c: 1..9, d: 1..9}}",
                  "4\n1 2 3 4\n2 3 5 7\n3 4 6 8\n"),
            "2\n1 2 1 7\n");
  EXPECT_EQ(least("- s: {string: 1..9, alphabet: '7()', balanced: true}", "(()(7))\n"), "7\n");
}

TEST(Minimiser, TakesBracketsAwayInPairs) {
  const Predicate nests = [](const std::string& text) { return text.find("((") < text.size(); };
  for (const auto& [length, input, least] : {std::array{"n", "10\n()(()(()))\n", "4\n(())\n"},
                                             {"2*n", "5\n()(()(()))\n", "2\n(())\n"}}) {
    const Description description = described(
        fmt::format("- n: 1..99\n- s: {{string: {}, alphabet: '()', balanced: true}}", length));
    EXPECT_EQ(Trail(description, false, input, nests).result, least);
  }
}

TEST(Minimiser, QueriesFollowTheItemsTheyPointAt) {
  const Predicate asks_for_a_lone_seven = [](const std::string& input) {
    const auto v = integers_in(input);
    for (size_t i = 2 + v[0]; i < v.size(); i += 2) {
      if (v[i] == v[i + 1] && v[1 + v[i]] == 7) return true;
    }
    return false;
  };
  const Trail trail(described(kQueries), false, "6 2\n1 2 3 7 5 6\n1 5\n4 4\n",
                    asks_for_a_lone_seven);
  EXPECT_EQ(trail.result, "1 1\n7\n1 1\n");
}

class EitherMinimiser : public testing::TestWithParam<bool> {};
INSTANTIATE_TEST_SUITE_P(Guessing, EitherMinimiser, testing::Bool());

TEST_P(EitherMinimiser, DeletesRowsAndColumnsWithTheirCounts) {
  const Trail trail(described("- n m: 1..9\n- g: {grid: n x m, alphabet: '.ab'}"), GetParam(),
                    "3 4\n....\n.a.b\n....\n", [](const std::string& input) {
                      return input.find('a') < input.find('b') && input.find('b') < input.size();
                    });
  EXPECT_EQ(trail.result, "1 2\nab\n");
}

TEST_P(EitherMinimiser, ContractsATree) {
  const Predicate branches = [](const std::string& input) {
    const auto v = integers_in(input);
    return std::any_of(v.begin() + 1, v.end(),
                       [&](int64_t node) { return std::count(v.begin() + 1, v.end(), node) >= 3; });
  };
  const Trail trail(described(kTree), GetParam(), "7\n1 2\n2 5\n5 3\n3 4\n5 7\n7 6\n", branches);
  EXPECT_THAT(trail.result, testing::StartsWith("4\n"));
}

TEST_P(EitherMinimiser, KeepsOneOfSeveralTests) {
  const Trail trail(
      described("- t: 1..9\n- c: {repeat: t, lines: [n: 1..9, a: {array: n, of: 0..999}]}"),
      GetParam(), "3\n2\n5 6\n3\n1 800 2\n3\n4 4 4\n", [](const std::string& input) {
        const auto v = integers_in(input);
        return *std::max_element(v.begin(), v.end()) >= 500;
      });
  EXPECT_EQ(trail.result, "1\n1\n500\n");
}

}  // namespace
}  // namespace grader::input
