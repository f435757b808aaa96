#include "grader/course/scoring/class_results.h"

#include <algorithm>
#include <functional>

#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::course {
namespace {

void require_same_run(const ShardResults& first, const ShardResults& other) {
  const auto refuse = [&](const std::string& what) {
    throw UsageError(fmt::format("{} and {} are not shards of one run: they differ in {}",
                                 first.origin, other.origin, what));
  };
  if (first.results.shards != other.results.shards) refuse("the number of shards");
  std::vector<std::string> differences;
  for (const auto& [name, value] : first.results.fingerprints) {
    const auto theirs = other.results.fingerprints.find(name);
    if (theirs == other.results.fingerprints.end() || theirs->second != value) {
      differences.push_back(name);
    }
  }
  if (!differences.empty()) refuse(join(differences, ", "));
}

void require_each_once(const std::vector<ShardResults>& shards) {
  const int count = shards.front().results.shards;
  std::map<int, std::string> origins;
  for (const auto& [origin, results] : shards) {
    if (!origins.emplace(results.shard, origin).second) {
      throw UsageError(fmt::format("shard {}/{} is given twice: {} and {}", results.shard, count,
                                   origins[results.shard], origin));
    }
  }
  std::vector<std::string> missing;
  for (int shard = 1; shard <= count; ++shard) {
    if (!origins.contains(shard)) missing.push_back(fmt::format("{}/{}", shard, count));
  }
  if (!missing.empty()) throw UsageError("missing shards: " + clip(join(missing, ", "), 200));
}

void add_counts(const std::vector<CaseCount>& more, std::vector<CaseCount>& counts) {
  for (size_t i = 0; i < std::min(more.size(), counts.size()); ++i) {
    counts[i].programs += more[i].programs;
    for (const auto& [way, count] : more[i].failures) counts[i].failures[way] += count;
  }
}

template <typename ScoreOf>
std::optional<double> sum_of(const std::vector<ProblemResult>& problems, ScoreOf score_of) {
  double sum = 0;
  for (const ProblemResult& result : problems) {
    const std::optional<double> score = std::invoke(score_of, result);
    if (!score) return std::nullopt;
    sum += *score;
  }
  return in_hundredths(sum);
}

}  // namespace

bool StudentResult::is_in_doubt() const {
  return std::ranges::any_of(problems, &ProblemResult::is_held);
}

std::optional<double> StudentResult::total() const {
  if (!awaited.empty()) return std::nullopt;
  return adjusted_total ? adjusted_total : sum_of(problems, &ProblemResult::score);
}

std::optional<double> StudentResult::unadjusted_total() const {
  std::optional<double> sum = sum_of(problems, &ProblemResult::earned);
  for (const auto& [name, points] : manual) {
    if (sum) sum = in_hundredths(*sum + points);
  }
  return sum;
}

std::vector<Note> StudentResult::remarks() const {
  std::vector<Note> all;
  for (const ProblemResult& result : problems) {
    for (const Note& note : result.remarks) {
      if (std::ranges::count(all, note) == 0) all.push_back(note);
    }
  }
  all.insert(all.end(), adjustments.begin(), adjustments.end());
  return all;
}

std::vector<Student> ClassResults::people() const {
  std::vector<Student> all(students.size());
  std::ranges::transform(students, all.begin(), &StudentResult::student);
  return all;
}

double ClassResults::max_score() const {
  double sum = 0;
  for (const GradedProblem& problem : problems) sum += problem.max_score;
  for (const ManualPart& part : manual_parts) sum += part.max_score;
  return in_hundredths(sum);
}

bool ClassResults::has_judge_errors() const {
  return std::ranges::any_of(students, [](const StudentResult& student) {
    return std::ranges::count(student.problems, Status::kJudgeError, &ProblemResult::status) > 0;
  });
}

bool ClassResults::has_held_marks() const {
  return std::ranges::any_of(students, &StudentResult::is_held);
}

bool ClassResults::takes_feedback_archive() const {
  const auto in_team = [](const StudentResult& result) { return !result.student.team.empty(); };
  return !worksheet.empty() && std::ranges::none_of(students, in_team);
}

ClassResults merge_shards(std::vector<ShardResults> shards) {
  for (const ShardResults& shard : shards) require_same_run(shards.front(), shard);
  require_each_once(shards);
  std::vector<StudentResult> students;
  for (ShardResults& shard : shards) {
    std::ranges::move(shard.results.students, std::back_inserter(students));
  }
  ClassResults merged = std::move(shards.front().results);
  for (size_t shard = 1; shard < shards.size(); ++shard) {
    for (size_t i = 0; i < merged.problems.size(); ++i)
      add_counts(shards[shard].results.problems.at(i).cases, merged.problems[i].cases);
  }
  if (students.size() != merged.class_size) {
    throw UsageError(fmt::format("the shards hold {} students, but the class has {}",
                                 students.size(), merged.class_size));
  }
  std::ranges::sort(students, {}, &StudentResult::position);
  merged.students = std::move(students);
  merged.shard = merged.shards = 1;
  return merged;
}

}  // namespace grader::course
