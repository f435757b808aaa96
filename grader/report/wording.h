#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/report/check_report.h"

// What a report says, apart from how it is laid out, so that the terminal and the page agree.
// Phrases may hold a program's text unescaped.
namespace grader::report {

inline const Phrase kExpectedLabel = phrase("Expected");
inline const Phrase kPrintedLabel = phrase("Printed");
inline const Phrase kConversationLabel = phrase("Exchange");
inline const Phrase kWhyLabel = phrase("Why");
inline const Phrase kErrorsLabel = phrase("Stderr");
inline const Phrase kSanitizerLabel = phrase("Sanitizer");
inline const Phrase kValidityLabel = phrase("Validity");
inline const Phrase kReproduceLabel = phrase("Reproduce");
inline const Phrase kDiffers = phrase("Differs from the reference");
inline const Phrase kRulesHeading = phrase("Rules of the searched inputs");
inline const Phrase kNothing = phrase("(nothing)");
inline const Phrase kNoAnswer = phrase("(unknown: the reference gave no answer)");

Phrase verdict_name(judge::Verdict verdict);

Phrase joined_phrases(const std::vector<Phrase>& parts, std::string_view separator);
// "1 board", "6,400 boards".
Phrase counted(uint64_t count, const Phrase& noun);
// "N = 3", or else its size.
Phrase size_phrase(const ProblemInfo& problem, const explain::Counterexample& found);
// "12 ms", "1.5 s", "2 min 5 s".
std::string duration_text(double seconds);

// A wrong answer on an input that only a guess vouches for, which is not announced as one.
bool only_differs(const explain::Counterexample& found);
// The verdict in words. A pass is never called correct.
Phrase headline(const check::Findings& findings);
// The program and its problem.
Phrase subject_line(const check::Findings& findings);
// What to read first: a failed sample, then the plain causes and other notes.
std::vector<Phrase> leading_remarks(const check::Findings& findings);
// What was run and, for a pass, how far that reaches and how near the limits it came.
std::vector<Phrase> coverage_lines(const check::Findings& findings, const ReportStyle& style);
// How the earlier counterexamples went.
Phrase earlier_failures_line(const std::vector<judge::Trial>& replayed);
// One run's time and memory against the limits.
Phrase usage_line(const judge::Judgement& judgement, const sandbox::Limits& limits);
// The reason for the verdict, and the run's notes that `findings` does not already have.
std::vector<Phrase> run_remarks(const check::Findings& findings, const judge::Judgement& judgement,
                                const ReportStyle& style);

// Ascending line numbers as "3, 7-9".
std::string line_ranges(const std::vector<int>& lines);

}  // namespace grader::report
