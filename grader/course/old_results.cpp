#include "grader/course/old_results.h"

#include <algorithm>
#include <regex>
#include <utility>

#include "grader/course/intake/class_list.h"

namespace grader::course {
namespace {

// Undoes name_apart.
std::string without_bracket(const Student& student) {
  const size_t at = student.name.rfind(" (");
  if (at == std::string::npos) return student.name;
  const std::string bracket = student.name.substr(at + 1);
  const std::string id = telling_id(student);
  static const std::regex number(R"(\(\d{1,2}\))");
  const bool added =
      id.empty() ? std::regex_match(bracket, number) : bracket == fmt::format("({})", id);
  return added ? student.name.substr(0, at) : student.name;
}

}  // namespace

std::vector<HandIn> old_hand_ins(const ClassResults& old, const Roster& roster) {
  std::vector<HandIn> hand_ins;
  for (const StudentResult& student : old.students) {
    const auto without_work = [](const ProblemResult& result) {
      return result.status == Status::kAbsent;
    };
    if (!roster.students.empty() && std::ranges::all_of(student.problems, without_work)) continue;
    const auto own = std::make_shared<OldResult>();
    for (size_t i = 0; i < old.problems.size(); ++i) {
      own->results[old.problems[i].id] = student.problems.at(i);
      own->max_scores[old.problems[i].id] = old.problems[i].max_score;
    }
    HandIn& hand_in = hand_ins.emplace_back(HandIn{.student = student.student, .old_result = own});
    hand_in.student.name = without_bracket(student.student);
    hand_in.late = std::ranges::count(student.remarks(), "late", &Note::id) > 0;
    if (!student.student.canvas_id.empty()) hand_in.platform = Platform::kCanvas;
    if (!student.student.moodle_id.empty()) hand_in.platform = Platform::kMoodle;
  }
  record_worksheet_times({.students = roster.students, .worksheet = old.worksheet}, 0, hand_ins);
  return hand_ins;
}

bool OldResult::was_graded(const std::string& problem) const {
  return results.contains(problem) && results.at(problem).status == Status::kGraded;
}

ProblemResult OldResult::carried_over(const GradedProblem& problem) const {
  if (!results.contains(problem.id)) {
    return {.status = Status::kNoCode,
            .score = 0,
            .groups = problem.groups,
            .doubts = {{"missing-work",
                        phrase("The earlier run kept no files, so this problem cannot be graded. "
                               "Give the work again."),
                        {{phrase("There is none"), {{"score", "0"}}}}}}};
  }
  ProblemResult result = results.at(problem.id);
  result.score = result.earned();
  result.adjusted = false;
  result.provisional_score.reset();
  result.case_verdicts.clear();
  const auto rescaled = [](double score, double from, double to) {
    return from == to || from == 0 ? score : in_hundredths(score / from * to);
  };
  if (result.score)
    result.score = rescaled(*result.score, max_scores.at(problem.id), problem.max_score);
  const std::vector<GroupResult> groups = std::exchange(result.groups, problem.groups);
  for (GroupResult& group : result.groups) {
    const auto same = std::ranges::find(groups, group.name, &GroupResult::name);
    if (same == groups.end()) continue;
    group.score = rescaled(same->score, same->max_score, group.max_score);
    group.cases = same->cases;
  }
  if (result.status != Status::kAbsent) {
    add_note(result.remarks, {"not-regraded", phrase("This result is from an earlier run that kept "
                                                     "no files, so it was not graded again.")});
  }
  return result;
}

}  // namespace grader::course
