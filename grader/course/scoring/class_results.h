#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/course/csv.h"
#include "grader/course/intake/platforms/canvas_export.h"
#include "grader/course/intake/student.h"
#include "grader/course/scoring/lateness.h"
#include "grader/course/scoring/rubric.h"
#include "grader/course/scoring/scale.h"

namespace grader::course {

// A file of the program that was graded, as text for its author's page.
struct ShownSource {
  std::string name;
  std::string text;
};

// The teacher's words on a line of a graded file.
struct LineComment {
  std::string file;
  int line = 0;
  std::string text;
  std::string place;  // As the adjustments give it.
};

// One student on one problem.
struct ProblemResult {
  Status status = Status::kGraded;
  std::optional<double> score;  // Nothing while it is held, and after a failure of ours.
  std::vector<GroupResult> groups;
  std::vector<Note> remarks;
  // Present when the status is kGraded.
  std::optional<check::Findings> findings;
  std::string program_hash;  // Of the files that were graded.
  // It passed the suite and failed in the search, which changes no score.
  bool failed_beyond_suite = false;
  // CaseOutcome::signature, by the case's name.
  std::map<std::string, std::string> failed_cases;
  // In the order of GradedProblem::cases; nothing for a case that was skipped.
  std::vector<std::optional<judge::Verdict>> case_verdicts;
  std::vector<ShownSource> sources;
  std::vector<LineComment> comments;
  // If it lost points, and every case that cost some is a near miss: the faults that cost them.
  std::vector<std::string> near_misses;
  // The label, time and timing of the hand-in that counts.
  std::string work;
  std::string handed_in;
  Timing timing;
  // Whether lateness or the teacher has moved `score` away from `unadjusted_score`.
  bool adjusted = false;
  std::optional<double> unadjusted_score;
  // Those that hold the mark, and those that the adjustments or the class have answered.
  std::vector<Doubt> doubts;
  std::vector<Doubt> settled_doubts;
  // If it is held: the score that the likeliest answers to the doubts would give.
  std::optional<double> provisional_score;

  bool is_held() const { return provisional_score.has_value(); }
  // What the program itself earned.
  std::optional<double> earned() const { return adjusted || is_held() ? unadjusted_score : score; }
};

struct StudentResult {
  Student student;
  size_t position = 0;  // In the whole class.
  std::string page;     // The feedback page, relative to the results.
  // In the order of ClassResults::problems.
  std::vector<ProblemResult> problems;
  // What lateness and the teacher's adjustments did, in words.
  std::vector<Note> adjustments;
  std::optional<double> adjusted_total;  // Stands in for the sum of the problems.
  bool scored_by_hand = false;
  std::optional<double> provisional_total;  // If any problem is held and none has failed.
  // The points for the parts that a person marks, and the names of those that hold the total.
  std::map<std::string, double> manual;
  std::vector<std::string> awaited;
  std::vector<std::string> hand_ins;  // Their labels, the latest first.

  bool is_in_doubt() const;
  bool is_held() const { return is_in_doubt() || !awaited.empty(); }
  // Nothing unless every problem has a score, or the teacher has set the total.
  std::optional<double> total() const;
  std::optional<double> unadjusted_total() const;
  // The remarks on all problems, each once, and then the adjustments.
  std::vector<Note> remarks() const;
};

// How the class did on one case.
struct CaseCount {
  std::string name;
  int programs = 0;                     // That ran it.
  std::map<std::string, int> failures;  // By CaseOutcome::signature.
  std::string group;
};

// An answer, and a share of the mark that goes with it, from 0 to 1.
struct AnswerShare {
  std::string answer;
  double share = 0;
};

struct GradedProblem {
  std::string id;
  Phrase title;
  double max_score = 0;
  std::vector<GroupResult> groups;  // With no scores.
  // The names of the cases that count for nobody, because the reference could not answer them.
  std::vector<std::string> left_out;
  std::vector<CaseCount> cases;
  // What a program earns that always prints one answer, if that is much.
  std::optional<AnswerShare> trivial;
  // What a program loses that never gives a kind of answer, where that is little.
  std::vector<AnswerShare> light_outcomes;
};

// A part of the assignment that a person marks.
struct ManualPart {
  std::string name;
  double max_score = 0;
};

// Students whose programs are the same but for names, comments and layout.
struct SimilarGroup {
  std::string problem;
  std::vector<std::string> students;
};

struct ClassResults {
  std::string title;
  std::vector<GradedProblem> problems;
  std::vector<StudentResult> students;
  std::vector<ManualPart> manual_parts;
  std::vector<SimilarGroup> similar;
  std::vector<std::string> starter_code;
  Penalties penalties;
  // Stands for the adjustments that take a run of grade to apply, as they were in the last one.
  std::string choices_graded;

  // For the feedback pages.
  Reveal reveal = Reveal::kDiagnosis;
  bool shows_hidden_cases = false;
  Locale locale = Locale::kEnglish;
  std::vector<CsvRow> worksheet;  // As in Roster.
  Scale scale;                    // The worksheet's.
  // Present if the roster is a Canvas gradebook.
  std::optional<CanvasColumn> canvas;
  std::optional<LateRule> late_rule;

  int shard = 1;
  int shards = 1;
  size_t class_size = 0;
  // What shards must agree on, each under the name that a message would give it.
  std::map<std::string, std::string> fingerprints;

  std::vector<Student> people() const;
  double max_score() const;
  bool has_judge_errors() const;
  bool has_held_marks() const;
  // False without a worksheet, and for teams: Moodle may read the number in a feedback file's name
  // as a group's, and give the file to other people.
  bool takes_feedback_archive() const;
};

struct ShardResults {
  std::string origin;
  ClassResults results;
};

// Throws UsageError if a shard is missing, doubled, or of another run.
ClassResults merge_shards(std::vector<ShardResults> shards);

}  // namespace grader::course
