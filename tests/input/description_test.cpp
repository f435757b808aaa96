#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <numeric>
#include <set>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/input/generate.h"
#include "grader/input/record.h"
#include "grader/input/record_passes.h"
#include "grader/input/small_inputs.h"
#include "grader/input/text_passes.h"

namespace grader::input {
namespace {

using testing::HasSubstr;
using Predicate = std::function<bool(const std::string&)>;

Description described(const std::string& lines) {
  return Description::parse(Yaml::parse("input:\n" + lines, "input.yaml"));
}

const std::string kArray = "- n: 1..100000\n- a: {array: n, of: -10^9..10^9}";
const std::string kTree = "- n: 1..1000\n- t: {tree: n}";
const std::string kBoard =
    "- n m: 3..10\n"
    "- b: {grid: n x m, alphabet: '.#', border: '#', exactly: {R: 1, B: 1, O: 1}}";
const std::string kQueries =
    "- n q: 1..1000\n- a: {array: n, of: 0..99}\n"
    "- queries: {repeat: q, lines: [{l: 1..n, r: l..n}]}";

// Between them, these use every feature of the language.
const std::vector<std::string> kDescriptions = {
    kArray,
    kTree,
    kBoard,
    kQueries,
    "- {n: 0..50, k: 1..n-1}\n- a: {array: 2*n, of: 1..200, sorted: true, distinct: true}",
    "- s: {string: 0..30, alphabet: a-c, exactly: {'?': 2}}\n- x: -1.50..1.50",
    "- n: 1..40\n  p: {permutation: n, from: 0}\n- w: {array: 1..3, of: {one_of: [up, down]}}",
    "- n: 1..30\n- g: {grid: n x n, of: -5..5, border: 0}",
    "- n: 1..99\n- t: {tree: n, parents: true}\n- u: {tree: n, weights: 1..9, from: 0}",
    "- {n: 1..99, m: 0..500}\n- g: {graph: n, edges: m, connected: true, weights: 0..9}",
    "- {n: 1..99, m: 0..500}\n- g: {graph: n, edges: m, directed: true, acyclic: true}",
    "- n: 1..99\n- g: {graph: n, edges: n, loops: true, parallel: true}",
    "- t: 1..9\n- c: {repeat: t, total: {n: 20}, lines: [n: 1..20, a: {array: n, of: 1..n}]}",
    "- pairs: {repeat: 1..9, lines: [a b: -2^63..2^63-1]}"};

template <typename Action>
std::string complaint(const Action& action) {
  try {
    action();
  } catch (const UsageError& error) {
    return error.what();
  }
  return "";
}

std::string fault_in(const Description& description, const std::string& input) {
  return complaint([&] { read_record(description, input, "in"); });
}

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

std::string any_input(const Description& description, int64_t largest) {
  Recipe recipe{*rc::gen::resize(100, rc::gen::inRange<int64_t>(0, largest))};
  if (*rc::gen::arbitrary<bool>()) recipe.pattern = static_cast<Pattern>(*rc::gen::inRange(0, 8));
  return generate_input(description, recipe, *rc::gen::arbitrary<uint64_t>());
}

RC_GTEST_PROP(Generator, InputsAreValidAndClean, ()) {
  const Description description = described(*rc::gen::elementOf(kDescriptions));
  const std::string input = any_input(description, 60);
  std::string pasted = "\n";
  for (const char c : input) pasted += c == ' ' ? " \t" : c == '\n' ? " \n\n " : std::string(1, c);
  RC_ASSERT(write_record(description, read_record(description, pasted, "in")) == input);
}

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

std::string damaged(std::string text) {
  for (int edits = *rc::gen::inRange(1, 4); edits > 0 && !text.empty(); --edits) {
    const size_t at = *rc::gen::resize(100, rc::gen::inRange<size_t>(0, text.size()));
    text.replace(at, *rc::gen::inRange(0, 2), 1, *rc::gen::elementOf(std::string("09-*^(.nm \n")));
  }
  return text;
}

RC_GTEST_PROP(Parser, DamagedDescriptionWorksOrIsRefusedWithItsLine, ()) {
  const std::string message = complaint([] {
    const Description description = described(damaged(*rc::gen::elementOf(kDescriptions)));
    RC_ASSERT(fault_in(description, generate_input(description, {2}, 1)).empty());
  });
  RC_ASSERT(message.empty() || message.starts_with("input.yaml:"));
}

RC_GTEST_PROP(Parser, DamagedInputIsValidOrRefusedWithItsLine, ()) {
  const Description description = described(*rc::gen::elementOf(kDescriptions));
  const std::string message = complaint([&] {
    const Record record = read_record(description, damaged(any_input(description, 5)), "in");
    RC_ASSERT(write_if_valid(description, record).has_value());
  });
  RC_ASSERT(message.empty() || message.starts_with("in:"));
}

TEST(Parser, NamesTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"- n: 1-100", "input.yaml:2:3: n: expected a range such as 1..100"},
      {"- n: 1..100,000", "without commas"},
      {"- n: 9..1", "lower end comes first"},
      {"- n: 1..10^19", "does not fit in 64 bits"},
      {"- n: [1, 9]", "write a range as 1..100"},
      {"- n:1..9", "space after the colon"},
      {"- len: 1..9\n- a: {array: ln, of: 1..9}", "input.yaml:3:7: array: in 'ln'"},
      {"- len: 1..9\n- a: {array: lem, of: 1..9}", "did you mean 'len'?"},
      {"- a: {aray: 3, of: 1..9}", "did you mean 'array'?"},
      {"- a: {array: 3, of: 1..9, distinc: true}", "did you mean 'distinct'?"},
      {"- g:\n    grid: 2 x 2\n    alphabet: #.", "put quotes round"},
      {"- n: 1..9\n  t: {tree: n}", "a dash of its own"},
      {"- n: 1..9\n- n: 1..9", "an earlier number has this name"},
      {"- n: 1..9\nformat: 2", "newer format"},
      {"- n: 1..3\n- k: 5..n", "input.yaml:3:3: k: no input could be generated"}};
  for (const auto& [lines, cause] : mistakes)
    EXPECT_THAT(complaint([text = lines] { generate_input(described(text), {}, 1); }),
                HasSubstr(cause));
}

TEST(Parser, DoesArithmetic) {
  const auto value = [](const char* text) {
    return parse_range(text, {{"n", 0}}).low.evaluate({7});
  };
  EXPECT_EQ(value("-2^2 + 2e5 - 1_000"), 198'996);
  EXPECT_EQ(value("n*(n-1)/2 - n - 1"), 13);
  EXPECT_EQ(value("min(n, 9, max(2, 3))"), 3);
  EXPECT_EQ(value("−2×10**3"), -2000);
  EXPECT_EQ(value("-n/2"), -4);
  EXPECT_EQ(value("n^99"), INT64_MAX);
}

TEST(Reader, NamesThePlaceAndTheCause) {
  EXPECT_EQ(fault_in(described(kArray), "3\n1 2"),
            "in:2:1: a: expected 3 values on this line, not 2");
  EXPECT_EQ(fault_in(described(kArray), "1\n1 2"), "in:2:3: the line should end here, after a");
  EXPECT_EQ(fault_in(described(kQueries), "2 1\n0 0\n2 1"),
            "in:3:3: r: expected a whole number from 2 to 2, not '1'");
  EXPECT_EQ(fault_in(described(kTree), "3\n1 2\n2 1"), "in:3:1: t: this edge is given twice");
  EXPECT_THAT(fault_in(described(kTree), "4\n1 2\n2 3\n3 1"), HasSubstr("do not connect"));
  EXPECT_EQ(fault_in(described(kBoard), "3 5\n#####\n#ROB.\n#####"),
            "in:3:5: b: the border must be '#', not '.'");
  EXPECT_THAT(fault_in(described(kBoard), "3 5\n#####\n#RRB#\n#####"),
              HasSubstr("exactly 1 of 'R', not 2"));
  EXPECT_THAT(fault_in(described(kDescriptions[10]), "2 2\n1 2\n2 1"), HasSubstr("a cycle"));
  EXPECT_THAT(fault_in(described("- c: {repeat: 2, total: {n: 5}, lines: [n: 1..5]}"), "3\n3"),
              HasSubstr("total is over 5"));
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

TEST(SmallInputs, CountsAgreeWithCombinatorics) {
  // Labelled trees, times the orders and directions of their edges.
  EXPECT_EQ(SmallInputs(described(kTree)).count(), 1 + 2 + 3 * 2 * 4 + 16 * 6 * 8);
  const SmallInputs boards(described(kBoard));
  const auto up_to_area_20 = std::find_if(boards.tiers().begin(), boards.tiers().end(),
                                          [](const auto& tier) { return tier.size == 22; });
  ASSERT_NE(up_to_area_20, boards.tiers().end());
  EXPECT_EQ(up_to_area_20->end, 2076);
  EXPECT_EQ(SmallInputs(described(kArray)).count(), 0);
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
