#include "grader/course/class_grader.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/course/intake/names.h"
#include "grader/judge/pool.h"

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

std::string class_fingerprint(const std::vector<HandIn>& hand_ins) {
  std::string text;
  for (const HandIn& hand_in : hand_ins) {
    text += hand_in.student.name + "\n";
    for (const HandedFile& file : hand_in.files) {
      if (!file.copy.empty()) text += file.name.string() + sha256(read_file(file.copy));
    }
  }
  return content_name(text);
}

ClassResults blank_results(const ClassRun& run) {
  ClassResults results{.class_size = run.hand_ins.size()};
  results.fingerprints["the students or their files"] = class_fingerprint(run.hand_ins);
  for (const ProblemGrader& owner : run.graders) {
    results.problems.push_back(owner.summary());
    results.fingerprints["the problems"] += results.problems.back().id + " ";
    results.fingerprints["the suite"] += owner.suite_fingerprint();
    results.fingerprints["the problems' limits"] += owner.conditions();
    results.fingerprints["the scoring"] += owner.rubric().fingerprint();
  }
  std::set<std::string> pages;
  for (size_t position = 0; position < run.hand_ins.size(); ++position) {
    const Student& student = run.hand_ins[position].student;
    const std::string page = unused_page(student.name, pages);
    if (!run.selects(position)) continue;
    results.students.push_back(
        {student, position, page, std::vector<ProblemResult>(run.graders.size())});
  }
  return results;
}

// One student's answer to one problem.
struct QueuedJob {
  const HandIn* hand_in;
  const ProblemGrader* owner;
  ProblemResult* result;
  GradedProblem* problem;
  double time_limit;
};

// Those that could take longest come first, so that no worker is left alone with one at the end.
std::vector<QueuedJob> queue_jobs(const ClassRun& run, ClassResults& results) {
  std::vector<QueuedJob> queue;
  for (StudentResult& student : results.students) {
    const HandIn& hand_in = run.hand_ins[student.position];
    for (size_t i = 0; i < run.graders.size(); ++i) {
      const ProblemGrader& owner = run.graders[i];
      queue.push_back({&hand_in, &owner, &student.problems[i], &results.problems[i],
                       owner.longest_time_limit(hand_in, run.kinds)});
    }
  }
  std::stable_sort(queue.begin(), queue.end(), [](const QueuedJob& a, const QueuedJob& b) {
    return a.time_limit > b.time_limit;
  });
  return queue;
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

ClassResults grade_class(const ClassRun& run) {
  ClassResults results = blank_results(run);
  const std::vector<QueuedJob> queue = queue_jobs(run, results);
  ClassProgress progress{.programs = queue.size()};
  run.on_progress(progress);
  std::mutex mutex;
  judge::run_each(run.jobs, progress.programs, [&](size_t index) {
    const QueuedJob& job = queue[index];
    GradedProgram graded = job.owner->grade(*job.hand_in, run.kinds);
    *job.result = std::move(graded.result);
    const std::lock_guard lock(mutex);
    count_outcomes(graded.outcomes, job.problem->cases);
    ++progress.done;
    progress.ran += graded.ran;
    run.on_progress(progress);
  });
  return results;
}

}  // namespace grader::course
