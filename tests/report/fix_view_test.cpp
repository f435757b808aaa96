#include "grader/report/fix_view.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/check/findings_json.h"

namespace grader::report {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

check::Findings with_fix(const std::string& before, const std::string& after,
                         const std::vector<int>& lines) {
  check::Findings findings{{.verdict = judge::Verdict::kWA}};
  const auto changes = source::line_changes(decode_text(before), after);
  findings.fixes = {
      {changes, lines, {"operator"}, source::unified_diff("a.py", before, changes), 4210, true}};
  findings.edits_tried = 70;
  findings.source_text = decode_text(before);
  return findings;
}

check::Findings one_fix() {
  return with_fix("n = 1\nif n:\n\tprint(n < 2)\n", "n = 1\nif n:\n\tprint(n != 2)\n", {3});
}

TEST(FixText, ShowsTheEditAndWhatItPassed) {
  check::Findings findings = one_fix();
  EXPECT_THAT(findings_as_text(findings, {}),
              HasSubstr("\n\nFix        line 3   - print(n < 2)\n"
                        "                    + print(n != 2)\n"
                        "           With this edit it passes all 4,210 cases tried, and a new "
                        "search finds no failure.\n"));
  findings.fixes[0].searched = false;
  EXPECT_THAT(findings_as_text(findings, {}),
              AllOf(HasSubstr("No new input was tried"), Not(HasSubstr("new search"))));
}

TEST(FixText, ShowsSeveralChangesTogetherAndOtherFixesBriefly) {
  check::Findings findings = with_fix("a\n  b\nc\nd\n", "a\n    b\nc\nx\nd\n", {2, 4});
  findings.fixes.push_back({.changes = {{1, {"a"}, {"other"}}}, .lines = {1}});
  findings.fixes.push_back(findings.fixes[0]);
  EXPECT_THAT(findings_as_text(findings, {}),
              AllOf(HasSubstr("line 2          -   b\n"), HasSubstr("+     b\n"),
                    HasSubstr("before line 4   + x\n"), HasSubstr("With these edits together"),
                    HasSubstr("would also do, on line 1.\n"), Not(HasSubstr("+ other"))));
  EXPECT_THAT(findings_as_html(findings, {}), HasSubstr("+ other"));
}

TEST(FixText, SaysOnlyWhatWasSeenWhenThereIsNoFix) {
  check::Findings findings = one_fix();
  findings.fixes.clear();
  EXPECT_THAT(findings_as_text(findings, {}), HasSubstr("Tried 70 small edits; none held up"));
  findings.suspect = {repair::SuspectLine::Reason::kEditMendsMost, 2, 7, 9};
  EXPECT_THAT(findings_as_text(findings, {}),
              AllOf(HasSubstr("line 2   if n:\n"), HasSubstr("mends 7 of 9 failing cases")));
  findings.suspect = {repair::SuspectLine::Reason::kOnlyFailuresRun, 2, 7, 9};
  EXPECT_THAT(findings_as_text(findings, {}), HasSubstr("7 failing cases and 9 passing cases"));
  EXPECT_THAT(findings_as_html(findings, {}), HasSubstr("<mark>if n:</mark>"));
  EXPECT_THAT(view_fixes({}, {}, true), testing::IsEmpty());
}

TEST(FixText, KeepsSourceAsTextAndReachesALateChange) {
  const std::string start = "\x1b[2J<script>" + std::string(50'000, 'x');
  const std::string end = "\x1b<b>{{title}}" + std::string(50'000, 'y') + "\n";
  const check::Findings findings = with_fix(start + "+1" + end, start + "-1" + end, {1});
  const std::string text = findings_as_text(findings, {});
  EXPECT_THAT(text, AllOf(HasSubstr("x+1\\x1b"), HasSubstr("x-1\\x1b"), Not(HasSubstr("\x1b"))));
  EXPECT_LT(text.size(), 1000);
  EXPECT_THAT(findings_as_html(findings, {}),
              AllOf(HasSubstr("&lt;script"), HasSubstr("&lt;b&gt;{{title}}"),
                    Not(HasSubstr("<script")), Not(HasSubstr("\x1b"))));
}

TEST(FixView, ListsALongSourceAroundItsMarks) {
  const std::string source(1000, '\n');
  const auto listing = view_source(with_fix(source, source + "end\n", {100, 1001}), {});
  ASSERT_EQ(listing.size(), 1 + 41 + 1 + 21);
  EXPECT_THAT(listing[0].text, HasSubstr("79 lines left out"));
  EXPECT_THAT(listing[21], testing::FieldsAre(100, "", true));
  EXPECT_THAT(listing.back(), testing::FieldsAre(1000, "", true));
}

TEST(FixView, HoldsNothingBeyondWhatItReveals) {
  const auto shown = [](course::Reveal reveal) {
    return findings_as_html(one_fix(), {.reveal = reveal}) +
           findings_as_text(one_fix(), {.reveal = reveal});
  };
  EXPECT_THAT(shown(course::Reveal::kDiagnosis),
              AllOf(Not(HasSubstr("print(")), Not(HasSubstr("line 3"))));
  EXPECT_THAT(shown(course::Reveal::kLine),
              AllOf(HasSubstr("line 3   print(n < 2)"), HasSubstr("<mark>"), Not(HasSubstr("!="))));
}

TEST(FixFiles, HoldTheExactPatchAndNoStaleOne) {
  const check::Findings findings = with_fix("x # \xc7\xd1\n", "y # 한\n", {1});
  const TemporaryFolder out;
  write_report_files(findings, {}, out.path());
  EXPECT_THAT(read_file(out.path() / "fix.patch"), HasSubstr("\n+y # \xc7\xd1\n"));
  const auto object = check::parse_versioned_json(read_file(out.path() / "report.json"), "f");
  EXPECT_TRUE(object.at("fixes").at(0).at("patch").is_null());
  const check::Findings read = check::findings_from_json(object, "f");
  EXPECT_EQ(read.fixes.at(0).patch, findings.fixes[0].patch);
  EXPECT_EQ(findings_as_html(read, {}), findings_as_html(findings, {}));

  write_report_files({}, {}, out.path());
  EXPECT_FALSE(fs::exists(out.path() / "fix.patch"));
  EXPECT_THAT(read_file(out.path() / "report.json"), HasSubstr("\"fixes\": []"));
}

}  // namespace
}  // namespace grader::report
