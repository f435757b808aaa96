#pragma once

#include <string>
#include <vector>

#include "grader/course/scoring/class_results.h"

// What a student is told of their marks, on the page, in Moodle's comment and on Gradescope.
namespace grader::report {

// Without what is about the problem's own files, which only the teacher can act on, and without
// what a hidden case is or made the program say.
check::Findings findings_for_student(check::Findings findings, bool shows_hidden_cases);
inline check::Findings findings_for_student(const course::ClassResults& results,
                                            check::Findings findings) {
  return findings_for_student(
      std::move(findings), results.shows_hidden_cases && results.reveal > course::Reveal::kVerdict);
}
std::vector<Phrase> remarks_for_student(const std::vector<Note>& remarks);

// The score, each problem's verdict and groups, and the remarks: a few lines in all.
std::vector<Phrase> result_summary(const course::ClassResults& results,
                                   const course::StudentResult& student);

// "style: 15 / 20", for each part that has been marked.
std::vector<Phrase> manual_lines(const course::ClassResults& results,
                                 const course::StudentResult& student);
// "a.py, line 3: ...".
std::vector<Phrase> comment_lines(const course::ProblemResult& result);

// "Before adjustments: 70 / 100". Empty if that is the score.
Phrase unadjusted_line(std::optional<double> earned, std::optional<double> score, double most);

struct CaseView {
  std::string name;  // Its group and number or, where the level allows, its own name.
  Phrase result;
  bool lost = false;
};

// Group by group. Empty if the program was not run.
std::vector<CaseView> view_cases(const course::GradedProblem& problem,
                                 const course::ProblemResult& result, course::Reveal reveal);

}  // namespace grader::report
