#include <gmock/gmock.h>

#include <bit>
#include <numeric>
#include <set>

#include "grader/input/generate.h"
#include "grader/minimise/minimiser.h"
#include "tests/support/described_problem.h"
#include "tests/support/lambda_program.h"

namespace grader::minimise {
namespace {

using List = std::vector<int64_t>;
using Fails = std::function<bool(const std::string&)>;

List numbers_in(const std::string& text, size_t skipped = 0) {
  List numbers;
  for (const auto token : split_tokens(text)) numbers.push_back(parse_integer(token).value());
  numbers.erase(numbers.begin(), numbers.begin() + static_cast<ptrdiff_t>(skipped));
  return numbers;
}

Fails on_numbers(size_t skipped, const std::function<bool(const List&)>& fails) {
  return [=](const std::string& text) { return fails(numbers_in(text, skipped)); };
}

// Each line after the skipped ones is a count and its items.
Fails on_lists(size_t skipped, const std::function<bool(const std::vector<List>&)>& fails) {
  return [=](const std::string& text) {
    std::vector<List> lists;
    const auto lines = split_lines(text);
    for (size_t i = skipped; i < lines.size(); ++i)
      lists.push_back(numbers_in(std::string(lines[i]), 1));
    return fails(lists);
  };
}

int64_t sum_of(const List& list) { return std::accumulate(list.begin(), list.end(), int64_t{0}); }

std::string least(const DescribedProblem& problem, const std::string& start, const Fails& fails,
                  uint64_t runs = 12000, int jobs = 1) {
  EXPECT_TRUE(fails(start));
  LambdaProgram program([&](const std::string& text) { return wrong_if(fails(text)); });
  search::Executor executor(problem, program, {.jobs = jobs}, [](const search::Progress&) {});
  search::Budget budget(runs, 1e9);
  const Target target{.shows = [](const search::LoggedRun& run) { return run.failed(); }};
  return minimise(executor, target, {.input = start}, budget).trail.back().input;
}

TEST(LargeInput, LosesEachLongPartBeforeAShortOneIsRefined) {
  const DescribedProblem problem(
      "- n q: 1..10^5\n- a: {array: n, of: 0..9}\n- b: {array: q, of: 0..9}");
  const std::string row = join(std::vector<std::string>(5000, "7"), " ") + "\n";
  const Fails is_long = on_numbers(0, [](const List& all) { return all[0] >= 60; });
  EXPECT_LT(numbers_in(least(problem, "5000 5000\n" + row + row, is_long, 12)).size(), 200U);
}

const std::string kList = "- n: 1..10^5\n- a: {array: n, of: -10^9..10^9}";
const std::string kPair = "- a b: 1..10^18";

class Minima : public testing::TestWithParam<bool> {
 protected:
  std::string of(const std::string& lines, const std::string& start, const Fails& fails) const {
    return least(DescribedProblem(lines, GetParam()), start, fails);
  }
};
INSTANTIATE_TEST_SUITE_P(ByText, Minima, testing::Bool());

TEST_P(Minima, ADeletedValueMergesIntoANeighbour) {
  EXPECT_EQ(of(kList, "5\n1 -9 3 20 -2\n", on_numbers(1, [](auto& a) { return sum_of(a) == 13; })),
            "1\n13\n");
  const Fails product = on_numbers(1, [](const List& a) {
    return std::accumulate(a.begin(), a.end(), 1.0, std::multiplies()) == 1001;
  });
  EXPECT_EQ(of(kList, "3\n7 11 13\n", product), "1\n1001\n");
}

TEST_P(Minima, ATotalGivesUpADeletedValue) {
  const Fails fails = on_numbers(1, [](const List& v) {
    return sum_of(v) == 2 * v[0] && std::count(v.begin() + 1, v.end(), 7) > 0;
  });
  EXPECT_EQ(of("- n k: 1..99\n- a: {array: n, of: 5..9}", "5 35\n5 8 7 6 9\n", fails), "1 7\n7\n");
}

TEST_P(Minima, AnIndexFollowsADeletion) {
  const Fails fails =
      on_numbers(1, [](const List& v) { return v[0] < std::ssize(v) && v[v[0]] == 7; });
  EXPECT_EQ(of("- n k: 1..99\n- a: {array: n, of: 1..9}", "4 4\n5 8 6 7\n", fails), "1 1\n7\n");
}

TEST_P(Minima, CharactersGoFromAnyWord) {
  EXPECT_EQ(of("- s: {string: 1..9, alphabet: a()}\n  k: 1..9", "a(()a) 5\n",
               [](auto& text) { return has(text, "(()a)"); }),
            "(()a) 1\n");
}

TEST_P(Minima, MatchingBracketsGoTogether) {
  const Fails fails = [](const std::string& text) {
    return has(text, "xy") && std::ranges::count(text, '(') == std::ranges::count(text, ')') &&
           std::ranges::count(text, 'x') == 1 && std::ranges::count(text, 'y') == 1;
  };
  const std::string letters = ", alphabet: 'xy()'}";
  EXPECT_EQ(of("- s: {string: 1..9" + letters, "(((xy)))\n", fails), "xy\n");
  EXPECT_EQ(of("- n: 1..9\n- s: {string: n" + letters, "8\n(((xy)))\n", fails), "2\nxy\n");
}

TEST_P(Minima, NumbersFallByACommonAmount) {
  const Fails fails = on_numbers(0, [](auto& v) { return v[0] - v[2] == 5 && v[1] == 1234; });
  EXPECT_EQ(of("- a b c: 1..10^9", "10802489 1234 10802484\n", fails), "6 1234 1\n");
}

TEST_P(Minima, NumbersFallByACommonFactor) {
  const Fails fails = on_numbers(0, [](auto& v) { return v[0] * 17 == v[1] * 23; });
  EXPECT_EQ(of(kPair, "23000069 17000051\n", fails), "23 17\n");
}

TEST_P(Minima, PowersOfTwoAreTriedOutright) {
  const Fails fails = on_numbers(0, [](const List& v) {
    return v[0] > 1000 && std::has_single_bit(static_cast<uint64_t>(v[0] + 1));
  });
  EXPECT_EQ(of(kPair, "576460752303423487 9\n", fails), "1023 1\n");
}

TEST_P(Minima, BitsAreCleared) {
  constexpr int64_t kBits = 120967056714471443 & 0x0f0f000f00f0f0f0;
  const Fails fails = on_numbers(0, [](auto& v) { return (v[0] & kBits) == kBits; });
  EXPECT_EQ(of(kPair, "120967056714471443 9\n", fails), std::to_string(kBits) + " 1\n");
}

TEST_P(Minima, SmallValuesAreTriedTogether) {
  const Fails fails = on_numbers(0, [](const List& v) {
    return v == List{10802489, 7654321} || (v[0] < 32 && v[0] > v[1] + 4 && v[1] > 1);
  });
  EXPECT_EQ(of(kPair, "10802489 7654321\n", fails), "7 2\n");
}

// Drops, redraws or repeats an item.
struct ListMutator : Mutator {
  std::string vary(const std::string& text, Random& random) const override {
    List items = numbers_in(text, 1);
    items[random.below(items.size())] = random.between(0, 9);
    return written_array(items);
  }
  std::string shrink(const std::string& text, Random& random) const override {
    List items = numbers_in(text, 1);
    if (items.size() > 1) items.erase(items.begin() + random.between(0, std::ssize(items) - 1));
    return written_array(items);
  }
  std::string grow(const std::string& text, Random&) const override { return text; }
};

TEST(NearbyInputs, FindASmallerFailureThatNoStepReachesForAnyJobs) {
  const std::string start = "8\n1 1 1 1 1 1 1 1\n";
  const Fails fails = [&](const std::string& text) {
    return text == start || std::ranges::count(numbers_in(text, 1), 9) > 0;
  };
  DescribedProblem problem(kList);
  EXPECT_EQ(least(problem, start, fails), start);
  const ListMutator mutator;
  problem.edits = &mutator;
  for (const int jobs : {1, 3}) EXPECT_EQ(least(problem, start, fails, 12000, jobs), "1\n9\n");
}

TEST(Cost, EveryPartGetsItsLargeCutsBeforeAnyGetsFineOnes) {
  const DescribedProblem problem(kList + "\n- m: 1..10^5\n- b: {array: m, of: 0..9}");
  const std::string needed = written_array(List(300, 0));
  const Fails fails = [](const std::string& text) { return std::stoi(text) >= 300; };
  EXPECT_EQ(least(problem, needed + written_array(List(3000, 0)), fails, 60), needed + "1\n0\n");
}

TEST(Cost, AQuadraticProgramShrinksForThePriceOfAFewFullRuns) {
  constexpr double kItems = 5000;
  List items(kItems, 1);
  items[700] = items[2600] = items[4900] = 9;
  double full_runs = -1;
  const Fails fails = on_numbers(1, [&](const List& a) {
    full_runs += static_cast<double>(a.size() * a.size()) / kItems / kItems;
    return std::ranges::count(a, 9) >= 3;
  });
  EXPECT_EQ(least(DescribedProblem(kList), written_array(items), fails), "3\n9 9 9\n");
  EXPECT_LT(full_runs, 5);
}

// The problems of github.com/jlink/shrinking-challenge. Each gives the different minima that are
// reached from several generated failures.
std::set<std::string> challenge(const std::string& lines, const Fails& fails) {
  constexpr int kStarts = 10;
  const DescribedProblem problem(lines);
  std::set<std::string> minima;
  int starts = 0;
  for (uint64_t seed = 0; starts < kStarts && seed < 20000; ++seed) {
    const std::string start =
        input::generate_input(problem.description, {static_cast<int64_t>(5 + seed % 20)}, seed);
    if (!fails(start)) continue;
    minima.insert(least(problem, start, fails));
    ++starts;
  }
  EXPECT_EQ(starts, kStarts);
  return minima;
}

using testing::ElementsAre;
const std::string kLists =
    "- t: 1..20\n- l: {repeat: t, lines: [{n: 0..99, a: {array: n, of: -10^9..10^9}}]}";

TEST(Challenge, Reverse) {
  const Fails fails = on_numbers(1, [](auto& a) { return a != List(a.rbegin(), a.rend()); });
  EXPECT_THAT(challenge(kList, fails), ElementsAre("2\n0 1\n"));
}

TEST(Challenge, Distinct) {
  const Fails fails =
      on_numbers(1, [](auto& a) { return std::set(a.begin(), a.end()).size() > 2; });
  EXPECT_THAT(challenge(kList, fails), ElementsAre("3\n0 1 -1\n"));
}

TEST(Challenge, LengthList) {
  const Fails fails = on_numbers(1, [](auto& a) { return std::ranges::max(a) >= 900; });
  EXPECT_THAT(challenge("- n: 1..100\n- a: {array: n, of: 0..1000}", fails),
              ElementsAre("1\n900\n"));
}

TEST(Challenge, Deletion) {
  const Fails fails =
      on_numbers(1, [](auto& v) { return std::count(v.begin(), v.end() - 1, v[v.back()]) > 1; });
  EXPECT_THAT(challenge(kList + "\n- i: 0..n-1", fails), ElementsAre("2\n0 0\n0\n"));
}

TEST(Challenge, Coupling) {
  const Fails fails = on_numbers(1, [](const List& a) {
    return std::ranges::any_of(a, [&](int64_t i) { return a[i] != i && a[a[i]] == i; });
  });
  EXPECT_THAT(challenge("- n: 1..99\n- a: {array: n, of: 0..n-1}", fails), ElementsAre("2\n1 0\n"));
}

TEST(Challenge, Difference) {
  const auto apart = [](int64_t low, int64_t high) {
    return on_numbers(0, [=](const List& v) {
      return v[0] >= 10 && input::Interval{low, high}.holds(std::abs(v[0] - v[1]));
    });
  };
  const std::string pair = "- a b: 1..2^31-1";
  EXPECT_THAT(challenge(pair, apart(0, 0)), ElementsAre("10 10\n"));
  EXPECT_THAT(challenge(pair, apart(1, 4)), ElementsAre("10 6\n"));
  EXPECT_THAT(challenge(pair, apart(1, 1)), ElementsAre("10 9\n"));
}

TEST(Challenge, NestedLists) {
  const Fails fails = on_numbers(0, [](auto& v) { return std::ssize(v) - 1 - v[0] > 10; });
  EXPECT_THAT(challenge(kLists, fails), ElementsAre("1\n11 0 0 0 0 0 0 0 0 0 0 0\n"));
}

TEST(Challenge, LargeUnionList) {
  const Fails fails = on_lists(1, [](const std::vector<List>& lists) {
    std::set<int64_t> all;
    for (const List& list : lists) all.insert(list.begin(), list.end());
    return all.size() > 4;
  });
  EXPECT_THAT(challenge(kLists, fails), ElementsAre("1\n5 0 1 -1 2 -2\n"));
}

// Which two of the five lists hold the values is left open.
TEST(Challenge, BoundFive) {
  const Fails fails = on_lists(0, [](const std::vector<List>& lists) {
    int64_t total = 0;
    for (const List& list : lists) {
      if (static_cast<int16_t>(sum_of(list)) >= 256) return false;
      total += sum_of(list);
    }
    return static_cast<int16_t>(total) >= 5 * 256;
  });
  const std::string lines =
      "- l: {repeat: 5, lines: [{n: 0..9, a: {array: n, of: -32768..32767}}]}";
  for (const std::string& minimum : challenge(lines, fails))
    EXPECT_THAT(split_lines(minimum),
                testing::UnorderedElementsAre("0", "0", "0", "1 -1", "1 -32768"));
}

}  // namespace
}  // namespace grader::minimise
