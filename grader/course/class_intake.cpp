#include "grader/course/class_intake.h"

#include <algorithm>
#include <numeric>

#include "grader/base/error.h"
#include "grader/course/intake/history.h"
#include "grader/course/intake/teams.h"
#include "grader/course/old_results.h"
#include "grader/course/store/class_json.h"

namespace grader::course {
namespace {

// The table in `file`, which is then kept, or else the one that was kept before.
Roster given_or_kept_table(const fs::path& file, std::string& kept, const std::string& kept_name) {
  if (!file.empty()) return read_roster(kept = read_file(file), file);
  return kept.empty() ? Roster{} : read_roster(kept, kept_name);
}

}  // namespace

ClassIntake::ClassIntake(IntakeChoices choices, const fs::path& out)
    : choices_(std::move(choices)) {
  if (!choices_.drop_missing) kept_ = KeptWork::load(out);
  if (!kept_.old_results.empty()) {
    old_results_ = class_from_json(kept_.old_results, out / "hand-ins/old-results.json");
    // Every cell as it was, since Moodle imports any comment that differs.
    std::vector<size_t> columns(old_results_.worksheet.empty() ? 0
                                                               : old_results_.worksheet[0].size());
    std::iota(columns.begin(), columns.end(), 0);
    if (kept_.roster.empty()) kept_.roster = csv_text(old_results_.worksheet, columns);
  }
  roster_ = given_or_kept_table(choices_.roster, kept_.roster, out / "hand-ins/roster.csv");
  const fs::path teams_name = choices_.teams.empty() ? out / "hand-ins/teams.csv" : choices_.teams;
  const Roster teams = given_or_kept_table(choices_.teams, kept_.teams, teams_name);
  if (!teams.students.empty()) assign_teams(teams.students, teams_name, roster_.students);
  Download& download = choices_.download;
  if (download.paths.empty() && kept_.history.empty() && old_results_.students.empty())
    throw UsageError("give a PATH to the students' work; --out keeps none from earlier runs");
  download.known = roster_.students;
  for (const HandIn& hand_in : kept_.history) {
    if (roster_.students.empty()) download.known.push_back(hand_in.student);
    download.earlier_names.push_back(hand_in.platform_name);
  }
}

std::vector<HandIn> ClassIntake::collect(const FileKinds& kinds, const DownloadLimits& limits,
                                         const fs::path& work) const {
  fs::remove_all(work);
  const std::vector<fs::path>& paths = choices_.download.paths;
  std::vector<HandIn> given = collect_hand_ins(choices_.download, kinds, limits, work);
  if (given.empty() && !paths.empty())
    throw UsageError(paths.front().string() + ": no students' work was found there");
  return given;
}

ClassList ClassIntake::add(std::vector<HandIn> given, const FileKinds& kinds) {
  add_to_history(std::move(given), ++kept_.run, kept_.history);
  record_worksheet_times(roster_, choices_.roster.empty() ? 0 : kept_.run, kept_.history);
  std::vector<HandIn> all = old_hand_ins(old_results_, roster_);
  std::ranges::move(kept_.checked_history(), std::back_inserter(all));
  return {roster_, std::move(all), kinds.all_titles()};
}

}  // namespace grader::course
