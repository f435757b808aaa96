#include "grader/course/class_grader.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <set>

#include "grader/base/hash.h"
#include "grader/base/interrupt.h"
#include "grader/base/pool.h"
#include "grader/base/text.h"
#include "grader/course/intake/history.h"
#include "grader/course/intake/names.h"
#include "grader/course/old_results.h"

namespace grader::course {
namespace {

// Distinct even on a file system that ignores case.
std::string unused_page(const std::string& name, std::set<std::string>& used) {
  std::string stem = safe_file_name(name);
  for (int number = 2; !used.insert(lower_case(stem)).second; ++number) {
    stem = fmt::format("{} {}", safe_file_name(name), number);
  }
  return "feedback/" + stem + ".html";
}

void add_students(const ClassRun& run, ClassResults& results) {
  results.class_size = run.students.size();
  for (const GradedProblem& problem : results.problems)
    results.fingerprints["the problems"] += problem.id + " ";
  std::set<std::string> pages;
  std::string everyone;
  for (size_t position = 0; position < run.students.size(); ++position) {
    const StudentWork& work = run.students[position];
    everyone += work.student.name + "\n";
    for (const HandIn& hand_in : work.hand_ins) everyone += content_key(hand_in);
    const std::string page = unused_page(work.student.name, pages);
    if (!run.selects(position)) continue;
    results.students.push_back(
        {work.student, position, page, std::vector<ProblemResult>(results.problems.size())});
    for (size_t i = 0; i < work.own; ++i)
      results.students.back().hand_ins.push_back(hand_in_label(work.hand_ins[i]));
  }
  results.fingerprints["the students or their files"] = content_name(everyone);
}

Note judge_error_remark(const std::exception& error) {
  return {"judge-error", phrase("The grader failed, so there is no score yet: {}", error.what())};
}

std::vector<Placed> placed_or_failed(const StudentWork& work, const PlacingRules& rules) {
  try {
    return place_work(work, rules);
  } catch (const std::exception& error) {
    throw_if_interrupted();
    return std::vector(
        rules.bench.examiners.size(),
        Placed{.status = Status::kJudgeError, .remarks = {judge_error_remark(error)}});
  }
}

// One student's answer to one problem.
struct QueuedJob {
  const Placed* placed;
  const Examiner* examiner;
  ProblemResult* result;
  GradedProblem* problem;
  const StudentWork* work;
};

// A program that several hand in, as a team's members do, waits for a second round in which its
// record is there. So it runs once, and they cannot get different scores. Those that could take
// longest come first, so that no worker is left alone with one at the end.
std::array<std::vector<QueuedJob>, 2> in_rounds(const ClassRun& run,
                                                const std::vector<std::vector<Placed>>& work,
                                                ClassResults& results) {
  const Bench& bench = run.rules.bench;
  std::array<std::vector<QueuedJob>, 2> rounds;
  std::set<std::pair<std::string, size_t>> queued;
  for (size_t student = 0; student < work.size(); ++student) {
    for (size_t i = 0; i < bench.examiners.size(); ++i) {
      const Placed& placed = work[student][i];
      const bool repeats = placed.program && !queued.emplace(placed.program->hash, i).second;
      rounds.at(repeats ? 1 : 0)
          .push_back({&placed, bench.examiners[i], &results.students[student].problems[i],
                      &results.problems[i], &run.students[results.students[student].position]});
    }
  }
  std::ranges::stable_sort(rounds[0], std::greater(), [&](const QueuedJob& job) {
    if (!job.placed->program) return 0.0;
    const std::string language = bench.kinds.language_of(job.placed->program->source.file);
    return bench.toolchain.with_allowance(bench.toolchain.base_limits(), language).cpu_seconds;
  });
  return rounds;
}

GradedProgram do_job(const QueuedJob& job) {
  const Placed& placed = *job.placed;
  GradedProgram graded{{.status = placed.status, .score = 0, .groups = job.problem->groups}};
  ProblemResult& result = graded.result;
  try {
    if (placed.program) {
      graded = job.examiner->grade(placed.program->source);
      result.findings.value().submission = placed.program->file->name;
      result.program_hash = placed.program->hash;
      if (const auto shown = job.work->shown_cases.find(job.problem->id);
          shown != job.work->shown_cases.end())
        result.findings->disclosed = job.examiner->run_cases(placed.program->source, shown->second);
    } else if (placed.hand_in != nullptr && placed.hand_in->old_result) {
      result = placed.hand_in->old_result->carried_over(*job.problem);
    }
  } catch (const std::exception& error) {
    throw_if_interrupted();
    result.status = Status::kJudgeError;
    result.remarks = {judge_error_remark(error)};
  }
  if (result.status == Status::kJudgeError) result.score.reset();
  std::erase_if(result.remarks,
                [&](const Note& note) { return std::ranges::count(placed.remarks, note) > 0; });
  result.remarks.insert(result.remarks.begin(), placed.remarks.begin(), placed.remarks.end());
  for (const Doubt& doubt : placed.doubts) {
    if (std::ranges::count(result.doubts, doubt) == 0) result.doubts.push_back(doubt);
  }
  if (const HandIn* hand_in = placed.hand_in) {
    result.work = hand_in_label(*hand_in);
    result.handed_in = hand_in->time;
    result.timing = hand_in->timing;
  }
  return graded;
}

void count_outcomes(const Outcomes& outcomes, std::vector<CaseCount>& counts) {
  for (size_t i = 0; i < outcomes.size(); ++i) {
    const std::optional<CaseOutcome>& outcome = outcomes[i];
    if (!outcome) continue;
    ++counts[i].programs;
    if (!outcome->signature.empty()) ++counts[i].failures[outcome->signature];
  }
}

}  // namespace

void grade_class(const ClassRun& run, ClassResults& results) {
  add_students(run, results);
  std::vector<std::vector<Placed>> work(results.students.size());
  ClassProgress progress{.programs = work.size() * results.problems.size()};
  run.on_progress(progress);
  run_each(run.jobs, work.size(), [&](size_t index) {
    work[index] = placed_or_failed(run.students[results.students[index].position], run.rules);
  });
  std::mutex mutex;
  for (const std::vector<QueuedJob>& round : in_rounds(run, work, results)) {
    run_each(run.jobs, round.size(), [&](size_t index) {
      const QueuedJob& job = round[index];
      GradedProgram graded = do_job(job);
      *job.result = std::move(graded.result);
      const std::lock_guard lock(mutex);
      count_outcomes(graded.outcomes, job.problem->cases);
      ++progress.done;
      progress.ran += graded.ran;
      run.on_progress(progress);
    });
  }
}

Phrase words_for_student(const Note& remark) {
  return remark.id == "judge-error" ? phrase("The grader failed, so there is no score yet.")
                                    : remark.text;
}

}  // namespace grader::course
