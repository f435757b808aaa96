#include <gmock/gmock.h>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/course/intake/adjustments_file.h"
#include "grader/course/intake/roster.h"
#include "grader/course/scoring/assignment.h"
#include "grader/course/store/class_json.h"

namespace grader::course {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using TextPairs = std::vector<std::pair<std::string, std::string>>;

const std::vector<Student> kPupils{{.name = "Ann Lee", .id = "0042", .email = "ann@example.edu"},
                                   {.name = "김철수", .login = "cs", .moodle_id = "15"},
                                   {.name = "Bo Kim (007)", .id = "007"},
                                   {.name = "Bo Kim (7)", .id = "7"}};
const std::vector<GradedProblem> kTwoProblems{{"sum", {"Two Sum"}, 40}, {"max", {"Largest"}, 60}};

std::vector<Adjustment> adjustments_in(const std::string& bytes) {
  return read_adjustments(bytes, "a.csv", kPupils, kTwoProblems);
}

// Everyone has earned 20 of 40 and 60 of 60.
ClassResults class_of_pupils() {
  ClassResults results{.problems = kTwoProblems};
  for (const Student& who : kPupils) {
    results.students.push_back({.student = who,
                                .page = "feedback/a.html",
                                .problems = {{.score = 20, .findings = check::Findings{}},
                                             {.score = 60, .findings = check::Findings{}}}});
  }
  return results;
}

Assignment assignment_with(const std::string& keys) {
  return read_assignment(Yaml::parse("problems: [a]\n" + keys, "week.yaml"), ".", 100);
}

TEST(Adjustments, AreReadAsSpreadsheetsSaveThem) {
  const std::string plain = "student,score,note\r\n김철수,8.5,\"잘함, =1\"\r\n";
  for (const std::string& bytes :
       {plain, kUtf8Mark + plain, encode_text(plain, "CP949").value(),
        "\xff\xfe" + encode_text("Student\tScore\tNote\n김철수\t8,5\t잘함, =1", "UTF-16LE").value(),
        std::string("sep=;\nWeek 3;;\n;;\nnote; STUDENT ;score;\n잘함, =1;cs;8,50;\n;;\n")}) {
    const std::vector<Adjustment> rows = adjustments_in(bytes);
    ASSERT_EQ(rows.size(), 1) << bytes;
    EXPECT_EQ(rows[0].student, "김철수");
    EXPECT_EQ(rows[0].score.value().points_of(50), 8.5);
    EXPECT_EQ(rows[0].note, "잘함, =1");
  }
}

TEST(Adjustments, FindAStudentByAnyWholeNameOrId) {
  for (const auto& [cell, name] : TextPairs{{"42", "Ann Lee"},
                                            {"42.0", "Ann Lee"},
                                            {"\"LEE, ann\"", "Ann Lee"},
                                            {"Ann@example.edu", "Ann Lee"},
                                            {"Participant 15", "김철수"},
                                            {"007", "Bo Kim (007)"},
                                            {"Bo Kim (7)", "Bo Kim (7)"}}) {
    EXPECT_EQ(adjustments_in("student\n" + cell).at(0).student, name);
  }
}

TEST(Adjustments, RefuseWhateverCouldBeMisread) {
  for (const auto& example :
       TextPairs{{"student\nAnn", "a.csv:2: no student"},
                 {"student\n1.5", "no student"},
                 {"student\nBo Kim", "could be Bo Kim (007) or Bo Kim (7)"},
                 {"student\n7", "could be"},
                 {"student\n2.02E+09", "rounded"},
                 {"student,score\n,5", "names no student"},
                 {"student,scroe\ncs,5", "did you mean 'score'"},
                 {"student,penalty %\ncs,5", "'penalty %' is not one of"},
                 {"student,score,Score\ncs,5,6", "two columns"},
                 {"cs,5\nstudent,score", "the first row"},
                 {"", "the first row"},
                 {"student,score\ncs,5\n김철수,6", "a.csv:3: line 2 is also for 김철수"},
                 {"student,score,note\ncs,8,5,", "write 8.5"},
                 {"student,,score\ncs,x,5", "no heading"},
                 {"student;score\ncs;1,000", "thousands"},
                 {"student,problem,score\ncs,sum,41", "maximum of 40"},
                 {"student,penalty\ncs,110%", "maximum"},
                 {"student,penalty\ncs,-10", "no sign"},
                 {"student,problem\ncs,min", "not one of sum, max"},
                 {"student,late\ncs,yes", "write 0"},
                 {"student,work,score\n-,a,5", "nothing else"},
                 {"student,file\ncs,a.py", "which problem"},
                 {"student,extension\ncs,2", "unit"},
                 {"student,extension\ncs,3/5/2024", "year first"},
                 {"PK\x03\x04", "workbook"}}) {
    EXPECT_THAT([&] { adjustments_in(example.first); },
                ThrowsMessage<UsageError>(HasSubstr(example.second)));
  }
}

TEST(Adjustments, ChangeTheScoreAndKeepWhatWasEarned) {
  for (const auto& [rows, total] :
       std::vector<std::pair<std::string, double>>{{"42,,,10", 70},
                                                   {"42,,,10%", 72},
                                                   {"42,sum,,30", 60},
                                                   {"42,Two Sum,75%,", 90},
                                                   {"42,,0,", 0},
                                                   {"42,,90,5", 85},
                                                   {"42,,,50%\n42,sum,40,", 50}}) {
    ClassResults results = class_of_pupils();
    adjust_scores(adjustments_in("student,problem,score,penalty\n" + rows), results);
    results = class_from_json(class_as_json(results), "stored");
    EXPECT_EQ(results.students[0].total(), total) << rows;
    EXPECT_EQ(results.students[0].unadjusted_total(), 80);
    EXPECT_EQ(results.students[1].total(), 80);
    adjust_scores({}, results);
    EXPECT_EQ(results.students[0].total(), 80);
    EXPECT_TRUE(results.students[0].remarks().empty());
  }
}

TEST(Adjustments, AMarkInDoubtIsHeldUntilARowSettlesIt) {
  for (const auto& [rows, total] : std::vector<std::pair<std::string, std::optional<double>>>{
           {"cs,,5,,", std::nullopt},
           {"42,sum,,-,", std::nullopt},
           {"42,sum,,-,\n42,,,,0", 80},
           {"42,sum,,-,\n42,,,,2 days", 64},
           {"42,sum,,-,\n42,,,,2024-03-02 10:00", 72},
           {"42,sum,30,,0\n42,max,,,0", 90},
           {"42,,50,,", 50}}) {
    ClassResults results = class_of_pupils();
    results.late_rule =
        assignment_with("deadline: 2024-03-01\nlate: {penalty: 10%, per: day}").late_rule;
    results.students[0].problems[0].doubts = {{kUnexplainedFileDoubt}};
    for (int round = 0; round < 2; ++round) {
      adjust_scores(adjustments_in("student,problem,score,file,late\n" + rows), results);
      results = class_from_json(class_as_json(results), "stored");
      EXPECT_EQ(results.students[0].total(), total) << rows;
      EXPECT_EQ(results.students[0].provisional_total, total ? std::nullopt : std::optional(80.0));
    }
    adjust_scores({}, results);
    EXPECT_EQ(results.students[0].problems[0].doubts.size(), 2);
  }
}

TEST(ClockTime, IsReadAsPlatformsAndSpreadsheetsWriteIt) {
  for (const auto& [text, time] :
       TextPairs{{"2024-03-01", "2024-03-01 23:59"},
                 {"2024-03-01T10:00:59", "2024-03-01 10:00"},
                 {"Friday, 1 March 2024, 12:05 AM", "2024-03-01 00:05"},
                 {"Friday, March 1, 2024, 12:05 PM", "2024-03-01 12:05"},
                 {"Freitag, 1. März 2024, 18:30", "2024-03-01 18:30"},
                 {"martes, 2 de abril de 2024, 9:00", "2024-04-02 09:00"},
                 {"2024년 3월 1일, 금요일, 오후 1:00", "2024-03-01 13:00"},
                 {"05.03.2024 8:00", "2024-03-05 08:00"},
                 {"3/25/2024 23:59", "2024-03-25 23:59"}}) {
    EXPECT_EQ(clock_text(parse_clock_time(text).value_or(0)), time);
  }
  for (const char* text : {"-", "3/5/2024", "2024-02-30", "2024-03-01 10:00Z", "1 March 24",
                           "2024-03-01 10:00 KST", "2024-03-01 10:00+09:00", "2024-03-01 24:00"}) {
    EXPECT_EQ(parse_clock_time(text), std::nullopt) << text;
  }
}

TEST(LateRule, ChargesEachStepThatHasBegun) {
  const LateRule rule =
      assignment_with(
          "deadline: 2024-03-01\n"
          "late: {penalty: 10%, per: day, grace: 15 min, most: 25%, cutoff: 1 week}")
          .late_rule.value();
  const auto percent = [&](const char* time, const Extension& extension = {}) {
    return judge_lateness(rule, {.handed_in = parse_clock_time(time)}, extension).percent;
  };
  EXPECT_THAT((std::vector{percent("2024-03-02 00:14"), percent("2024-03-02 00:15"),
                           percent("2024-03-02 23:59"), percent("2024-03-03 00:00"),
                           percent("2024-03-08 23:59"), percent("2024-03-09 00:00")}),
              ElementsAre(0, 10, 10, 20, 25, 100));
  EXPECT_EQ(percent("2024-03-03 00:00", {.span = parse_span("0,5 days").value()}), 10);
  EXPECT_EQ(percent("2024-03-03 00:00", {.until = parse_clock_time("2024-03-03")}), 0);
  const Timing two_days{.stated = parse_span("2 days")};
  EXPECT_EQ(judge_lateness(rule, two_days, {.until = parse_clock_time("2024-03-10")}).percent, 0);
  EXPECT_EQ(judge_lateness(rule, two_days, {.until = parse_clock_time("2024-03-02")}).percent, 10);
  // With a grace period, a bare mark of lateness proves nothing.
  for (const Timing& timing : {Timing{}, Timing{.marked_late = true}}) {
    const Lateness doubtful = judge_lateness(rule, timing, {});
    EXPECT_EQ(doubtful.percent, 0);
    EXPECT_EQ(doubtful.most, 100);
  }
}

TEST(LateRule, RefusesAZoneAndABareNumber) {
  for (const auto& example : TextPairs{{"deadline: 2024-03-01T23:59+09:00", "no time zone"},
                                       {"late: 10", "with its sign"},
                                       {"late: {penalty: 5%, grace: 10}", "15 min"}}) {
    EXPECT_THAT([&] { assignment_with(example.first); },
                ThrowsMessage<UsageError>(HasSubstr(example.second)));
  }
}

TEST(CanvasExport, NoColumnWithOtherMarksIsChosenByAGuess) {
  const auto columns = read_roster(
                           "LastName,FirstName,ID,SIS Login ID,Section,Week 1 (5),Week 10 (6),"
                           "Final Score (2024)\n,,,,,Manual Posting,,\n"
                           "    Points Possible,,,,,10.00,20.00,(read only)\nLee,Ann,9,a,A,7.00,,7",
                           "export.csv")
                           .canvas.value();
  ASSERT_EQ(columns.size(), 2);
  EXPECT_EQ(likely_canvas_column(columns, {"", "week-1"}).marks.at("9"), "7.00");
  EXPECT_EQ(likely_canvas_column(columns, {"Week"}).heading, "");
  EXPECT_EQ(likely_canvas_column({columns[0]}, {"Week 2"}).heading, "");
  EXPECT_EQ(likely_canvas_column({columns[1]}, {"Week 2"}).points, "20.00");
  EXPECT_EQ(named_canvas_column(columns, "6").heading, "Week 10 (6)");
  EXPECT_THROW(named_canvas_column(columns, "Week 2"), UsageError);
}

}  // namespace
}  // namespace grader::course
