#include <gmock/gmock.h>

#include <numeric>

#include "grader/explain/triage.h"
#include "tests/support/described_problem.h"

namespace grader::explain {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Numbers = std::vector<int64_t>;
using Solution = std::function<std::string(const Numbers&)>;

Numbers numbers_after_count(const std::string& input) {
  Numbers numbers;
  for (const std::string_view token : split_tokens(input)) numbers.push_back(*parse_integer(token));
  return {numbers.begin() + 1, numbers.end()};
}

// A count, then one number on each line. Outputs are compared token by token.
class ListProblem : public DescribedProblem {
 public:
  explicit ListProblem(Solution reference)
      : DescribedProblem("  - n: 1..9\n  - a: {repeat: n, lines: [x: 0..4000000000]}\n", true),
        reference_(std::move(reference)) {}
  std::optional<std::string> solve(const std::string& input) const override {
    return reference_(numbers_after_count(input));
  }
  Ruling check(const Case&, const std::string& answer, std::string_view output) const override {
    return {.accepted = split_tokens(answer) == split_tokens(output)};
  }

 private:
  Solution reference_;
};

class ListProgram : public judge::Runner {
 public:
  ListProgram(const Problem& problem, Solution code) : problem_(problem), code_(std::move(code)) {}
  judge::Judgement judge(const Case& test) override {
    judge::Judgement run{.expected = problem_.solve(test.input),
                         .output = code_(numbers_after_count(test.input))};
    if (!problem_.check(test, *run.expected, run.output).accepted)
      run.verdict = judge::Verdict::kWA;
    return run;
  }

 private:
  const Problem& problem_;
  Solution code_;
};

const std::vector<Numbers> kSmall{{4}, {3, 3}, {1, 2}, {7, 1, 2}, {9, 5}, {2, 8, 6, 1}, {11, 2, 4}};
const std::vector<Numbers> kLarge{
    {4}, {2'000'000'000, 1'900'000'000}, {1'500'000'000, 1'700'000'001, 2'000'000'003}};

// The causes of every counterexample, once the program has been run on these lists.
std::vector<Note> causes_of(const Solution& reference, const Solution& code,
                            const std::vector<Numbers>& lists = kSmall) {
  struct NoCases : CaseSource {
    PendingCase next() override { return {}; }
  };
  struct Unsearched : ListProblem {
    using ListProblem::ListProblem;
    std::unique_ptr<CaseSource> search(uint64_t) const override {
      return std::make_unique<NoCases>();
    }
  } const problem(reference);
  std::vector<Case> cases;
  cases.reserve(lists.size());
  for (const Numbers& list : lists)
    cases.push_back({.input = with_replaced(written_array(list), " ", "\n")});
  ListProgram program(problem, code);
  search::SearchPlan cases_plan{.suite = suite_of(cases)};
  search::Executor executor(problem, program, {}, [](const search::Progress&) {});
  search::Search search(executor, cases_plan);
  search.run_until_failure();
  search.run_rest();
  const TriagePlan plan;
  Triage triage(executor, plan, search.failure().value());
  triage.complete(true);
  triage.look_past_extra_output(cases_plan);
  return triage.result().counterexamples.at(0).causes;
}

auto cause(const std::string& id, const std::string& words = "") {
  return testing::AllOf(
      testing::Field(&Note::id, id),
      testing::Field(&Note::text, testing::Field(&Phrase::english, HasSubstr(words))));
}

int64_t total(const Numbers& list) { return std::accumulate(list.begin(), list.end(), int64_t{0}); }

// Prints a function of the sum.
Solution of_sum(const std::function<std::string(int64_t)>& print) {
  return [=](const Numbers& list) { return print(total(list)) + "\n"; };
}

Solution number(const std::function<int64_t(int64_t)>& value) {
  return of_sum([=](int64_t sum) { return std::to_string(value(sum)); });
}

Solution printing(const char* pattern, const Solution& inner) {
  return [=](const Numbers& list) { return fmt::format(fmt::runtime(pattern), trim(inner(list))); };
}

std::string in_lines(const Numbers& list) {
  std::string text;
  for (const int64_t item : list) text += fmt::format("{}\n", item);
  return text;
}

const Solution kSum = number([](int64_t sum) { return sum; });
const Solution kWrappedSum = number([](int64_t sum) { return static_cast<int32_t>(sum); });

TEST(Causes, OutputAroundTheAnswer) {
  for (const char* pattern :
       {"here\n{}\n", "7 7\n{}\n", "Enter n: {}\n", "sum={}\n", "start\n{}\nend\n", "is {} now\n"})
    EXPECT_THAT(causes_of(kSum, printing(pattern, kSum)), ElementsAre(cause("debug-output")))
        << pattern;
  EXPECT_THAT(causes_of(kSum, printing("{}\ndone\n", kSum)), ElementsAre(cause("extra-output")));
}

TEST(Causes, AListThatRunsOnIsNotExtraOutput) {
  for (const char* pattern : {"{}\n0\n", "0\n{}\n", "{} 0\n"})
    EXPECT_THAT(causes_of(in_lines, printing(pattern, in_lines)), IsEmpty()) << pattern;
  const Solution wrong = number([](int64_t sum) { return sum + 1; });
  EXPECT_THAT(causes_of(kSum, printing("here\n{}\n", wrong)), IsEmpty());
}

TEST(Causes, TheFailureBehindDebugOutputIsExplainedToo) {
  std::vector<Numbers> lists = kSmall;
  lists.insert(lists.end(), kLarge.begin(), kLarge.end());
  EXPECT_THAT(causes_of(kSum, printing("here\n{}\n", kWrappedSum), lists),
              ElementsAre(cause("debug-output", "wrong too"), cause("overflow-32")));
  const Solution mostly_wrong = number([](int64_t sum) { return sum < 7 ? sum : 0; });
  EXPECT_THAT(causes_of(kSum, printing("here\n{}\n", mostly_wrong)),
              ElementsAre(cause("debug-output", "3 of the 7")));
}

TEST(Causes, Overflow) {
  EXPECT_THAT(causes_of(kSum, kWrappedSum, kLarge), ElementsAre(cause("overflow-32")));
  const Solution capped = number([](int64_t sum) { return std::min<int64_t>(sum, INT32_MAX); });
  EXPECT_THAT(causes_of(kSum, capped, kLarge), IsEmpty());
  std::vector<Numbers> lists = kLarge;
  lists.insert(lists.end(), {{2'150'000'000}, {2'140'000'000}});
  EXPECT_THAT(causes_of(kSum, capped, lists), ElementsAre(cause("overflow-32", "2,140,000,000")));
  const Solution infinite = number([](int64_t sum) { return std::min<int64_t>(sum, 2e9); });
  EXPECT_THAT(causes_of(kSum, infinite, lists), IsEmpty());
  const auto always = [](int64_t value) { return number([=](int64_t) { return value; }); };
  EXPECT_THAT(causes_of(always(int64_t{1} << 40), always(0)), IsEmpty());
  EXPECT_THAT(causes_of(always(-1), always(INT64_MAX)), IsEmpty());
  EXPECT_THAT(causes_of(always(0), always(1'000'000'007)), IsEmpty());
}

TEST(Causes, MissingRemainder) {
  const Solution usual = number([](int64_t sum) { return sum % 1'000'000'007; });
  EXPECT_THAT(causes_of(usual, kSum, kLarge),
              ElementsAre(cause("missing-remainder", "1,000,000,007 is the answer on all 2")));
  const Solution cube = number([](int64_t sum) { return sum * sum * sum * 997; });
  const Solution unusual = number([](int64_t sum) { return sum * sum * sum * 997 % 9901; });
  EXPECT_THAT(causes_of(unusual, cube), ElementsAre(cause("missing-remainder", "9,901")));
  const Solution by_first = [](const Numbers& list) {
    return std::to_string(total(list) % list[0]);
  };
  EXPECT_THAT(causes_of(by_first, kSum, {{99'991, 123'456}, {70'001, 5}}),
              ElementsAre(cause("missing-remainder", "value 2 of the input")));
}

TEST(Causes, AnotherModulusOrAnOffsetIsNoMissingRemainder) {
  const Solution usual = number([](int64_t sum) { return sum % 1'000'000'007; });
  EXPECT_THAT(causes_of(usual, number([](int64_t sum) { return sum % 1'000'000'009; }), kLarge),
              IsEmpty());
  EXPECT_THAT(causes_of(kSum, number([](int64_t sum) { return sum + 1000; })), IsEmpty());
}

TEST(Causes, LetterCase) {
  const auto parity = [](const char* even, const char* odd) {
    return of_sum([=](int64_t sum) { return sum % 2 == 0 ? even : odd; });
  };
  EXPECT_THAT(causes_of(parity("Yes", "No"), parity("YES", "NO")),
              ElementsAre(cause("letter-case", "'YES' for 'Yes'")));
  EXPECT_THAT(causes_of(parity("Yes", "No"), parity("NO", "YES")), IsEmpty());
}

TEST(Causes, TooFewDecimals) {
  const auto seventh = [](const char* pattern) {
    return of_sum([=](int64_t sum) { return fmt::format(fmt::runtime(pattern), sum / 7.0); });
  };
  for (const char* pattern : {"{:.2f}", "{:.0f}", "{:.3e}"})
    EXPECT_THAT(causes_of(seventh("{:.9f}"), seventh(pattern)),
                ElementsAre(cause("too-few-decimals")))
        << pattern;
  EXPECT_THAT(causes_of(seventh("{:.9f}"), number([](int64_t sum) { return sum / 7; })), IsEmpty());
  EXPECT_THAT(causes_of(seventh("{:.2f}"), seventh("{:.9f}")), IsEmpty());
}

TEST(Causes, LeftoverState) {
  const Solution running = [](Numbers list) {
    std::partial_sum(list.begin(), list.end(), list.begin());
    return in_lines(list);
  };
  EXPECT_THAT(causes_of(in_lines, running), ElementsAre(cause("leftover-state", "2 tests")));
  const Solution first_only = [](const Numbers& list) { return in_lines({list[0]}); };
  EXPECT_THAT(causes_of(in_lines, first_only), IsEmpty());
  const Solution fails_on_two = [](Numbers list) {
    std::ranges::replace(list, 2, 0);
    return in_lines(list);
  };
  EXPECT_THAT(causes_of(in_lines, fails_on_two), IsEmpty());
}

TEST(Causes, TheItemsOfASortedListAreNotTests) {
  const Solution sorted = [](Numbers list) {
    std::ranges::sort(list);
    return in_lines(list);
  };
  const Solution least_each_time = [](const Numbers& list) {
    return in_lines(Numbers(list.size(), std::ranges::min(list)));
  };
  EXPECT_THAT(causes_of(sorted, least_each_time), IsEmpty());
}

}  // namespace
}  // namespace grader::explain
