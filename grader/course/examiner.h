#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/check/hunt.h"
#include "grader/course/class_results.h"
#include "grader/course/frozen_suite.h"
#include "grader/course/source_choice.h"

namespace grader {

// What has been learnt about one program on one problem.
struct ProgramRecord {
  std::map<std::string, CaseOutcome> outcomes;  // By the case's key.
  std::optional<Findings> findings;
  // Stands for the cases and the settings that led to `findings`.
  std::string findings_key;
};

// Keeps records between runs, so that a run can resume and a regrade repeats nothing. Any thread
// may call it.
class RecordStore {
 public:
  virtual ~RecordStore() = default;
  // An empty record if there is none that can be used.
  virtual ProgramRecord load(const std::string& key) const = 0;
  virtual void save(const std::string& key, const ProgramRecord& record) const = 0;
};

// What the problems of one grading run share. It must outlive the examiners.
struct ExamRoom {
  const Toolchain& toolchain;
  const GradingSettings& settings;
  const RecordStore& records;
  LimitOverrides limits;
  // Stands for whatever can change a verdict, beyond the program, the problem and the case.
  std::string conditions;
};

// Grades programs on one problem. Any number of threads may use it at once.
class Examiner {
 public:
  struct Report {
    ProblemResult result;
    Outcomes outcomes;
    bool ran = false;  // False if stored records were enough.
  };

  Examiner(const ExamRoom& room, const Problem& problem, const FrozenSuite& suite,
           std::optional<double> points);

  GradedProblem summary() const;
  const Rubric& rubric() const { return rubric_; }
  std::string suite_fingerprint() const;
  // The limits that the problem sets, in words that only need to compare equal.
  std::string conditions() const;

  // For ordering work only: the longest default limit among the handed-in files' languages.
  double longest_time_limit(const HandIn& hand_in, const FileKinds& kinds) const;

  // A failure of ours gives Status::kJudgeError. Throws only Interrupted.
  Report grade(const HandIn& hand_in, const FileKinds& kinds) const;

 private:
  class Sitting;

  const ExamRoom& room_;
  const Problem& problem_;
  uint64_t seed_;
  std::vector<FrozenSuite::Entry> entries_;
  Suite suite_;  // Of the same cases.
  std::vector<std::string> left_out_;
  Rubric rubric_;
};

}  // namespace grader
