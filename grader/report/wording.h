#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/report/check_report.h"

// What a report says, apart from how it is laid out, so that the terminal and the page agree.
// Phrases may hold a program's text unescaped.
namespace grader {

inline const Phrase kExpectedLabel{"Expected", "정답"};
inline const Phrase kPrintedLabel{"Printed", "출력"};
inline const Phrase kWhyLabel{"Why", "이유"};
inline const Phrase kErrorsLabel{"Stderr", "표준 오류"};
inline const Phrase kSanitizerLabel{"Sanitizer", "새니타이저"};
inline const Phrase kReproduceLabel{"Reproduce", "재현"};
inline const Phrase kNothing{"(nothing)", "(없음)"};
inline const Phrase kNoAnswer{"(unknown: the reference gave no answer)",
                              "(알 수 없음: 기준 풀이가 답을 내지 못했습니다)"};

Phrase verdict_name(Verdict verdict);

Phrase joined_phrases(const std::vector<Phrase>& parts, std::string_view separator);
// "1 board", "6,400 boards".
Phrase counted(uint64_t count, const Phrase& noun);
// "area 20".
Phrase size_phrase(const ProblemInfo& problem, int64_t size);
// "12 ms", "1.5 s", "2 min 5 s".
std::string duration_text(double seconds);

// The verdict in words. A pass is never called correct.
Phrase headline(const Findings& findings);
// The program and its problem.
Phrase subject_line(const Findings& findings);
// What to read first: a failed sample, then the plain causes and other notes.
std::vector<Phrase> leading_remarks(const Findings& findings);
// What was run and, for a pass, how far that reaches and how near the limits it came.
std::vector<Phrase> coverage_lines(const Findings& findings);
// One run's time and memory against the limits.
Phrase usage_line(const Judgement& judgement, const Limits& limits);
// The reason for the verdict, and the run's notes that `findings` does not already have.
std::vector<Phrase> run_remarks(const Findings& findings, const Judgement& judgement);

}  // namespace grader
