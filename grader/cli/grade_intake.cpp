#include "grader/cli/grade_intake.h"

#include <algorithm>
#include <numeric>

#include "grader/base/error.h"
#include "grader/cli/terminal.h"
#include "grader/course/intake/history.h"
#include "grader/course/intake/roster_match.h"
#include "grader/course/intake/teams.h"
#include "grader/course/old_results.h"

namespace grader::cli {
namespace {

// The table in `file`, which is then kept, or else the one that was kept before.
course::Roster given_or_kept_table(const fs::path& file, std::string& kept,
                                   const std::string& kept_name) {
  if (!file.empty()) return course::read_roster(kept = read_file(file), file);
  return kept.empty() ? course::Roster{} : course::read_roster(kept, kept_name);
}

}  // namespace

ClassIntake::ClassIntake(IntakeChoices choices, const fs::path& out)
    : choices_(std::move(choices)) {
  if (!choices_.drop_missing) kept_ = course::KeptWork::load(out);
  if (!kept_.old_results.empty()) {
    old_results_ = course::class_from_json(kept_.old_results, out / "hand-ins/old-results.json");
    // Every cell as it was, since Moodle imports any comment that differs.
    std::vector<size_t> columns(old_results_.worksheet.empty() ? 0
                                                               : old_results_.worksheet[0].size());
    std::iota(columns.begin(), columns.end(), 0);
    if (kept_.roster.empty()) kept_.roster = course::csv_text(old_results_.worksheet, columns);
  }
  roster_ = given_or_kept_table(choices_.roster, kept_.roster, out / "hand-ins/roster.csv");
  if (choices_.roster.empty() && !kept_.roster.empty()) {
    print_remark(fmt::format(
        "Using the roster kept in {}. If the gradebook has changed since, give a new --roster",
        out.string()));
  }
  const fs::path teams_name = choices_.teams.empty() ? out / "hand-ins/teams.csv" : choices_.teams;
  const course::Roster teams = given_or_kept_table(choices_.teams, kept_.teams, teams_name);
  if (!teams.students.empty()) course::assign_teams(teams.students, teams_name, roster_.students);
}

// A worksheet's "Participant 12" has it in the site's language.
std::string ClassIntake::anonymous_name() const {
  if (roster_.worksheet.size() < 2) return "";
  const std::string& identifier = roster_.worksheet[1].at(0);
  return identifier.substr(0, identifier.find_first_of("0123456789"));
}

std::vector<course::HandIn> ClassIntake::gather(AssignedProblems& problems,
                                                const course::DownloadLimits& limits,
                                                const course::ClassFolder& folder) {
  course::Download& download = choices_.download;
  const std::vector<course::HandIn> old =
      course::old_hand_ins(old_results_, !roster_.students.empty());
  if (download.paths.empty() && kept_.history.empty() && old.empty()) {
    throw UsageError("give a PATH to the students' work; --out keeps none from earlier runs");
  }
  download.known = roster_.students;
  for (const course::HandIn& hand_in : kept_.history) {
    if (roster_.students.empty()) download.known.push_back(hand_in.student);
  }
  const auto collect = [&] {
    fs::remove_all(folder.work());
    return course::collect_hand_ins(download, problems.file_kinds(), limits, folder.work());
  };
  // Whose a file is can depend on the problems, so inferring them takes a look of its own.
  if (problems.empty()) {
    std::vector<std::string> earlier_problems;
    if (folder.earlier() && !choices_.drop_missing) {
      for (const course::GradedProblem& problem : folder.earlier()->problems)
        earlier_problems.push_back(problem.id);
    }
    std::vector<course::HandIn> all = collect();
    all.insert(all.end(), kept_.history.begin(), kept_.history.end());
    problems.infer(all, download.paths.empty() ? fs::path(".") : download.paths.front(),
                   earlier_problems);
  }
  std::vector<course::HandIn> given = collect();
  if (given.empty() && !download.paths.empty()) {
    throw UsageError(download.paths.front().string() + ": no students' work was found there");
  }
  course::add_to_history(std::move(given), ++kept_.run, kept_.history);
  std::vector<course::HandIn> hand_ins = kept_.checked_history();
  hand_ins.insert(hand_ins.end(), old.begin(), old.end());
  course::match_roster(roster_.students, hand_ins, anonymous_name());
  course::order_class(hand_ins);
  return hand_ins;
}

}  // namespace grader::cli
