#include "grader/explain/leftover_state.h"

#include "grader/base/text.h"
#include "grader/problem/simplifier.h"

namespace grader::explain {
namespace {

using Values = std::vector<std::string>;

// The tokens, less labels such as the "#2:" of "Case #2:", which depend on a test's place.
Values unlabelled(std::string_view text) {
  Values values;
  for (const std::string_view token : split_tokens(text)) {
    const bool label = (token.starts_with('#') || token.ends_with(':')) &&
                       token.find_first_not_of("#:0123456789") == std::string_view::npos;
    values.emplace_back(label ? "#" : token);
  }
  return values;
}

bool goes_on_with(const Values& whole, size_t from, const Values& part) {
  return from + part.size() <= whole.size() &&
         std::equal(part.begin(), part.end(), whole.begin() + static_cast<std::ptrdiff_t>(from));
}

struct SingleTest {
  std::string lines;
  Case alone;
  Values answer;
};

// Finds where an input's tests begin by asking the problem, so it needs no description.
class TestSplitter {
 public:
  explicit TestSplitter(const Problem& problem) : problem_(problem) {}

  // Tests that the problem admits alone, and whose answers make up `answer`. Empty if none do.
  std::vector<SingleTest> split(const std::string& input, const std::string& answer) {
    constexpr int64_t kMostTests = 30;
    lines_ = split_lines(input);
    answer_ = unlabelled(answer);
    tests_.clear();
    const int64_t count = lines_.empty() ? 0 : parse_integer(trim(lines_[0])).value_or(0);
    const bool possible =
        count >= 1 && count <= std::min({kMostTests, std::ssize(answer_), std::ssize(lines_) - 1});
    return possible && split_rest(1, 0, count) ? tests_ : std::vector<SingleTest>();
  }

  // Whether the answer to the two together is one's and then the other's, in either order.
  bool are_independent(const SingleTest& one, const SingleTest& other) {
    const auto in_order = [&](const SingleTest& first, const SingleTest& second) {
      const std::optional<SingleTest> both = ask(2, first.lines + second.lines);
      return both && both->answer.size() == first.answer.size() + second.answer.size() &&
             goes_on_with(both->answer, 0, first.answer) &&
             goes_on_with(both->answer, first.answer.size(), second.answer);
    };
    return in_order(one, other) && in_order(other, one);
  }

 private:
  std::optional<SingleTest> ask(int count, const std::string& lines) {
    if (budget_.spent()) return std::nullopt;
    budget_.take(1);
    std::optional<Case> test = problem_.simplifier()->admit(fmt::format("{}\n{}", count, lines));
    const std::optional<std::string> answer = test ? problem_.answer_to(*test) : std::nullopt;
    if (!answer) return std::nullopt;
    return SingleTest{lines, std::move(*test), unlabelled(*answer)};
  }

  bool split_rest(size_t line, size_t answered, size_t count) {
    if (count == 0) return answered == answer_.size();
    const size_t left = lines_.size() - line;
    // Tests often have the same number of lines, and the last has all that are left.
    const size_t usual = left / count;
    for (size_t tried = 0; tried <= (count == 1 ? 0 : left - count + 1); ++tried) {
      if (tried == usual || budget_.spent()) continue;
      const size_t length = tried == 0 ? usual : tried;
      const std::optional<SingleTest> test =
          ask(1, std::string(lines_[line].begin(), lines_[line + length - 1].end()) + "\n");
      if (!test || test->answer.empty() || !goes_on_with(answer_, answered, test->answer)) continue;
      tests_.push_back(*test);
      if (split_rest(line + length, answered + test->answer.size(), count - 1)) return true;
      tests_.pop_back();
    }
    return false;
  }

  const Problem& problem_;
  search::Budget budget_{200, 3};
  std::vector<std::string_view> lines_;
  Values answer_;
  std::vector<SingleTest> tests_;
};

// A list to be sorted also falls into parts whose answers make up the whole, if it is in order.
bool tests_are_independent(TestSplitter& splitter, const std::vector<SingleTest>& tests,
                           const CauseEvidence& evidence) {
  const auto differing = [&](const std::vector<SingleTest>& others) -> std::optional<bool> {
    for (const SingleTest& other : others) {
      if (other.answer != tests[0].answer) return splitter.are_independent(tests[0], other);
    }
    return std::nullopt;
  };
  std::optional<bool> shown = differing(tests);
  for (const search::LoggedRun* pass : evidence.passes) {
    if (!shown) shown = differing(splitter.split(pass->test.value().input, pass->output));
  }
  for (const WrongAnswer& failure : evidence.wrong) {
    if (!shown) shown = differing(splitter.split(failure.test.input, failure.answer));
  }
  return shown.value_or(false);
}

}  // namespace

std::optional<Note> leftover_state(search::Executor& executor, const CauseEvidence& evidence) {
  const WrongAnswer& own = evidence.own();
  const Values printed = unlabelled(own.output);
  const Values wanted = unlabelled(own.answer);
  // A program that answers only the first test, or numbers them wrongly, passes each alone too.
  if (evidence.problem.simplifier() == nullptr || printed == wanted) return std::nullopt;
  TestSplitter splitter(evidence.problem);
  const std::vector<SingleTest> tests = splitter.split(own.test.input, own.answer);
  if (tests.size() < 2 || !goes_on_with(printed, 0, tests[0].answer) ||
      (printed.size() != wanted.size() &&
       split_lines(trim(own.output)).size() != split_lines(trim(own.answer)).size()) ||
      !tests_are_independent(splitter, tests, evidence))
    return std::nullopt;
  for (const SingleTest& test : tests) {
    const bool passed = executor.runner().judge(test.alone).passed();
    executor.count_run();
    if (!passed) return std::nullopt;
  }
  return Note{"leftover-state",
              phrase("Each of the {} tests in this input passes when it is given alone, so "
                     "something carries over from one to the next. Reset every variable and "
                     "array for each test, and read all of a test's input.",
                     tests.size())};
}

}  // namespace grader::explain
