#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/course/csv.h"
#include "grader/course/intake/student.h"
#include "grader/course/scoring/rubric.h"

namespace grader::course {

// One student on one problem.
struct ProblemResult {
  Status status = Status::kGraded;
  std::optional<double> score;
  std::vector<GroupResult> groups;
  std::vector<Note> remarks;
  // Present when the status is kGraded.
  std::optional<check::Findings> findings;
  std::string program_hash;  // Of the files that were graded.
  // It passed the suite and failed in the search, which changes no score.
  bool failed_beyond_suite = false;
  // CaseOutcome::signature, by the case's name.
  std::map<std::string, std::string> failed_cases;
};

struct StudentResult {
  Student student;
  size_t position = 0;  // In the whole class.
  std::string page;     // The feedback page, relative to the results.
  // In the order of ClassResults::problems.
  std::vector<ProblemResult> problems;

  // Nothing unless every problem has a score.
  std::optional<double> total() const;
  // The remarks on all problems, each once.
  std::vector<Note> remarks() const;
};

// How the class did on one case.
struct CaseCount {
  std::string name;
  int programs = 0;                     // That ran it.
  std::map<std::string, int> failures;  // By CaseOutcome::signature.
};

struct GradedProblem {
  std::string id;
  Phrase title;
  double max_score = 0;
  std::vector<GroupResult> groups;  // With no scores.
  // The names of the cases that count for nobody, because the reference could not answer them.
  std::vector<std::string> left_out;
  std::vector<CaseCount> cases;
};

struct ClassResults {
  std::string title;
  std::vector<GradedProblem> problems;
  std::vector<StudentResult> students;

  // For the feedback pages.
  Reveal reveal = Reveal::kDiagnosis;
  Locale locale = Locale::kEnglish;
  std::vector<CsvRow> worksheet;  // As in Roster.

  int shard = 1;
  int shards = 1;
  size_t class_size = 0;
  // What shards must agree on, each under the name that a message would give it.
  std::map<std::string, std::string> fingerprints;

  double max_score() const;
  bool has_judge_errors() const;
};

struct ShardResults {
  std::string origin;
  ClassResults results;
};

// Throws UsageError if a shard is missing, doubled, or of another run.
ClassResults merge_shards(std::vector<ShardResults> shards);

}  // namespace grader::course
