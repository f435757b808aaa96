#include "grader/course/scoring/adjustments.h"

#include <algorithm>
#include <map>
#include <utility>

#include "grader/base/text.h"

namespace grader::course {
namespace {

// By the problem's id, which is empty for the total.
using OwnAdjustments = std::map<std::string, Adjustment>;

// The problems, by their place, and the languages in which some program has passed a case.
using WorkingDrivers = std::set<std::pair<size_t, std::string>>;

WorkingDrivers working_drivers(const ClassResults& results) {
  WorkingDrivers working;
  for (const StudentResult& student : results.students) {
    for (size_t i = 0; i < student.problems.size(); ++i) {
      const ProblemResult& result = student.problems[i];
      if (result.findings && result.earned() > 0) working.emplace(i, result.findings->language);
    }
  }
  return working;
}

Doubt lateness_doubt(const std::string& student, const ProblemResult& result) {
  const auto stating = [&](Phrase meaning, const char* late) {
    return Choice{std::move(meaning),
                  {{"student", student}, {"work", result.work}, {"late", late}}};
  };
  return {kLatenessDoubt,
          result.timing.marked_late
              ? phrase("The platform does not say how late the work was.")
              : phrase("The platform does not say whether the work was in time."),
          {stating(phrase("It was in time"), "0"), stating(phrase("It was this late"), "1 day")}};
}

bool is_of_work(const Doubt& doubt) {
  return std::ranges::any_of(doubt.choices,
                             [](const Choice& choice) { return choice.row.contains("work"); });
}

class StudentAdjuster {
 public:
  StudentAdjuster(const ClassResults& results, StudentResult& student, OwnAdjustments rows,
                  const WorkingDrivers& working)
      : results_(results), student_(student), rows_(std::move(rows)), working_(working) {}

  void run() {
    student_.adjustments.clear();
    student_.adjusted_total.reset();
    student_.scored_by_hand = false;
    for (size_t i = 0; i < student_.problems.size(); ++i) {
      settle_doubts(i, student_.problems[i]);
      adjust_problem(results_.problems[i], student_.problems[i]);
    }
    const Adjustment& whole = rows_[""];
    student_.awaited.clear();
    std::optional<double> total = student_.total();
    const double by_hand = take_manual_parts(whole);
    if (total) *total += by_hand;
    total = adjusted(whole, total, results_.max_score());
    for (ProblemResult& result : student_.problems) {
      if (!result.doubts.empty()) std::swap(result.score, result.provisional_score);
    }
    student_.provisional_total = student_.is_held() ? total : std::nullopt;
    if ((whole.score || whole.penalty || !student_.manual.empty()) && !student_.is_held())
      student_.adjusted_total = total;
  }

 private:
  // Returns their points, of which lateness takes what it does of the programs'.
  double take_manual_parts(const Adjustment& whole) {
    student_.manual.clear();
    for (const auto& [problem, row] : rows_)
      student_.manual.insert(row.manual.begin(), row.manual.end());
    const bool has_work = std::ranges::any_of(student_.problems, [](const ProblemResult& result) {
      return result.status != Status::kAbsent;
    });
    double points = 0;
    for (const ManualPart& part : results_.manual_parts) {
      if (student_.manual.contains(part.name)) {
        points += student_.manual[part.name];
      } else if (has_work && !whole.score) {
        student_.awaited.push_back(part.name);
      }
    }
    student_.scored_by_hand |= points > 0;
    return timed_points_ > 0 ? points * (1 - late_points_ / timed_points_) : points;
  }

  // One that no longer has its line, as after a new hand-in, becomes a remark.
  void place_comments(const Adjustment& row, ProblemResult& result) {
    result.comments.clear();
    for (LineComment comment : row.comments) {
      const auto file = std::ranges::find_if(result.sources, [&](const ShownSource& source) {
        return comment.file.empty() || lower_case(source.name) == lower_case(comment.file);
      });
      const size_t tag = comment.place.rfind('#');
      const bool is_current = tag == std::string::npos || tag < comment.place.rfind(':') ||
                              result.program_hash.starts_with(comment.place.substr(tag + 1));
      if (file != result.sources.end() && is_current &&
          comment.line <= std::ssize(split_lines(file->text))) {
        comment.file = file->name;
        result.comments.push_back(std::move(comment));
      } else {
        remark(row,
               {"stray-comment",
                phrase("The teacher's note on line {0} of a file that was not the one graded: {1}",
                       comment.line, comment.text)});
      }
    }
    std::ranges::stable_sort(result.comments, {}, &LineComment::line);
  }

  void settle_doubts(size_t problem, ProblemResult& result) {
    const std::string& id = results_.problems[problem].id;
    const Adjustment& row = rows_[id];
    std::vector<Doubt> all = std::exchange(result.doubts, {});
    std::ranges::move(std::exchange(result.settled_doubts, {}), std::back_inserter(all));
    for (Doubt& doubt : all) {
      if (doubt.id == kLatenessDoubt) continue;  // It is worked out again.
      for (Choice& choice : doubt.choices) {
        if (choice.row.try_emplace("student", student_.student.name).second)
          choice.row["problem"] = id;
      }
      const bool settled = row.score || rows_[""].score || result.status == Status::kJudgeError ||
                           (doubt.id == kUnexplainedFileDoubt && row.file == kNobody) ||
                           (doubt.id == kUnprovenDriverDoubt &&
                            working_.contains({problem, result.findings.value().language}));
      (settled ? result.settled_doubts : result.doubts).push_back(std::move(doubt));
    }
  }

  Timing timing_of(const Adjustment& row, const ProblemResult& result) {
    Timing timing = result.timing;
    const std::string sender = result.work.substr(0, result.work.rfind('#'));
    for (const Adjustment* stating : {&std::as_const(rows_[""]), &row}) {
      for (const std::string& work : {std::string(), sender, result.work}) {
        if (!stating->late.contains(work)) continue;
        const StatedLateness& stated = stating->late.at(work);
        timing = stated.at ? result.timing : Timing{.stated = stated.by};
        if (stated.at) timing.handed_in = stated.at;
      }
    }
    return timing;
  }

  void adjust_problem(const GradedProblem& problem, ProblemResult& result) {
    const Adjustment& row = rows_[problem.id];
    const Adjustment& whole = rows_[""];
    result.unadjusted_score = result.earned();
    result.provisional_score.reset();
    std::optional<double> score = result.unadjusted_score;
    if (results_.late_rule && result.findings && score && !row.score && !whole.score) {
      const Adjustment& extending = row.extension.granted() ? row : whole;
      const Lateness late =
          judge_lateness(*results_.late_rule, timing_of(row, result), extending.extension);
      const bool matters = *score > 0 || !results_.manual_parts.empty();
      // Its row names the work, and so would settle those doubts too.
      if (late.percent != late.most && matters && std::ranges::none_of(result.doubts, is_of_work))
        result.doubts.push_back(lateness_doubt(student_.student.name, result));
      *score *= 1 - late.percent / 100;
      timed_points_ += problem.max_score;
      late_points_ += problem.max_score * late.percent / 100;
      for (const Note& note : late.remarks) remark(extending, note);
    }
    result.score = adjusted(row, score, problem.max_score);
    place_comments(row, result);
    result.adjusted = result.score != result.unadjusted_score;
  }

  std::optional<double> adjusted(const Adjustment& row, std::optional<double> score, double most) {
    if (!row.file.empty() && row.file != kNobody)
      remark(row, {"chosen-file", phrase("The teacher chose {} to be graded.",
                                         row.file.substr(0, row.file.rfind('#')))});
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
  const WorkingDrivers& working_;
  // The maximum of the problems under the late rule, and what that takes of it.
  double timed_points_ = 0;
  double late_points_ = 0;
};

}  // namespace

std::string line_place(const ProblemResult& result, const std::string& file, int line) {
  const std::string tag = result.program_hash.substr(0, 6);
  return fmt::format("{}:{}{}", file, line, tag.empty() ? "" : "#" + tag);
}

void adjust_scores(const std::vector<Adjustment>& adjustments, ClassResults& results) {
  std::map<std::string, OwnAdjustments> rows;
  for (const Adjustment& row : adjustments) rows[row.student][row.problem] = row;
  const WorkingDrivers working = working_drivers(results);
  for (StudentResult& student : results.students) {
    StudentAdjuster(results, student, rows[student.student.name], working).run();
  }
}

}  // namespace grader::course
