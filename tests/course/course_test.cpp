#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/course/intake/roster.h"
#include "grader/course/scoring/assignment.h"
#include "grader/course/scoring/rubric.h"
#include "grader/course/store/frozen_suite.h"

namespace grader::course {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Rule = GroupScoring::Rule;

std::string listed(std::string_view roster) {
  std::vector<std::string> rows;
  for (const Student& s : read_roster(roster, "r.csv").students)
    rows.push_back(s.name + "/" + s.id);
  return join(rows, " ");
}

TEST(Roster, MeansTheSameHoweverItWasSaved) {
  for (const char* text : {
           "name,id\n김철수,2001\nAnn Lee,2002\n",
           "```\nname,id\n---,---\n김철수,2001\nAnn Lee,2002\n```\n",
           "\xef\xbb\xbf\"Name\";\"Student ID\"\r\n김철수;2001\r\n;\r\n\r\nAnn Lee;2002",
           "sep=;\nWeek 3, spring;\n학번;이름\n2001;김철수\n2002;Ann  Lee \n합계;2\n",
           "\xc0\xcc\xb8\xa7\tid\n\xb1\xe8\xc3\xb6\xbc\xf6\t2001.0\nAnn Lee\t=\"2002\"\n",
           "First name,Last name,ID number\n철수,김,2001\nAnn,Lee,2002\nAnn,Lee,2002\n",
           "2001,김철수\n2002,Ann\xc2\xa0Lee\n",
       }) {
    EXPECT_EQ(listed(text), "김철수/2001 Ann Lee/2002") << text;
  }
}

TEST(Roster, NamesTheCauseOfARefusal) {
  for (const auto& example : std::vector<std::pair<std::string, std::string>>{
           {"nmae,id\nAnn,1\n", "did you mean 'name'"},
           {"name,id\n\"Ann,1\n", "r.csv:2: a quotation mark"},
           {"name,id\nAnn,2.02E+09\n", "r.csv:2: a spreadsheet has rounded"},
           {"who,what\nAnn,x\n", "no column of names"},
           {"PK\x03\x04", "save it as CSV"},
           {"name\n", "lists nobody"}}) {
    EXPECT_THAT([&] { listed(example.first); },
                ThrowsMessage<UsageError>(HasSubstr(example.second)));
  }
}

TEST(Csv, ReadsBackWhatItWrites) {
  const auto cell = rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab ,;\"\n")));
  EXPECT_TRUE(rc::check([&] {
    CsvRow row = *rc::gen::container<CsvRow>(cell);
    row.emplace_back("end");
    std::string text = csv_text({row});
    std::erase(text, '\r');
    RC_ASSERT(parse_csv(text, ',', "").at(0).cells == row);
  }));
}

TEST(Csv, DisarmsFormulasButNotNumbers) {
  EXPECT_EQ(csv_text({{"=1+1", "@x", "-2+3", "+A1", "-2", "-"}}), "'=1+1,'@x,'-2+3,'+A1,-2,-\r\n");
}

TEST(Assignment, WeightsShareOutTheMaximumInEachSpelling) {
  for (const char* text : {"problems: {a: 1, b: 3}", "problems: [{a: 25%}, {b: 75%}]",
                           "problems: [{problem: a, weight: 10}, {problem: b, weight: 30}]"}) {
    const Assignment read = read_assignment(Yaml::parse(text, "a.yaml"), "", 100);
    EXPECT_EQ(read.parts.at(0).points, 25) << text;
    EXPECT_EQ(read.parts.at(1).points, 75) << text;
  }
}

TEST(Assignment, NamesTheCauseOfARefusal) {
  for (const auto& example : std::vector<std::pair<std::string, std::string>>{
           {"problem: [a]", "did you mean 'problems'"},
           {"problems: [{problem: a, wieght: 1}]", "did you mean 'weight'"},
           {"problems: [a, {b: 1}]", "a has no weight"},
           {"{format: 2, problems: [a]}", "newer format"}}) {
    EXPECT_THAT([&] { read_assignment(Yaml::parse(example.first, "a.yaml"), "", 100); },
                ThrowsMessage<UsageError>(HasSubstr(example.second)));
  }
}

TEST(FrozenSuite, KeepsEveryByteAndFlag) {
  const TemporaryFolder folder;
  FrozenSuite suite(folder.path() / "scratch");
  suite.seed = 7;
  suite.entries = {suite.store({"a", "g", "\xff\r\n", ""}),
                   suite.store({"b", "g", "1\n", std::nullopt, true})};
  suite.save(folder.path() / "s.json");
  const FrozenSuite read = FrozenSuite::load(folder.path() / "s.json", folder.path() / "other");
  EXPECT_EQ(read.seed, 7);
  EXPECT_EQ(read.read(read.entries.at(0)).input, "\xff\r\n");
  EXPECT_EQ(read.read(read.entries.at(0)).answer, "");
  EXPECT_EQ(read.read(read.entries.at(1)).answer, std::nullopt);
  EXPECT_TRUE(read.entries.at(1).unanswerable);
}

// Scores a program whose cases, in the groups that `groups` spells, go as `results` spells: pass,
// wrong, time-out, out of memory, too much output, debug output, input.txt, half credit, partly
// right. Gives the score and which cases were run.
std::pair<double, std::string> scored(const std::string& groups, const std::string& results,
                                      const std::map<std::string, GroupRule>& own = {}) {
  const GradingSettings settings{
      .groups = {{"a", 1, Rule::kAllOrNothing}, {"p", 3, Rule::kProportional}, {"unused", 9}},
      .other_groups = {"", 4, Rule::kProportional},
      .max_score = 100,
      .most_overruns = 2,
      .penalties = {{"debug-output", 20}, {"needs-input-txt", 100}}};
  const std::map<char, CaseOutcome> outcomes{{'.', {}},
                                             {'w', {judge::Verdict::kWA}},
                                             {'t', {judge::Verdict::kTLE}},
                                             {'m', {judge::Verdict::kMLE}},
                                             {'o', {judge::Verdict::kOLE}},
                                             {'d', {judge::Verdict::kWA, 1, {"debug-output"}}},
                                             {'i', {judge::Verdict::kAC, 1, {"needs-input-txt"}}},
                                             {'h', {judge::Verdict::kAC, 0.5}},
                                             {'p', {judge::Verdict::kWA, 0.5}}};
  Suite suite;
  for (const char group : groups)
    suite.push_back({.group = (own.empty() ? "" : "secret/") + std::string(1, group)});
  const auto scheme = own.empty() ? nullptr : std::make_shared<ScoringScheme>(ScoringScheme{own});
  const Rubric rubric({.scheme = scheme}, suite, settings, std::nullopt);
  std::string run(groups.size(), '-');
  const Outcomes got = rubric.walk([&](size_t i) { return outcomes.at(run[i] = results[i]); });
  return {rubric.mark(got).score, run};
}

TEST(Rubric, ScoresAndSkipsByTheStatedRule) {
  using testing::Pair;
  EXPECT_THAT(scored("aappp", "....."), Pair(100, "....."));
  EXPECT_THAT(scored("aappp", "w..w."), Pair(50, "w-.w."));
  EXPECT_THAT(scored("pppaa", "t.t.."), Pair(50, "t.t.."));
  EXPECT_THAT(scored("pppaa", "mo..."), Pair(25, "mo-.."));
  EXPECT_THAT(scored("apxy", "..w."), Pair(75, "..w."));
}

TEST(Rubric, APenaltyCostsItsShareOfTheCasesItTouches) {
  EXPECT_EQ(scored("aappp", "ddddd").first, 80);
  EXPECT_EQ(scored("aappp", "....d").first, 95);
  EXPECT_EQ(scored("aappp", "iiiii").first, 0);
}

TEST(Rubric, PartialPointsCountOnlyWhereCasesAddUp) {
  EXPECT_EQ(scored("aappp", "..p..").first, 87.5);
  EXPECT_EQ(scored("aappp", "p....").first, 75);
}

TEST(Rubric, AProblemsOwnScoringIsInPoints) {
  using testing::Pair;
  constexpr auto kAlways = GroupRule::Accepts::kAlways;
  const std::map<std::string, GroupRule> own{
      {"secret", {.accepts = kAlways}},
      {"secret/x", {.points = GroupRule::Points::kLowest, .case_points = 10}},
      {"secret/y",
       {.accepts = kAlways,
        .stops_at_failure = true,
        .requires_groups = {"secret/x"},
        .case_points = 10}}};
  EXPECT_THAT(scored("xxyyy", "h..w.", own), Pair(15, "h..w-"));
  EXPECT_THAT(scored("xxyyy", ".w...", own), Pair(0, ".w---"));
  EXPECT_THAT(scored("yyyxx", "....w", own), Pair(0, "....w"));
}

}  // namespace
}  // namespace grader::course
