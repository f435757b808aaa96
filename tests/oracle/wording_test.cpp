#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "grader/oracle/token_checker.h"
#include "grader/oracle/wording/program_wording.h"

namespace grader::oracle {
namespace {

using Program = std::function<std::string(int)>;

// The inputs are 1 to `count`, and the answers are the reference's.
class Exercise : public Problem {
 public:
  Exercise(const char* how, const Program& reference, int count = 12)
      : comparison_(packages::Comparison::parse(how)) {
    info_.compares_outputs = true;
    info_.frees_wording = comparison_.frees_wording();
    info_.reads_numbers = comparison_.mode == packages::Comparison::Mode::kNumbers;
    for (int n = 1; n <= count; ++n)
      cases_.push_back({.input = std::to_string(n), .answer = reference(n)});
    study_.emplace(cases_, std::vector<Case>(), 0);
  }

  // A letter for each case: A if it passes, w for wording, p for a prompt, and - if it is wrong.
  std::string marks(const Program& program) const {
    const ProgramWording wording(*this,
                                 [&](const Case& test) { return program(std::stoi(test.input)); });
    std::string letters;
    for (const Case& test : cases_) {
      const std::string output = program(std::stoi(test.input));
      Ruling ruling = check(test, *test.answer, output);
      if (!ruling.accepted && ProgramWording::may_matter(*this, *test.answer, output))
        ruling = wording.revised(ruling, test, *test.answer, output);
      const auto has = [&](const char* id) {
        return std::ranges::count(ruling.notes, id, &Note::id) > 0;
      };
      letters += ruling.accepted ? 'A' : has("wording") ? 'w' : has("prompt") ? 'p' : '-';
    }
    return letters;
  }

  const ProblemInfo& info() const override { return info_; }
  const AnswerStudy* answer_study() const override { return &*study_; }
  Ruling check(const Case&, const std::string& answer, std::string_view output) const override {
    return compare_tokens({.case_sensitive = true, .comparison = comparison_}, answer, output);
  }
  std::string validate(std::string_view text, const std::string&) const override {
    return std::string(text);
  }
  std::optional<std::string> solve(const std::string&) const override { return {}; }
  bool agrees(const Case&, const std::string&, const std::string&) const override { return true; }
  Size size(const std::string&) const override { return {1}; }
  Suite suite(uint64_t) const override { return suite_of(cases_); }
  Suite stored_cases() const override { return suite_of(cases_); }
  std::unique_ptr<CaseSource> search(uint64_t) const override { return nullptr; }

 private:
  packages::Comparison comparison_;
  ProblemInfo info_;
  std::vector<Case> cases_;
  std::optional<AnswerStudy> study_;
};

// {0} is the input, and {1} three times that.
Program prints(const std::string& pattern) {
  return [pattern](int n) { return fmt::format(fmt::runtime(pattern), n, 3 * n); };
}

// The first for odd inputs, and the second for even ones.
Program prints(const std::string& odd, const std::string& even) {
  return [=](int n) { return prints(n % 2 == 1 ? odd : even)(n); };
}

Program for_each_up_to(const std::string& start, const std::string& each, const std::string& end) {
  return [=](int n) {
    std::string text = start;
    for (int i = 1; i <= n; ++i) text += prints(each)(i);
    return text + prints(end)(n);
  };
}

std::string all(char letter) { return std::string(12, letter); }
std::string by_turns(char odd, char even) {
  std::string letters;
  for (int i = 0; i < 6; ++i) letters += {odd, even};
  return letters;
}

TEST(Wording, WhatIsAlwaysPrintedIsFreeUnderALenientComparison) {
  for (const char* how : {"numbers", "ignore-prompts", "lines,ignore-prompts"}) {
    for (const char* answer : {"{1}\n", "Please enter 3 numbers > {1} is the triple.\n"}) {
      const Exercise exercise(how, prints(answer));
      for (const char* right :
           {"{1}", "Enter 2 numbers\nSum is {1}\n", "1st number: 2nd number: {1}!",
            "How many? (1-10): {1}\nBye", "숫자를 입력하세요\n{1}\n",
            "Pick one between 1 and 10\n{1}", "Enter a number {1}"})
        EXPECT_EQ(exercise.marks(prints(right)), all('A')) << how << answer << right;
      for (const char* wrong : {"Sum is {0}", "Sum: -{1}", "Balance: -${1}", "{0} gives {1}",
                                "0\n{1}", "{1} 0", "Enter > 0\n{1}", "Enter 3 > ", "3 6 9 12"})
        EXPECT_EQ(exercise.marks(prints(wrong)), all('-')) << how << answer << wrong;
    }
  }
}

TEST(Wording, AProgramThatIsSometimesWrongKeepsItsOtherCases) {
  const Exercise exercise("numbers", prints("{1} is the triple\n"));
  for (const char* wrong : {"n? Result: {0}", "n? ", "n? error", "n? Result: {1}\nResult: {1}"})
    EXPECT_EQ(exercise.marks(prints("n? Result: {1}", wrong)), by_turns('A', '-')) << wrong;
}

TEST(Wording, APromptMayComeForEachValueRead) {
  const Exercise exercise("numbers", prints("{1}\n"));
  for (const char* each : {"Enter a number: ", "Value {0}? ", "Next (1-10):\n"})
    EXPECT_EQ(exercise.marks(for_each_up_to("How many? ", each, "Sum is {1}\n")), all('A')) << each;
  EXPECT_EQ(exercise.marks(for_each_up_to("", "{1}\n", "")), "A-----------");
}

TEST(Wording, LabelsAreFreeButCannotChangePlaces) {
  const Exercise exercise("numbers", prints("min: {0}, max: {1}\n"));
  for (const char* right : {"{0} {1}", "Smallest = {0}\nLargest = {1}.\n"})
    EXPECT_EQ(exercise.marks(prints(right)), all('A')) << right;
  for (const char* wrong : {"max: {0}, min: {1}", "min: {1}, max: {0}", "min: {0}"})
    EXPECT_EQ(exercise.marks(prints(wrong)), all('-')) << wrong;
  const Exercise rows("numbers", for_each_up_to("", "{0} times three is {1}\n", ""));
  EXPECT_EQ(rows.marks(for_each_up_to("", "{0} -> {1}\n", "")), all('A'));
}

TEST(Wording, WordsThatVaryAreResults) {
  for (const char* how : {"numbers", "ignore-prompts"}) {
    const Exercise primes(how, prints("{0} is prime\n", "{0} is not prime\n"));
    EXPECT_EQ(primes.marks(prints("n: {0} is prime", "n: {0} is not prime")), all('A'));
    EXPECT_EQ(primes.marks(prints("{0} is not prime", "{0} is prime")), all('-'));
    EXPECT_EQ(primes.marks(prints("{0} is not prime")), by_turns('-', 'A'));
    EXPECT_EQ(primes.marks(prints("{0} is prime")), by_turns('A', '-'));
    const Exercise names(how, prints("Alice: {1}\nBob: {0}\n", "Bob: {1}\nAlice: {0}\n"));
    EXPECT_EQ(names.marks(prints("Alice: {1}\nBob: {0}\n")), by_turns('A', '-'));
    const Exercise cases(how, prints("Case 1: YES\nCase 2: NO\n", "Case 1: NO\nCase 2: NO\n"), 4);
    EXPECT_EQ(cases.marks(prints("Case 1: YES\nCase 2: YES\n", "Case 1: NO\nCase 2: YES\n")),
              "----");
  }
}

TEST(Wording, ASlipOnSomeInputsIsNotFree) {
  for (const char* how : {"numbers", "ignore-prompts"}) {
    const Exercise grades(how, prints("Student has grade A\n", "Student has grade B\n"));
    EXPECT_EQ(grades.marks(prints("x? Stdent has grade A", "x? Stdent has grade B")), all('A'));
    EXPECT_EQ(grades.marks(prints("x? Stdent has grade A", "x? Student has grade B")),
              by_turns('w', 'A'));
  }
}

TEST(Wording, AResultThatHappensNotToVaryStillCounts) {
  EXPECT_EQ(Exercise("numbers", prints("00:{1}\n")).marks(prints("05:{1}\n")), all('-'));
  EXPECT_EQ(Exercise("numbers", for_each_up_to("", "{0}\n", ""))
                .marks(for_each_up_to("0\n", "{0}\n", "")),
            all('-'));
  const auto fizz = [](const char* word) {
    return [word](int n) {
      std::string text;
      for (int i = 1; i <= n + 3; ++i) text += (i % 3 == 0 ? word : std::to_string(i)) + "\n";
      return text;
    };
  };
  for (const char* wrong : {"Buzz", ""})
    EXPECT_EQ(Exercise("numbers", fizz("Fizz")).marks(fizz(wrong)), all('-')) << wrong;
}

TEST(Wording, ASlipIsANearMissAndAnotherAnswerIsNot) {
  const Exercise circle("tokens", prints("inside the Circle\n", "outside the Circle\n"));
  for (const auto& [odd, even] : {std::pair{"inside the Cicle", "outside the Cicle"},
                                  {"Inside the circle.", "Outside the circle."},
                                  {"insid the Circles", "out side the Circle"}})
    EXPECT_EQ(circle.marks(prints(odd, even)), all('w')) << odd;
  EXPECT_EQ(circle.marks(prints("inside the Cicle", "outside the Circle")), by_turns('w', 'A'));
  EXPECT_EQ(circle.marks(prints("x? inside the Circle", "x? outside the Circle")), all('p'));
  EXPECT_EQ(circle.marks(prints("outside the Cicle", "inside the Cicle")), all('-'));
  EXPECT_EQ(circle.marks(prints("inside the Cicle")), all('-'));
  const Exercise yes("tokens", prints("yes\n", "no\n"));
  EXPECT_EQ(yes.marks(prints("Yes", "No")), all('w'));
  EXPECT_EQ(yes.marks(prints("YES!", "NO!")), all('w'));
  for (const auto& [odd, even] : {std::pair{"no", "yes"},
                                  {"No", "Yes"},
                                  {"Yes", "Yes"},
                                  {"true", "false"},
                                  {"yes no", "no yes"}})
    EXPECT_EQ(yes.marks(prints(odd, even)), all('-')) << odd;
  EXPECT_EQ(Exercise("tokens", prints("possible\n", "impossible\n"))
                .marks(prints("imposible", "posible")),
            all('-'));
  const Exercise count("tokens", prints("There are {1} apples.\n"));
  EXPECT_EQ(count.marks(prints("There are {1} apple\n")), all('w'));
  EXPECT_EQ(count.marks(prints("There are {0} apple\n")), all('-'));
  EXPECT_EQ(Exercise("tokens", prints("{1}\n")).marks(prints("{1}.\n")), all('w'));
}

TEST(Wording, TextThatIsMadeUpHasNoOtherSpelling) {
  const auto letters = [](char first) {
    return [first](int n) { return "code " + std::string(3, static_cast<char>(first + n)) + "\n"; };
  };
  EXPECT_EQ(Exercise("tokens", letters('A')).marks(letters('a')), all('-'));
}

TEST(Wording, AWrongNumberNeverPassesOrComesNear) {
  const std::vector<std::string> texts{"",      " ",    "\n", "Sum is ",       "Enter 3: ", ", ",
                                       " and ", "not ", ".",  " of 9 cases\n", "-",         "(1) "};
  EXPECT_TRUE(rc::check([&] {
    const auto some = [&] { return *rc::gen::elementOf(texts); };
    const auto around = [&](const char* one, const char* other) {
      return some() + " " + one + " " + some() + " " + other + " " + some();
    };
    const Exercise exercise(*rc::gen::element("numbers", "ignore-prompts", "tokens"),
                            prints(around("10{0}", "20{1}")));
    RC_ASSERT(exercise.marks(prints(around("10{0}", "21{1}"))) == all('-'));
  }));
}

}  // namespace
}  // namespace grader::oracle
