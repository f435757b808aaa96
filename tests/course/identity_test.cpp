#include <gmock/gmock.h>

#include "grader/base/text.h"
#include "grader/course/intake/archive.h"
#include "grader/course/intake/class_list.h"
#include "grader/course/intake/history.h"
#include "grader/course/intake/platforms/uploads.h"

namespace grader::course {
namespace {

using testing::ElementsAre;
using Names = std::vector<std::string>;

constexpr int64_t kMarch2024 = 1'709'251'200;

HandIn sent(const std::string& name, const std::string& origin = "class", int day = 1) {
  return {.student = {name},
          .files = {{.name = "a.py", .hash = name + origin}},
          .origin = origin,
          .modified = in_nanoseconds(kMarch2024 + day * int64_t{86'400}, 0)};
}

// Each student with the senders of their work, and a ? if anything is in doubt.
Names who_has_what(const ClassList& list) {
  Names rows;
  for (const StudentWork& work : list.students()) {
    std::string row = work.student.name + ":";
    for (size_t i = 0; i < work.own; ++i) row += " " + work.hand_ins[i].student.name;
    const bool doubted = !work.doubts.empty() || !work.readings.empty() ||
                         (work.own == 0 && !work.doubts_if_no_code.empty());
    rows.push_back(row + (doubted ? " ?" : ""));
  }
  return rows;
}

ClassList class_of(const std::string& roster, const std::vector<HandIn>& hand_ins) {
  return {roster.empty() ? Roster() : read_roster(roster, "r.csv"), hand_ins, {"Two sum"}};
}

constexpr const char* kTwoPeople =
    "name,id,github,email\nAnn Lee,20240001,alee,ann@example.edu\nBo Kim,20240002,,\n";

TEST(Identity, AnIdALoginAnEmailOrTheWholeNameJoins) {
  for (const std::string name :
       {"20240001", "hw_020240001", "ALEE", "hw3-alee", "ann@example.edu", "lee_ann", "AnnLee",
        "Ann Lee final", "lab2_3_Ann Lee", "Ann Lee_two_sum", "20240001_이안", "Ann Lee 2024"}) {
    EXPECT_THAT(who_has_what(class_of(kTwoPeople, {sent(name)})),
                ElementsAre("Ann Lee: " + name, "Bo Kim:"));
  }
}

TEST(Identity, AnythingWeakerOrInConflictIsInDoubt) {
  for (const std::string name : {"Mary Ann Lee", "ann l", "Anne Lee", "Ann Lee 2",
                                 "20249999_Ann Lee", "20240002_Ann Lee", "lee"}) {
    const Names rows =
        who_has_what(class_of(kTwoPeople, {sent("alee"), sent("Bo Kim"), sent(name, "late", 5)}));
    EXPECT_THAT(rows, testing::IsSupersetOf(
                          {std::string("Ann Lee: alee ?"), fmt::format("{0}: {0} ?", name)}));
  }
}

TEST(Identity, NobodyIsAbsentWhileWorkIsUnexplained) {
  ClassList list = class_of(kTwoPeople, {sent("alee"), sent("visitor")});
  EXPECT_THAT(who_has_what(list), ElementsAre("Ann Lee: alee", "Bo Kim: ?", "visitor: visitor ?"));
  ClassList other = list;
  EXPECT_FALSE(list.decide("visitor#000000", 1));
  ASSERT_TRUE(list.decide(hand_in_label(sent("visitor")), 1));
  EXPECT_THAT(who_has_what(list), ElementsAre("Ann Lee: alee", "Bo Kim: visitor"));
  ASSERT_TRUE(other.decide("visitor", std::nullopt));
  EXPECT_THAT(who_has_what(other), ElementsAre("Ann Lee: alee", "Bo Kim:", "visitor: visitor"));
}

TEST(Identity, NamesakesAreNeverToldApartByWhoIsLeft) {
  EXPECT_THAT(
      who_has_what(class_of("name,id,login\nAnn Lee,1001,annlee\nAnn Lee,1002,\n",
                            {sent("Ann Lee"), sent("Ann Lee_1002", "b", 0)})),
      ElementsAre("Ann Lee (1): Ann Lee ?", "Ann Lee (1001): ?", "Ann Lee (1002): Ann Lee_1002 ?"));
  EXPECT_THAT(who_has_what(class_of("name\nAnn\n", {sent("1001_Ann"), sent("1002_Ann")})),
              ElementsAre("1001_Ann: 1001_Ann ?", "1002_Ann: 1002_Ann ?", "Ann: ?"));
}

TEST(Identity, WithoutARosterEarlierSendersAreTheClass) {
  EXPECT_THAT(
      who_has_what(class_of("", {sent("1001_Ann Lee"), sent("1002_Bo Kim"), sent("cy_q1"),
                                 sent("cy_q2", "class", 2), sent("di"), sent("di 2"),
                                 sent("lee ann v2", "late", 5), sent("1003_Bo Kim", "late", 5)})),
      ElementsAre("1001_Ann Lee: lee ann v2 1001_Ann Lee", "1002_Bo Kim: 1002_Bo Kim",
                  "1003_Bo Kim: 1003_Bo Kim", "cy: cy_q2 cy_q1", "di: di", "di 2: di 2"));
  EXPECT_THAT(who_has_what(class_of("", {sent("Ann Lee"), sent("Ann", "late", 5)})),
              ElementsAre("Ann: Ann ?", "Ann Lee: Ann Lee ?"));
}

TEST(Identity, ATeamsNameMayBeTypedInAnyWay) {
  EXPECT_THAT(who_has_what(class_of("name,team\nAnn,red\nBo,Red\nCy,2\nDi,2\nEd,12\n",
                                    {sent("Red"), sent("Team 2")})),
              ElementsAre("Ann: Red", "Bo: Red", "Cy: Team 2", "Di: Team 2", "Ed:"));
}

TEST(History, AnImpossibleDateDecidesNothing) {
  for (const int days : {-16'131, 40'000}) {
    EXPECT_EQ(is_later(sent("ann", "a.zip", days), sent("ann", "b.zip")), std::nullopt);
    EXPECT_FALSE(seems_later(sent("ann", "class.zip", days), sent("ann", "late.zip")));
    EXPECT_TRUE(seems_later(sent("ann", "late.zip", days), sent("ann", "class.zip")));
  }
  EXPECT_EQ(is_later(sent("ann", "class.zip", 2), sent("ann", "late.zip")), true);
}

Names senders_of(const Names& names, const std::vector<Student>& known = {}) {
  const Uploads uploads = read_uploads(names, known);
  Names senders;
  for (const std::string& name : names)
    senders.push_back(uploads.contains(name) ? uploads.at(name).student.name : "-");
  return senders;
}

TEST(Platforms, BlackboardsUsernamesAndTitlesMayHoldUnderscores) {
  const auto attempt = [](const std::string& stem) {
    return stem + "_attempt_2024-03-01-10-00-00_a.py";
  };
  EXPECT_THAT(senders_of({attempt("HW_1_ann_lee"), attempt("HW_1_bo_lee")}),
              ElementsAre("ann_lee", "bo_lee"));
  EXPECT_THAT(senders_of({attempt("HW_ann_lee"), attempt("HW_ann_kim")},
                         {{.login = "ann_lee"}, {.login = "ann_kim"}, {.login = "lee"}}),
              ElementsAre("ann_lee", "ann_kim"));
}

TEST(Platforms, CanvassNamesAreToldFromStudentsOwn) {
  EXPECT_THAT(senders_of({"lab1_101_9001_a.py", "lab2_103_9002_a.py"}),
              ElementsAre("lab1", "lab2"));
  EXPECT_THAT(senders_of({"lab1_101_9001_a.py"}, {{.canvas_id = "101"}}), ElementsAre("lab1"));
  EXPECT_THAT(senders_of({"hw_3_1001_ann.py", "hw_3_1002_bo.py"}), ElementsAre("-", "-"));
  EXPECT_THAT(senders_of({"sum_3_1001_ann.py"}, {{.id = "1001"}}), ElementsAre("-"));
  EXPECT_EQ(name_before_canvas("twice-2.h"), "twice.h");
  EXPECT_EQ(name_before_canvas("Twice-0f8fad5b-d9cb-469f-a165-70867728950e.java"), "Twice.java");
  EXPECT_EQ(name_before_canvas("twice.h"), "");
}

TEST(Worksheet, IsKnownByItsStructureInAnyLanguage) {
  for (const std::string header :
       {"Identificatie,Volledige naam,E-mailadres,Status,Cijfer,Maximum,Wijzigbaar,Gewijzigd "
        "(inzending),Gewijzigd (beoordeling),Feedback",
        "ID,フルネーム,メールアドレス,ステータス,評点,最大評点,変更可能,更新 (提出),更新 "
        "(評定),コメント",
        "标识符,全名,电子邮件,状态,成绩,最高成绩,可更改,修改（作业）,修改（评分）,评语"}) {
    const Roster roster =
        read_roster(header + "\n参加者11,Ann Lee,ann@example.edu,x,,100.00,y,-,-,\n", "r.csv");
    const WorksheetColumns columns =
        worksheet_columns(roster.worksheet).value_or(WorksheetColumns());
    EXPECT_EQ(std::tuple(columns.grade, columns.handed_in, columns.comments), std::tuple(4, 7, 9))
        << header;
    const Student& ann = roster.students.at(0);
    EXPECT_THAT((Names{ann.name, ann.moodle_id, ann.email, ann.id}),
                ElementsAre("Ann Lee", "11", "ann@example.edu", ""));
  }
  EXPECT_TRUE(read_roster("name,id,Year,Credits,Email (school)\nAnn 2,1,2,30,\n", "r.csv")
                  .worksheet.empty());
}

// The least and the most percent that each row's hand-in of 3 March costs.
Names charges(const std::vector<std::pair<std::string, std::string>>& statuses_and_dues,
              bool has_deadline = true) {
  std::vector<CsvRow> sheet{{"a", "b", "c", "d", "e", "f", "g", "h", "i (x)", "i (y)"}};
  for (const auto& [status, due] : statuses_and_dues)
    sheet.push_back({fmt::format("P {}", sheet.size()), "Ann", status, "", due, "", "", "10",
                     "3 March 2024, 2:59 AM", "-"});
  LateRule rule{.penalty = 10, .per = 24 * 60};
  if (has_deadline) rule.deadline = parse_clock_time("2024-03-01");
  Names all;
  for (const auto& [number, entry] : worksheet_entries(sheet)) {
    const Lateness late = judge_lateness(rule, entry.timing, {});
    all.push_back(fmt::format("{}-{}{}", late.percent, late.most, entry.draft ? " draft" : ""));
  }
  return all;
}

TEST(Worksheet, GivesLatenessExtensionsAndDrafts) {
  const std::vector<std::pair<std::string, std::string>> rows{
      {"Submitted for grading - 1 day 3 hours late - Graded", ""},
      {"Abgegeben - Verlängert bis: Montag, 4. März 2024, 09:00", ""},
      {"제출 - 금요일, 8 3월 2024, 11:59 오후 까지 연장되었습니다.", ""},
      {"已提交 - 延期到：2024年03月8日 星期五 23:59", ""},
      {"草稿（未提交） - 1 일 3 시간 늦음", ""}};
  for (const bool has_deadline : {true, false})
    EXPECT_THAT(charges(rows, has_deadline),
                ElementsAre("20-20", "0-0", "0-0", "0-0", "20-20 draft"));
  EXPECT_THAT(charges({{"Отправлено - Продлено до: 8 марта 2024, 23:59", ""}}),
              ElementsAre("0-20"));
}

TEST(Worksheet, ALaterDueDateIsAnOverrideHoweverManyHaveIt) {
  const std::string first = "1 March 2024, 11:59 PM";
  const std::string second = "2 March 2024, 11:59 PM";
  const std::string eighth = "8 March 2024, 11:59 PM";
  EXPECT_THAT(charges({{"S - ", first}, {"S - ", eighth}, {"S - ", eighth}}),
              ElementsAre("20-20", "0-0", "0-0"));
  // The earliest may be the class's, which the assignment's deadline replaces.
  EXPECT_THAT(charges({{"S - ", second}, {"S - ", eighth}}), ElementsAre("10-20", "0-0"));
}

}  // namespace
}  // namespace grader::course
