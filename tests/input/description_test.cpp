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
    "- pairs: {repeat: 1..9, lines: [a b: -2^63..2^63-1]}",
    "- n: 2..99\n- a: {array: n, of: 1..999}\n- require: n % 2 == 0 and sum(a) == 3 * n",
    "- a: {array: 1..9, of: 1..99}\n- require: all(prime(x) for x in a)\n- k: 1..len(a)",
    "- c: {repeat: 0..9, until: 0 0, lines: [a b: 0..9, require: a <= b]}\n- x: 1..9 step 2",
    "- n: 1..30\n- p: {repeat: n, distinct: x y, sorted: x, lines: [x y: 1..6]}",
    "- n: 1..9\n- q: {repeat: n, lines: [o: {either: [{k: 1, i: 1..n}, [k: 2, l r: 1..n]]}]}",
    "- k: {one_of: [a, b]}\n- e: {if: k == 'a', then: [x: 1..9], else: [y z: 5..9]}",
    "- s: {text: 1..30, alphabet: a-c}\n- t: {text: 1..9, alphabet: ab}",
    "- a: {big: -10^30..2^100-1}\n  b: {big: 10^20..10^21}",
    ("- t: {parts: [h: 0..23 width 2, ':', m: 0..55 step 5 width 2, s: {string: 0..2, alphabet: "
     "z}]}"),
    "- n: 1..9\n- g: {grid: n x n, of: 1..9, symmetric: true, diagonal: 0}",
    "- s: {string: 2..30, alphabet: ab, exactly: {a: 1..9, b: 1..30, '?': 0..2}}",
    "- a: {array: 0..9, of: -9..99 step 3, descending: true, distinct: true, until: -1}",
    ("- n: 1..9\n- w: {repeat: n, one_line: true, total: {s: 20}, distinct: s,\n"
     "     lines: [s: {string: 1..9, alphabet: a-z}]}\n- t: {tree: n, ordered: true}")};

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
  recipe.part_length = *rc::gen::element(0, 0, 2, 6);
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
      {"- n: 1..9\n- require: n = 2", "write == to compare"},
      {"- n: 1..9\n- require: n % 2", "expected a condition"},
      {"- n: 1..9\n- require: prim(n)", "did you mean 'prime'?"},
      {"- a: {array: 2, of: 1..9}\n- require: a > 1", "not a list"},
      {"- w: {one_of: [add]}\n- require: w == 'ad'", "no earlier value can be 'ad'"},
      {"- r: {repeat: 2, distinct: z, lines: [x: 1..9]}", "no value named 'z'"},
      {"- r: {repeat: 2, distinct: x, lines: [x: 1]}", "too few distinct values"},
      {"- n: 1..9\n- require: n > 9",
       "input.yaml:3:3: require: no input could be generated, "
       "because nothing was found that meets 'n > 9'"},
      {"- n: 1..3\n- k: 5..n", "input.yaml:3:3: k: no input could be generated"}};
  for (const auto& [lines, cause] : mistakes)
    EXPECT_THAT(complaint([text = lines] { generate_input(described(text), {}, 1); }),
                HasSubstr(cause));
}

TEST(Parser, DoesArithmetic) {
  const auto value = [](const char* text) {
    const Description description = described(fmt::format("- n: 7\n- x: -2^63..{}", text));
    return read_record(description, "7\n-9999", "in")[1].range.high;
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

TEST(SmallInputs, CountsTheBorderOnceAmongExactCounts) {
  // The border holds ten of the eleven.
  const Description grid =
      described("- g: {grid: 3 x 4, alphabet: 'S.', border: '#', exactly: {S: 1, '#': 11}}");
  EXPECT_EQ(SmallInputs(grid).count(), 2);
  EXPECT_EQ(fault_in(grid, generate_input(grid, {}, 1)), "");
}

TEST(SmallInputs, HonoursEveryRule) {
  const std::vector<std::pair<std::string, int>> counts = {
      {"- a b: 1..6\n- require: a < b and gcd(a, b) == 1", 11},
      {"- a: {array: 2, of: -3..4 step 2}", 16},
      {"- r: {repeat: 0..2, until: 0, lines: [x: 0..2]}", 7},
      {"- r: {repeat: 2, distinct: x y, sorted: x y, lines: [x y: 1..2]}", 6},
      {"- o: {either: [{k: 1, x: 1..3}, {k: 2}]}", 4},
      {"- k: 0..2\n- o: {if: k > 0, then: [x: 1..k]}", 4},
      {"- s: {string: 3, alphabet: ab, exactly: {c: 1..2}}", 18},
      {"- s: {text: 1..3, alphabet: ab}", 18},
      {"- s: {text: 4, alphabet: a, spaces: any}", 4},
      {"- a: {big: -12..10^2}", 113},
      {"- t: {parts: [h: 0..11 width 2, ':', m: 0..1]}", 24},
      {"- g: {grid: 3 x 3, of: 1..2, symmetric: true, diagonal: 0}", 8},
      {"- t: {tree: 3, ordered: true}", 6}};
  for (const auto& [lines, count] : counts)
    EXPECT_EQ(SmallInputs(described(lines)).count(), count) << lines;
}

TEST(Conditions, MeanWhatTheManualSays) {
  const std::string lines =
      "- a: {array: 3, of: -9..9}\n- s t: {string: 3, alphabet: a-z0-9}\n"
      "- w: {one_of: [add, 12]}\n- g: {grid: 2 x 2, alphabet: '.#'}\n"
      "- p: {repeat: 2, lines: [x: 0.0..9.9]}\n- e: {tree: 2, weights: 1..9}\n"
      "- b c: {big: 0..10^30}\n- require: ";
  const std::string input = "4 -6 4\nab7 abc\nadd\n.#\n..\n1.5\n2\n2 1 7\n9 10\n";
  for (const std::string truth : {"1 < a[1] <= 4 != 5",
                                  "a[2] % 4 == 2",
                                  "a[0] == 0 and a[4] == 0",
                                  "2 > 3 or not 2 >= 3",
                                  "len(a) + sum(a) == 5",
                                  "min(a) * max(a) == -24",
                                  "gcd(a) == 2",
                                  "count(a, 4) == 2",
                                  "not distinct(a) and distinct(s)",
                                  "distinct(1, 2, a[1])",
                                  "abs(a[2]) == popcount(63)",
                                  "prime(10^18 + 3) and not prime(3215031751) and not prime(1)",
                                  "s[3] == 7",
                                  "s != t and t == 'abc'",
                                  "w == 'add' and w != 12",
                                  "g[1][2] == '#' and g[1][3] == 0",
                                  "sum(p.x) == 35 and len(p) == 2",
                                  "e.u[1] - e.v[1] + e.w[1] == 8",
                                  "b < c",
                                  "sum(a[i] * i for i in 1..3) == 4",
                                  "count(x > 0 for x in a) == 2",
                                  "all(any(x == y for y in a) for x in a)"}) {
    EXPECT_EQ(fault_in(described(fmt::format("{}\"{}\"", lines, truth)), input), "");
    EXPECT_THAT(fault_in(described(fmt::format("{}\"not ({})\"", lines, truth)), input),
                HasSubstr("require: 'not (" + truth + ")' does not hold"));
  }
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
}

TEST(Reader, NamesTheRuleThatIsBroken) {
  const std::vector<std::array<std::string, 3>> faults = {
      {"- a b: 1..9\n- require: a < b", "3 2", "in:1:3: require: 'a < b' does not hold"},
      {"- r: {repeat: 1..9, until: 0, lines: [a: 0..9]}", "00\n0", "the terminator exactly"},
      {"- t: {tree: 2, ordered: true}", "2 1", "the smaller node comes first"},
      {"- a: 1..9 step 2", "4", "from 1 to 9 in steps of 2"},
      {"- r: {repeat: 1..9, until: 0 0, lines: [a b: 0..9]}", "1 2", "expected '0 0' to end it"},
      {"- r: {repeat: 1..9, until: 0 0, lines: [a b: 0..9]}", "0 0", "at least 1 repetitions"},
      {"- r: {repeat: 2, distinct: [x, y], lines: [x y: 1..9]}", "1 2\n3 2", "'y' appears twice"},
      {"- r: {repeat: 2, descending: x, lines: [x: 1..9]}", "1\n2", "'x' is out of order"},
      {"- a: {array: 2, of: 1..9, descending: true}", "1 2", "'2' is out of order"},
      {"- o: {either: [{k: 1}, {k: 2, x: 1..5}]}", "2 6", "in:1:3: x: expected"},
      {"- o: {either: [{k: 1}, {k: 2, x: 1..5}]}", "3", "none of its forms"},
      {"- g: {grid: 2 x 2, of: 0..9, symmetric: true}", "1 2\n3 1", "symmetry needs '2'"},
      {"- g: {grid: 2 x 2, of: 0..9, distinct: true}", "1 2\n3 1", "'1' appears twice"},
      {"- a: {big: 1..10^20-1}", "100000000000000000000", "a whole number in 1..10^20-1"},
      {"- r: {repeat: 2, total: {s: 3}, lines: [s: {string: 1..3, alphabet: a}]}", "aa\naa",
       "total is over 3"}};
  for (const auto& [lines, input, cause] : faults)
    EXPECT_THAT(fault_in(described(lines), input), HasSubstr(cause));
}

TEST(Parser, NewKeywordsAreStillGoodNames) {
  EXPECT_EQ(fault_in(described("- require text step not: 1..9\n- require2: step..not + step\n"
                               "- len: {array: 1, of: 1..9}\n- len: 1..text"),
                     "1 2 3 4\n7\n1\n2"),
            "");
  EXPECT_EQ(fault_in(described("- require: 1..9"), "3"), "");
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
