#include "grader/report/class_mistakes.h"

#include <gmock/gmock.h>

namespace grader::report {
namespace {

using testing::ElementsAre;

class ClassMistakes : public testing::Test {
 protected:
  // A program that fails on these cases in these ways, and passes another.
  check::Findings& add(const std::string& name, const std::map<std::string, std::string>& failed,
                       const std::string& input, const std::string& output) {
    results_.students.push_back({.student = {.name = name}});
    course::ProblemResult& result = results_.students.back().problems.emplace_back();
    result.failed_cases = failed;
    result.groups = {{.cases = {.passed = failed.size() < 3 ? 1 : 0}}};
    check::Findings& findings = result.findings.emplace();
    findings.verdict = judge::Verdict::kWA;
    findings.counterexamples = {{input, {findings.verdict, "0", output}}};
    return findings;
  }

  std::vector<std::string> groups() const {
    std::vector<std::string> texts;
    for (const ClassMistake& mistake : class_mistakes(results_, 0)) {
      std::string& text = texts.emplace_back(mistake.id + " ");
      for (const course::StudentResult* student : mistake.students) text += student->student.name;
    }
    return texts;
  }

  course::ClassResults results_;
};

TEST_F(ClassMistakes, PartByWhatIsPrintedAndEachHasItsOwnExample) {
  add("a", {{"1", "x"}, {"2", "x"}}, "5", "25");
  for (const char* name : {"b", "c"}) add(name, {{"1", "y"}, {"2", "y"}}, "5", "6");
  add("d", {{"1", "x"}, {"2", "x"}}, "4", "16");
  add("e", {{"1", "y"}}, "5", "6");
  EXPECT_THAT(groups(), ElementsAre("WA-1 bce", "WA-2 ad"));
  const std::vector<ClassMistake> mistakes = class_mistakes(results_, 0);
  EXPECT_EQ(mistakes[0].example->judgement.output, "6");
  EXPECT_THAT(mistakes[0].explanation.english,
              testing::Not(testing::HasSubstr("All fail the same")));
  EXPECT_THAT(mistakes[1].explanation.english, testing::HasSubstr("the same 2 cases (1, 2)."));
}

TEST_F(ClassMistakes, FailingEveryCaseIsNoLikenessWithoutAKindOfFixOrStrayWords) {
  const auto fails_all = [&](const std::string& name, const std::string& output) -> auto& {
    return add(name, {{"1", name}, {"2", name}, {"3", name}}, "5", output);
  };
  fails_all("a", "1").fixes = {{.kinds = {"operator"}}};
  fails_all("b", "2").fixes = {{.kinds = {"constant"}}};
  fails_all("c", "3").fixes = {{.kinds = {"operator", "operator"}}};
  fails_all("d", "n? 0");
  fails_all("e", "The answer is 0");
  fails_all("f", "-nan");
  EXPECT_THAT(groups(), ElementsAre("WA-1 ac", "WA-2 de", "WA-3 b", "WA-4 f"));
}

TEST_F(ClassMistakes, DiagnosesComeBeforeCausesAndCausesBeforeLikeness) {
  check::Findings& known = add("a", {{"1", "x"}}, "5", "6");
  known.diagnoses = {{{"known"}}};
  known.counterexamples[0].causes = {{"overflow"}};
  add("b", {{"1", "x"}}, "5", "6").counterexamples[0].causes = {{"overflow"}};
  add("c", {{"1", "x"}}, "5", "6");
  add("d", {{"1", "x"}}, "5", "6").verdict = judge::Verdict::kRE;
  for (const char* name : {"e", "f"}) add(name, {}, name, "").verdict = judge::Verdict::kCE;
  EXPECT_THAT(groups(), ElementsAre("CE ef", "known a", "overflow b", "WA c", "RE d"));
}

}  // namespace
}  // namespace grader::report
