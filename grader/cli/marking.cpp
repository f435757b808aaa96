#include "grader/cli/marking.h"

#include <algorithm>
#include <set>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/cli/terminal.h"
#include "grader/course/intake/adjustments_file.h"
#include "grader/course/store/class_folder.h"

namespace grader::cli {
namespace {

constexpr const char* kKeptAdjustments = "adjustments.csv";

std::vector<course::Student> students_of(const auto& owners) {
  std::vector<course::Student> students;
  students.reserve(owners.size());
  for (const auto& owner : owners) students.push_back(owner.student);
  return students;
}

// A file of adjustments for one class, on its way into the results.
class AdjustmentsFile {
 public:
  AdjustmentsFile(fs::path file, std::vector<course::Student> students,
                  std::vector<course::GradedProblem> problems)
      : file_(std::move(file)),
        bytes_(read_file(file_)),
        students_(std::move(students)),
        problems_(std::move(problems)),
        rows_(course::read_adjustments(bytes_, file_, students_, problems_)) {}

  const std::vector<course::Adjustment>& rows() const { return rows_; }
  const std::string& bytes() const { return bytes_; }

  void keep_in(const fs::path& out) const {
    print_remark(fmt::format("Adjustments from {}: {}", file_.string(), rows_.size()));
    const fs::path kept = out / kKeptAdjustments;
    if (fs::exists(kept)) {
      const std::string earlier = read_file(kept);
      if (earlier == bytes_) return;
      const std::string lost = losers(earlier);
      print_remark(fmt::format("They replace those in {}{}", kept.string(),
                               lost.empty() ? "" : ", and no longer have a row for: " + lost));
    }
    write_file(kept, bytes_);
  }

 private:
  std::string losers(const std::string& earlier) const {
    std::set<std::string> names;
    try {
      for (const auto& row : course::read_adjustments(earlier, "", students_, problems_))
        names.insert(row.student);
    } catch (const UsageError&) {
      return "";  // That may be why they are replaced.
    }
    for (const course::Adjustment& row : rows_) names.erase(row.student);
    return join({names.begin(), names.end()}, ", ");
  }

  fs::path file_;
  std::string bytes_;
  std::vector<course::Student> students_;
  std::vector<course::GradedProblem> problems_;
  std::vector<course::Adjustment> rows_;
};

// The column of the last run comes first, since by now it may be full of that run's marks.
std::vector<std::string> column_titles(const course::Assignment& assignment,
                                       const std::vector<course::GradedProblem>& problems,
                                       const fs::path& out) {
  std::vector<std::string> titles;
  if (fs::exists(out / course::kResultsFile)) {
    const auto earlier = course::ClassFolder::read_results(out).canvas;
    if (earlier) titles.push_back(earlier->heading);
  }
  titles.push_back(assignment.title);
  if (assignment.title.empty() && problems.size() == 1) {
    const course::GradedProblem& only = problems.front();
    titles.insert(titles.end(), {only.title.english, only.title.korean, only.id});
  }
  return titles;
}

std::string rule_text(const course::LateRule& rule) {
  return fmt::format("{} {} {} {} {} {}", rule.deadline.value_or(-1), rule.penalty, rule.per,
                     rule.grace, rule.most, rule.cutoff.value_or(-1));
}

void require_graded_file(const course::Adjustment& row, const course::ClassResults& results) {
  const auto& problems = results.problems;
  const size_t index =
      std::ranges::find(problems, row.problem, &course::GradedProblem::id) - problems.begin();
  for (const course::StudentResult& student : results.students) {
    if (student.student.name != row.student) continue;
    const auto& findings = student.problems.at(index).findings;
    if (findings && course::names_file(row, findings->submission)) return;
  }
  throw UsageError(
      fmt::format("{}: the shards did not grade {}; grade them with this file as "
                  "--adjustments",
                  row.place, row.file));
}

}  // namespace

std::vector<Option> Marking::options() {
  return {
      path_option("--adjustments", "CSV", "Scores, penalties, extensions and notes by hand", file_),
      {"--column", "NAME", "The assignment to fill in, if the roster is a Canvas gradebook",
       [this](const std::string& text) { column_name_ = text; }}};
}

void Marking::prepare(const course::Assignment& assignment, const ClassIntake& intake,
                      const std::vector<course::ProblemGrader>& graders,
                      std::vector<course::HandIn>& hand_ins, const fs::path& out) {
  std::vector<course::GradedProblem> problems;
  problems.reserve(graders.size());
  for (const course::ProblemGrader& owner : graders) problems.push_back(owner.summary());
  const course::Roster& roster = intake.roster();
  late_rule_ = assignment.late_rule;
  scale_ = course::worksheet_scale(roster.worksheet, assignment.scale);
  if (!column_name_.empty()) {
    column_ = course::named_canvas_column(
        roster.canvas.value_or(std::vector<course::CanvasColumn>()), column_name_);
  } else if (roster.canvas) {
    column_ =
        course::likely_canvas_column(*roster.canvas, column_titles(assignment, problems, out));
  }
  if (column_) column_->fresh = intake.roster_is_given();
  const fs::path source = file_.empty() ? out / kKeptAdjustments : file_;
  if (file_.empty() && !fs::exists(source)) return;
  const AdjustmentsFile file(source, students_of(hand_ins), problems);
  adjustments_ = file.rows();
  course::mark_chosen_files(adjustments_, hand_ins);
  fingerprint_ = content_name(file.bytes());
  file.keep_in(out);
}

void Marking::apply(course::ClassResults& results) const {
  results.late_rule = late_rule_;
  results.canvas = column_;
  results.scale = scale_;
  results.fingerprints["the adjustments"] = fingerprint_;
  results.fingerprints["the late rule"] = late_rule_ ? rule_text(*late_rule_) : "";
  course::adjust_scores(adjustments_, results);
}

void adjust_merged(course::ClassResults& results, const std::vector<fs::path>& shards,
                   const fs::path& out) {
  fs::path source;
  for (const fs::path& folder : {out, shards.front()}) {
    const fs::path file = folder / kKeptAdjustments;
    if (!fs::exists(file)) continue;
    if (source.empty() || fs::last_write_time(file) > fs::last_write_time(source)) source = file;
  }
  if (source.empty()) return;
  const AdjustmentsFile file(source, students_of(results.students), results.problems);
  for (const course::Adjustment& row : file.rows()) {
    if (!row.file.empty()) require_graded_file(row, results);
  }
  course::adjust_scores(file.rows(), results);
  file.keep_in(out);
}

}  // namespace grader::cli
