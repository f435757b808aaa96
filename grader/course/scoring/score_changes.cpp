#include "grader/course/scoring/score_changes.h"

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/text.h"
#include "grader/course/intake/roll_call.h"

namespace grader::course {
namespace {

void add_reason(Phrase& reasons, const Phrase& more) {
  if (!more.empty()) reasons = reasons.empty() ? more : phrase("{} {}", reasons, more);
}

// For each student now, the same student before: by the name, or by an id if a roster has changed
// that.
std::vector<const StudentResult*> former_selves(const ClassResults& before,
                                                const ClassResults& after) {
  std::map<std::string, const StudentResult*> left;
  for (const StudentResult& student : before.students) left[student.student.name] = &student;
  std::vector<const StudentResult*> selves(after.students.size());
  std::vector<Student> newcomers;
  std::vector<size_t> places;
  for (size_t i = 0; i < selves.size(); ++i) {
    if (const auto same = left.extract(after.students[i].student.name)) {
      selves[i] = same.mapped();
    } else {
      newcomers.push_back(after.students[i].student);
      places.push_back(i);
    }
  }
  const RollCall roll(newcomers);
  for (const auto& [name, student] : left) {
    const std::optional<size_t> row = roll.claim_of(student->student).row;
    if (row && selves[places[*row]] == nullptr) selves[places[*row]] = student;
  }
  return selves;
}

// The cases that are failed in `one` and not in `other`.
std::string failed_only_in(const ProblemResult& one, const ProblemResult& other) {
  constexpr size_t kLongestList = 120;
  std::vector<std::string> names;
  for (const auto& [name, way] : one.failed_cases) {
    if (!other.failed_cases.contains(name)) names.push_back(name);
  }
  return clip(join(names, ", "), kLongestList);
}

// What changed for the whole class.
Phrase changed_conditions(const ClassResults& before, const ClassResults& after) {
  const auto differs = [&](const char* name) {
    return before.fingerprints.contains(name) && after.fingerprints.contains(name) &&
           before.fingerprints.at(name) != after.fingerprints.at(name);
  };
  if (differs("the problems")) return phrase("The problems changed.");
  Phrase reasons;
  if (differs("the suite"))
    add_reason(reasons, phrase("The tests or the problem's programs changed."));
  if (differs("the problems' limits") || differs("the limits or languages"))
    add_reason(reasons, phrase("The limits or the languages' settings changed."));
  if (before.max_score() != after.max_score() || (!differs("the suite") && differs("the scoring")))
    add_reason(reasons, phrase("The scoring changed."));
  return reasons;
}

Phrase problem_reason(const ProblemResult& before, const ProblemResult& after,
                      const Phrase& conditions) {
  if (!after.findings) return after.remarks.empty() ? conditions : after.remarks.back().text;
  const std::string& file = after.findings->submission;
  if (before.status == Status::kJudgeError)
    return phrase("The grader no longer fails on {}.", file);
  if (!before.findings) return phrase("There was no program to grade, and now there is {}.", file);
  const bool comparable = !before.program_hash.empty();
  if (comparable ? before.program_hash != after.program_hash
                 : before.findings->submission != file) {
    return phrase("A different program was graded: {}.", file);
  }
  Phrase reasons = conditions;
  if (reasons.empty()) {
    reasons = comparable ? phrase("The same program ran differently.")
                         : phrase("The program was graded afresh, and may be a different one.");
  }
  if (const std::string names = failed_only_in(after, before); !names.empty())
    add_reason(reasons, phrase("Now fails: {}.", names));
  if (const std::string names = failed_only_in(before, after); !names.empty())
    add_reason(reasons, phrase("No longer fails: {}.", names));
  return reasons;
}

Phrase adjustment_reason(const StudentResult& before, const StudentResult& after) {
  Phrase reasons;
  for (const auto& [part, points] : after.manual) {
    if (!before.manual.contains(part) || before.manual.at(part) != points)
      add_reason(reasons, phrase("{}: {}.", part, points));
  }
  for (const Note& note : after.adjustments) {
    if (std::ranges::count(before.adjustments, note) == 0) add_reason(reasons, note.text);
  }
  for (const Note& note : before.adjustments) {
    if (std::ranges::count(after.adjustments, note) == 0)
      add_reason(reasons, phrase("No longer applies: {}", note.text));
  }
  return reasons;
}

}  // namespace

std::vector<ScoreChange> score_changes(const ClassResults& before, const ClassResults& after) {
  const Phrase conditions = changed_conditions(before, after);
  const std::vector<const StudentResult*> selves = former_selves(before, after);
  // A shard's students come and go as the class grows.
  const bool whole = before.shards == 1 && after.shards == 1;
  std::vector<ScoreChange> changes;
  for (size_t i = 0; i < selves.size(); ++i) {
    const StudentResult& now = after.students[i];
    if (selves[i] == nullptr) {
      if (whole) changes.push_back({now.student, {}, now.total(), phrase("New in the class.")});
      continue;
    }
    ScoreChange change{now.student, selves[i]->total(),           now.total(),
                       {},          selves[i]->provisional_total, now.provisional_total};
    for (size_t part = 0; part < after.problems.size(); ++part) {
      const std::string& id = after.problems[part].id;
      const auto same = std::ranges::find(before.problems, id, &GradedProblem::id);
      if (same == before.problems.end()) continue;
      const ProblemResult& was = selves[i]->problems[same - before.problems.begin()];
      if (was.earned() == now.problems[part].earned()) continue;
      const Phrase reason = problem_reason(was, now.problems[part], conditions);
      add_reason(change.why, after.problems.size() > 1 ? phrase("{}: {}", id, reason) : reason);
    }
    if (change.why.empty() && change.before == change.after) continue;
    add_reason(change.why, adjustment_reason(*selves[i], now));
    if (now.is_held() != selves[i]->is_held())
      add_reason(change.why, now.is_held() ? phrase("The mark is held.")
                                           : phrase("The mark is no longer held."));
    if (change.why.empty()) change.why = conditions;
    changes.push_back(std::move(change));
  }
  const std::set<const StudentResult*> staying(selves.begin(), selves.end());
  for (const StudentResult& student : before.students) {
    if (whole && !staying.contains(&student))
      changes.push_back({student.student, student.total(), {}, phrase("No longer in the class.")});
  }
  return changes;
}

}  // namespace grader::course
