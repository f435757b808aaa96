#include "grader/report/check_report.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/check/findings_json.h"
#include "grader/report/excerpt.h"
#include "grader/report/github.h"
#include "grader/report/terminal.h"

namespace grader::report {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

Replay walk(int steps) {
  Replay replay{.title = {"The way", "길"}, .legend = {{'@', {"you", "나"}, Glyph::Look::kHero}}};
  for (int step = 0; step <= steps; ++step) {
    replay.frames.push_back(
        {{std::to_string(step) + " on", std::to_string(step) + " 오른쪽"}, {"+-+", "|@|"}});
  }
  return replay;
}

check::Findings one_failure() {
  check::Findings findings{
      {.verdict = judge::Verdict::kWA, .cases_run = 12, .samples = {2, 2, 2}, .suite = {7, 10, 10}},
      {.catalogue_consulted = true}};
  findings.problem = {.id = "maze", .input_noun = {"maze", "미로"}};
  findings.submission = "a.py";
  findings.counterexamples.push_back(
      {.input = "2\nsecret\n",
       .judgement = {.verdict = judge::Verdict::kWA, .expected = "1\n", .output = "0\n"},
       .size = 4,
       .minimal = minimise::Minimality::kProven,
       .mistakes = {"off-by-one"},
       .replays = {walk(2)}});
  findings.diagnoses.push_back({{"off-by-one", {"It stops early."}, {"Count again."}}, 31, 3});
  return findings;
}

TEST(CheckText, ShowsTheInputUnindentedAndTheEvidence) {
  EXPECT_THAT(findings_as_text(one_failure(), {.check_command = {"grader", "check", "a b.py"}}),
              AllOf(HasSubstr("samples 2/2, suite 7/10\n"), HasSubstr("\n\n2\nsecret\n\n"),
                    HasSubstr("all 31 mazes"), Not(HasSubstr("No known pattern")),
                    HasSubstr("2 secret | grader check 'a b.py' --input -\n")));
}

TEST(CheckText, SeveralFailuresOnLongInputsFitOneScreen) {
  check::Findings findings = one_failure();
  findings.diagnoses.clear();
  findings.counterexamples[0].replays.clear();
  findings.counterexamples[0].input = join(std::vector<std::string>(5000, "1 2"), "\n") + "\n";
  findings.counterexamples.resize(3, findings.counterexamples[0]);
  const std::string text = findings_as_text(findings, {});
  EXPECT_THAT(text, HasSubstr("Failure 3 of 3"));
  EXPECT_LE(split_lines(text).size(), 30U);
  findings.counterexamples[2].vouched_by = Voucher::kGuess;
  EXPECT_THAT(findings_as_text(findings, {}), HasSubstr("Only a guess"));
}

TEST(CheckText, AFixSaysIfSomeOutputsWereNotJudged) {
  check::Findings findings = one_failure();
  findings.fixes.push_back({.changes = {{1, {"a"}, {"b"}}}});
  EXPECT_THAT(findings_as_text(findings, {}), Not(HasSubstr("not judged")));
  findings.notes = {{kSeveralAnswers, {"Several are right."}}};
  EXPECT_THAT(findings_as_text(findings, {}), HasSubstr("not judged"));
}

TEST(CheckText, LeadsWithAFailedSampleAndItsCause) {
  check::Findings findings = one_failure();
  findings.samples.passed = 1;
  findings.notes = {{"no-output", {"It printed nothing."}}};
  const std::string text = findings_as_text(findings, {});
  EXPECT_THAT(split_lines(text)[1], HasSubstr("fails 1 of the problem's 2 samples"));
  EXPECT_EQ(split_lines(text)[2], "It printed nothing.");
}

TEST(CheckText, SaysThatNoPatternFitsOnlyIfACatalogueWasConsulted) {
  check::Findings findings = one_failure();
  findings.diagnoses.clear();
  findings.counterexamples[0].mistakes.clear();
  findings.counterexamples[0].shared_traits = {{"all have a loop"}};
  EXPECT_THAT(findings_as_text(findings, {}),
              AllOf(HasSubstr("No known pattern"), HasSubstr("all have a loop")));
  findings.catalogue_consulted = false;
  EXPECT_THAT(findings_as_text(findings, {}), Not(HasSubstr("No known pattern")));
}

TEST(CheckText, APassClaimsOnlyWhatWasRun) {
  check::Findings findings{{.cases_run = 6400, .suite = {200, 200, 200}, .covered_size = 20}};
  findings.slowest = judge::Trial{.judgement = {.cpu_seconds = 0.25}};
  EXPECT_THAT(findings_as_text(findings, {}),
              AllOf(HasSubstr("No failure in 6,400 inputs, including every input up to 20 values."),
                    HasSubstr("250 ms of the 2 s limit")));
}

TEST(CheckText, AlignsFramesUnderHangulCaptions) {
  EXPECT_THAT(findings_as_text(one_failure(), {.locale = Locale::kKorean}),
              HasSubstr("0 오른쪽  1 오른쪽  2 오른쪽\n+-+       +-+       +-+\n"));
}

TEST(CheckText, FitsALongReplayToTheScreenButTheInputViewKeepsEveryStep) {
  check::Findings findings = one_failure();
  findings.counterexamples[0].replays = {walk(84)};
  for (const Locale locale : {Locale::kEnglish, Locale::kKorean}) {
    const std::string text = findings_as_text(findings, {.locale = locale, .columns = 60});
    for (const std::string_view line : split_lines(text))
      EXPECT_LE(display_width(line), 60) << line;
    EXPECT_THAT(text, AllOf(HasSubstr("84 "), Not(HasSubstr("40 "))));
  }
  EXPECT_THAT(trial_as_text(findings, {}, {walk(84)}, {.columns = 60}), HasSubstr("40 on"));
}

TEST(CheckText, CutsAFloodAndLetsNoControlThrough) {
  check::Findings findings = one_failure();
  findings.counterexamples[0].input = std::string(100'000, '7');
  for (int i = 0; i < 1000; ++i) findings.counterexamples[0].judgement.output += "\x1b[2J\xff\n";
  const std::string text = findings_as_text(findings, {});
  EXPECT_LT(text.size(), 2000);
  EXPECT_EQ(printable(text), text);
  EXPECT_THAT(text, AllOf(HasSubstr("--out DIR"), HasSubstr("996 lines left out")));
}

TEST(Excerpt, ReachesALateDifference) {
  const judge::Judgement judgement{
      .verdict = judge::Verdict::kWA, .expected = "1\n2\n3\n4\n5\n", .output = "1\n2\n3\n4\n9\n"};
  EXPECT_THAT(compare_answers(judgement, {2, 80}, Locale::kEnglish).printed.lines,
              ElementsAre("… (3 lines left out)", "4", "9", "^ first difference, line 5"));
}

TEST(Excerpt, MarksNeitherACutNorARoundingError) {
  const auto printed = [](const std::string& expected, const std::string& output) {
    return compare_answers({.verdict = judge::Verdict::kWA, .expected = expected, .output = output},
                           {9, 80}, Locale::kEnglish)
        .printed.lines;
  };
  EXPECT_THAT(printed("1\n2\n3\n45\n6\n", "1\n2\n3\n4…"), ElementsAre("1", "2", "3", "4…"));
  EXPECT_THAT(printed("0.5\n2\n3\n4\n", "0.5000001\n2\n"),
              ElementsAre("0.5000001", "2", " ^ first difference, line 2"));
}

TEST(FindingsJson, GivesBackWhatTheReportShows) {
  check::Findings findings = one_failure();
  findings.seed = UINT64_MAX;
  findings.slowest = judge::Trial{{.name = "big", .answer = "3"}, {.cpu_seconds = 0.125}};
  findings.problem.scoring = {{"all", 5, GroupScoring::Rule::kLowest, {"samples"}, true}};
  const nlohmann::json written = check::findings_to_json(findings);
  const check::Findings read =
      check::findings_from_json(check::parse_versioned_json(check::json_text(written), "f"), "f");
  EXPECT_EQ(check::findings_to_json(read), written);
  EXPECT_EQ(read.seed, UINT64_MAX);
  EXPECT_EQ(read.problem.scoring.at(0).rule, GroupScoring::Rule::kLowest);
  const ReportStyle korean{.locale = Locale::kKorean};
  EXPECT_EQ(findings_as_html(read, korean), findings_as_html(findings, korean));
}

TEST(FindingsJson, CutsOutputAndKeepsItValid) {
  check::Findings findings = one_failure();
  findings.counterexamples[0].judgement.output = "\xff" + std::string(1 << 20, 'x');
  const std::string text = findings_as_json(findings, {});
  EXPECT_TRUE(is_utf8(text));
  EXPECT_LT(text.size(), 30'000);
}

TEST(FindingsJson, NamesWhatIsWrongWithAFile) {
  const auto reading = [](const char* text) {
    return [text] {
      check::findings_from_json(check::parse_versioned_json(text, "r.json"), "r.json");
    };
  };
  EXPECT_THAT(reading("{"), ThrowsMessage<UsageError>(HasSubstr("r.json: not JSON")));
  EXPECT_THAT(reading(R"({"format": 2})"), ThrowsMessage<UsageError>(HasSubstr("newer grader")));
  EXPECT_THAT(reading(R"({"format": 1, "problem": "p", "verdict": "AC", "suite": {"run": "x"}})"),
              ThrowsMessage<UsageError>(HasSubstr("r.json: suite: run: expected a number")));
}

TEST(FailureView, HoldsNothingBeyondWhatItReveals) {
  const auto page = [](course::Reveal reveal) {
    const ReportStyle style{.check_command = {"grader"}, .reveal = reveal};
    return findings_as_html(one_failure(), style) + findings_as_text(one_failure(), style);
  };
  EXPECT_THAT(page(course::Reveal::kVerdict),
              AllOf(HasSubstr("suite 7/10"), Not(HasSubstr("secret"))));
  EXPECT_THAT(page(course::Reveal::kInput),
              AllOf(HasSubstr("secret"), Not(HasSubstr("off-by-one"))));
  EXPECT_THAT(page(course::Reveal::kDiagnosis), HasSubstr("Count again."));
}

TEST(Github, DefusesCommandsAfterAnyKindOfSpace) {
  EXPECT_EQ(without_workflow_commands("::a\n \t::b\n\u00a0::c\nstd::d ##[e]\n"),
            "\\x3a:a\n \t\\x3a:b\n\u00a0\\x3a:c\nstd::d ##\\x5be]\n");
}

}  // namespace
}  // namespace grader::report
