#include "grader/jobs/job.h"

#include <gmock/gmock.h>

namespace grader::jobs {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The reports and ends of a job, in order.
std::vector<std::string> outline_of(Request request) {
  std::vector<std::string> outline;
  const Events events([&](const Event& event) {
    if (const auto* first = std::get_if<FirstCounterexample>(&event))
      outline.push_back("printed " + first->found.judgement.output);
    if (const auto* report = std::get_if<ProgramReport>(&event))
      outline.emplace_back(judge::verdict_code(report->findings.verdict));
    if (const auto* report = std::get_if<ClassReport>(&event))
      outline.push_back(fmt::format("score {}", report->results.students.at(0).total().value()));
    if (const auto* end = std::get_if<End>(&event))
      outline.push_back(fmt::format("end {} {}", static_cast<int>(end->status), end->error));
  });
  run(std::move(request), events);
  return outline;
}

class Jobs : public testing::Test {
 protected:
  Jobs() {
    for (const auto& [name, text] : {std::pair{"p/problem.yaml", "title: Double"},
                                     {"p/tests/1.in", "2\n"},
                                     {"p/tests/1.out", "4\n"},
                                     {"p/tests/2.in", "3\n"},
                                     {"p/tests/2.out", "6\n"},
                                     {"class/ann.py", "print(int(input()) ** 2)"}})
      write_file(folder_.path() / name, text);
  }

  const TemporaryFolder folder_;
  const fs::path program_ = folder_.path() / "class/ann.py";
  Choices choices_{.problems = {folder_.path() / "p"}, .no_fix = true};
};

TEST_F(Jobs, ACheckTellsOfTheFailureBeforeItsReport) {
  EXPECT_THAT(outline_of(CheckRequest{choices_, program_}),
              ElementsAre("printed 9\n", "WA", "end 1 "));
}

TEST_F(Jobs, AClassIsGradedAndKept) {
  choices_.out = folder_.path() / "out";
  EXPECT_THAT(outline_of(GradeRequest{choices_, {{{program_.parent_path()}}}}),
              ElementsAre("score 50", "end 0 "));
  EXPECT_THAT(outline_of(GradeRequest{{.out = choices_.out}}), ElementsAre("score 50", "end 0 "));
}

TEST_F(Jobs, AFaultyRequestEndsWithItsCause) {
  choices_.problems = {"13406"};
  EXPECT_THAT(outline_of(ShrinkRequest{choices_, program_}),
              ElementsAre(HasSubstr("end 2 unknown problem '13406'")));
}

}  // namespace
}  // namespace grader::jobs
