#pragma once

#include <string>
#include <vector>

#include "grader/course/scoring/class_results.h"

// What the class reports say, apart from how each lays it out.
namespace grader::report {

// 87.5 as "87.5" and 100 as "100". Empty for no score.
std::string score_text(std::optional<double> score);

// "12 of 20 passed, 3 not run".
Phrase tally_phrase(const judge::Tally& cases);

// The verdict's code, or the status in words. A held mark with no program has a dash.
Phrase outcome_label(const course::ProblemResult& result);

// The ids of the mistakes that were diagnosed.
std::vector<std::string> mistake_ids(const course::StudentResult& student);

// The assignment's own title, or else its problems'.
std::string class_title(const course::ClassResults& results);

// The totals of the students who have one, ascending.
std::vector<double> sorted_totals(const course::ClassResults& results);
// How many students there are, and their mean and median.
Phrase class_statistics(const course::ClassResults& results);

// The names of those who lose marks on some problem to near misses alone, this one among them.
std::vector<std::string> losing_only_to(const course::ClassResults& results,
                                        const std::string& fault);
// How many lose marks to wording or prompts alone, and how to change that.
std::vector<Phrase> wording_warnings(const course::ClassResults& results);

// False for a remark that only says what was done.
bool needs_a_look(const Note& remark);

inline const Phrase kSimilarHeading =
    phrase("The same program but for names, comments and layout, which may be chance");
std::vector<Phrase> similar_lines(const course::ClassResults& results);

// A case that nearly everyone fails in the same way.
struct SuspectCase {
  std::string name;
  std::string evidence;  // Such as "WA, 9/10".
};
std::vector<SuspectCase> suspect_cases(const course::GradedProblem& problem);

// What the teacher should know about the cases themselves: those that were left out, those that
// are suspect, and answers that weigh too much or too little.
std::vector<Phrase> suite_warnings(const course::ClassResults& results);

// Those, then what to know before importing the marks.
std::vector<Phrase> class_warnings(const course::ClassResults& results);

// An input on which programs that passed the suite failed.
struct FoundCase {
  std::string file;  // Relative to the results.
  std::string input;
  std::vector<std::string> students;
};

std::vector<FoundCase> found_cases(const course::ClassResults& results);

}  // namespace grader::report
