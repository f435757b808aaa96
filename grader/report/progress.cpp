#include "grader/report/progress.h"

#include <array>
#include <cmath>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/problem/layout.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

// With " / " for line breaks.
std::string on_one_line(std::string_view text, size_t bytes) {
  const std::string start = clip(trim(text), bytes);
  const auto lines = split_lines(start);
  return join({lines.begin(), lines.end()}, " / ");
}

}  // namespace

std::string progress_line(const search::Progress& progress, const ProblemInfo& problem,
                          Locale locale) {
  static const std::array<Phrase, 5> stages{{phrase("Suite"), phrase("Searching"),
                                             phrase("Diagnosing"), phrase("Minimising"),
                                             phrase("Looking for a fix")}};
  std::string line = phrase("{}: {}", stages.at(static_cast<size_t>(progress.stage)),
                            counted(progress.runs, phrase("case")))
                         .in(locale);
  const auto add = [&](const Phrase& part) { line += ", " + part.in(locale); };
  if (progress.failure) add(phrase("failed ({})", judge::verdict_code(*progress.failure)));
  if (progress.seconds > 0) {
    const auto rate = std::llround(static_cast<double>(progress.runs) / progress.seconds);
    add(phrase("{}/s", with_commas(rate)));
  }
  if (progress.seconds_left) {
    add(phrase("{} left", duration_text(std::max(1.0, std::ceil(*progress.seconds_left)))));
  }
  if (progress.covered_size > 0) {
    add(phrase("all up to {}", problem.size_words(progress.covered_size)));
  }
  if (progress.slowest_seconds > 0) {
    add(phrase("slowest {}", duration_text(progress.slowest_seconds)));
  }
  return printable(line);
}

std::string progress_line(const course::ClassProgress& progress, double seconds, Locale locale) {
  const size_t left = progress.programs - progress.done;
  Phrase line = phrase("Graded {} of {}", progress.done, progress.programs);
  if (left == 0) {
    line = phrase("{} in {}; {} had to be run", line, duration_text(seconds), progress.ran);
  } else if (progress.ran > 0) {
    line = phrase("{}, about {} left", line, duration_text(seconds / progress.ran * left));
  }
  return line.in(locale);
}

std::string counterexample_in_brief(const explain::Counterexample& found,
                                    const ProblemInfo& problem, Locale locale) {
  const Phrase what = only_differs(found)
                          ? phrase("a difference from the reference")
                          : Phrase{std::string(judge::verdict_code(found.judgement.verdict))};
  const Phrase news = phrase("Found {} at {}: {}", what, size_phrase(problem, found),
                             on_one_line(found.input, 120));
  const judge::Judgement& judgement = found.judgement;
  const auto brief = [](const std::string& text) {
    return trim(text).empty() ? kNothing : Phrase{on_one_line(text, 40)};
  };
  const Phrase detail =
      judgement.verdict == judge::Verdict::kWA && judgement.expected &&
              judgement.kind != kSpacingKind && !judgement.conversation
          ? phrase("expected {}, printed {}", brief(*judgement.expected), brief(judgement.output))
          : judgement.reason;
  return news.in(locale) + "\n  " + on_one_line(detail.in(locale), 200);
}

}  // namespace grader::report
