#include "grader/course/scoring/adjustments.h"

#include <algorithm>
#include <map>

#include "grader/course/intake/worksheet.h"

namespace grader::course {
namespace {

// By the problem's id, which is empty for the total.
using OwnAdjustments = std::map<std::string, Adjustment>;

using Timings = std::map<std::string, Timing>;

Timing timing_of(const Student& student, const ProblemResult& result, const Timings& worksheet) {
  if (!student.moodle_id.empty() && worksheet.contains(student.moodle_id)) {
    // A worksheet has only the time of the latest hand-in.
    const bool earlier = std::ranges::count(result.remarks, "earlier-hand-in", &Note::id) > 0;
    const Timing& latest = worksheet.at(student.moodle_id);
    return earlier ? Timing{} : latest;
  }
  Timing timing{.handed_in = parse_clock_time(result.handed_in), .marked_late = result.marked_late};
  // Canvas marks each late file, so it is silent only about work that was in time.
  if (!student.canvas_id.empty() && !timing.marked_late) timing.late_by = 0;
  return timing;
}

class StudentAdjuster {
 public:
  StudentAdjuster(const ClassResults& results, StudentResult& student, OwnAdjustments rows,
                  const Timings& worksheet)
      : results_(results), student_(student), rows_(std::move(rows)), worksheet_(worksheet) {}

  void run() {
    student_.adjustments.clear();
    student_.adjusted_total.reset();
    student_.scored_by_hand = false;
    for (size_t i = 0; i < student_.problems.size(); ++i) {
      adjust_problem(results_.problems[i], student_.problems[i]);
    }
    const Adjustment& whole = rows_[""];
    const std::optional<double> total = adjusted(whole, student_.total(), results_.max_score());
    if (whole.score || whole.penalty) student_.adjusted_total = total;
  }

 private:
  void adjust_problem(const GradedProblem& problem, ProblemResult& result) {
    const Adjustment& row = rows_[problem.id];
    const Adjustment& whole = rows_[""];
    result.unadjusted_score = result.earned();
    std::optional<double> score = result.unadjusted_score;
    if (results_.late_rule && result.findings && score && !row.score && !whole.score) {
      const Adjustment& extending = row.extension.granted() ? row : whole;
      const Lateness late =
          judge_lateness(*results_.late_rule, timing_of(student_.student, result, worksheet_),
                         extending.extension);
      *score *= 1 - late.percent / 100;
      for (const Note& note : late.remarks) remark(extending, note);
    }
    result.score = adjusted(row, score, problem.max_score);
    result.adjusted = result.score != result.unadjusted_score;
  }

  std::optional<double> adjusted(const Adjustment& row, std::optional<double> score, double most) {
    if (!row.file.empty())
      remark(row, {"chosen-file", phrase("The teacher chose {} to be graded.", row.file)});
    if (const Extension& more = row.extension; more.granted()) {
      remark(row, {"extension", more.until ? phrase("Extension until {}.", clock_text(*more.until))
                                           : phrase("Extension of {}.", span_phrase(more.span))});
    }
    if (row.score) {
      score = in_hundredths(row.score->points_of(most));
      student_.scored_by_hand = true;
      remark(row, {"score-set", phrase("The teacher set the score to {0} of {1}.", *score,
                                       in_hundredths(most))});
    }
    if (const std::optional<Amount>& penalty = row.penalty) {
      if (score) score = std::max(0.0, *score - penalty->points_of(*score));
      remark(row,
             {"deduction", penalty->percent
                               ? phrase("The teacher took off {}%.", penalty->value)
                               : phrase("Points taken off by the teacher: {}.", penalty->value)});
    }
    if (!row.note.empty()) remark(row, {"note", phrase("The teacher's note: {}", row.note)});
    return score ? std::optional(in_hundredths(*score)) : std::nullopt;
  }

  void remark(const Adjustment& row, Note note) {
    if (!row.problem.empty() && results_.problems.size() > 1)
      note.text = phrase("{}: {}", row.problem, note.text);
    if (std::ranges::count(student_.adjustments, note) == 0)
      student_.adjustments.push_back(std::move(note));
  }

  const ClassResults& results_;
  StudentResult& student_;
  OwnAdjustments rows_;
  const Timings& worksheet_;
};

}  // namespace

void adjust_scores(const std::vector<Adjustment>& adjustments, ClassResults& results) {
  std::map<std::string, OwnAdjustments> rows;
  for (const Adjustment& row : adjustments) rows[row.student][row.problem] = row;
  const Timings timings = worksheet_timings(results.worksheet);
  for (StudentResult& student : results.students) {
    StudentAdjuster(results, student, rows[student.student.name], timings).run();
  }
}

}  // namespace grader::course
