#include "grader/course/class_grader.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <set>

#include "grader/base/hash.h"
#include "grader/base/pool.h"
#include "grader/base/text.h"
#include "grader/course/intake/names.h"
#include "grader/course/old_results.h"
#include "grader/course/placement.h"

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
      if (!file.copy.empty()) text += file.name.string() + file.hash;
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
std::vector<QueuedJob> queue_jobs(const ClassRun& run, const std::vector<std::vector<HandIn>>& work,
                                  ClassResults& results) {
  std::vector<QueuedJob> queue;
  for (StudentResult& student : results.students) {
    for (size_t i = 0; i < run.graders.size(); ++i) {
      const HandIn& hand_in = work[student.position][i];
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

// A team's members after the first wait for a second round, in which they find its record. So its
// program runs once, and they cannot get different scores.
std::array<std::vector<QueuedJob>, 2> in_rounds(const std::vector<QueuedJob>& queue) {
  std::array<std::vector<QueuedJob>, 2> rounds;
  std::set<std::pair<fs::path, const ProblemGrader*>> queued;
  for (const QueuedJob& job : queue) {
    const bool shared = !job.hand_in->student.team.empty() &&
                        !queued.emplace(job.hand_in->folder, job.owner).second;
    rounds.at(shared ? 1 : 0).push_back(job);
  }
  return rounds;
}

std::string program_hash(const HandIn& hand_in, const std::string& problem,
                         const FileKinds& kinds) {
  const program::Source source = choose_source(hand_in, problem, kinds).source.value();
  std::string hashes = sha256_of_file(source.file);
  for (const fs::path& companion : source.companions) hashes += sha256_of_file(companion);
  return content_name(hashes);
}

GradedProgram do_job(const QueuedJob& job, const ClassRun& run) {
  const HandIn& hand_in = *job.hand_in;
  if (hand_in.old_result) {
    GradedProgram graded{carried_over(*run.old_results, *hand_in.old_result, *job.problem)};
    for (const Note& note : hand_in.remarks) add_note(graded.result.remarks, note);
    return graded;
  }
  GradedProgram graded = job.owner->grade(hand_in, run.kinds);
  if (graded.result.findings)
    graded.result.program_hash = program_hash(hand_in, job.owner->id(), run.kinds);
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

ClassResults grade_class(const ClassRun& run) {
  ClassResults results = blank_results(run);
  std::vector<std::vector<HandIn>> work(run.hand_ins.size());
  run_each(run.jobs, results.students.size(), [&](size_t index) {
    const size_t position = results.students[index].position;
    work[position] = place_work(run.hand_ins[position], run);
  });
  const std::vector<QueuedJob> queue = queue_jobs(run, work, results);
  ClassProgress progress{.programs = queue.size()};
  run.on_progress(progress);
  std::mutex mutex;
  for (const std::vector<QueuedJob>& round : in_rounds(queue)) {
    run_each(run.jobs, round.size(), [&](size_t index) {
      const QueuedJob& job = round[index];
      GradedProgram graded = do_job(job, run);
      *job.result = std::move(graded.result);
      job.result->handed_in = job.hand_in->time;
      job.result->marked_late = job.hand_in->late;
      const std::lock_guard lock(mutex);
      count_outcomes(graded.outcomes, job.problem->cases);
      ++progress.done;
      progress.ran += graded.ran;
      run.on_progress(progress);
    });
  }
  return results;
}

}  // namespace grader::course
