#include <unistd.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <utility>

#include "grader/base/encoding.h"
#include "grader/base/stopwatch.h"
#include "grader/base/text.h"
#include "grader/problem/layout.h"
#include "grader/report/check_report.h"
#include "grader/report/terminal.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

constexpr double kSecondsBetweenRedraws = 0.1;
constexpr const char* kEraseLine = "\r\x1b[K";

// The parts come in order of importance, because a narrow terminal cuts the end off.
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
    add(phrase("all up to {}", size_phrase(problem, progress.covered_size)));
  }
  if (progress.slowest_seconds > 0) {
    add(phrase("slowest {}", duration_text(progress.slowest_seconds)));
  }
  return printable(line);
}

// With " / " for line breaks.
std::string on_one_line(std::string_view text, size_t bytes) {
  const std::string start = clip(trim(text), bytes);
  const auto lines = split_lines(start);
  return join({lines.begin(), lines.end()}, " / ");
}

class ProgressDisplay : public check::Listener {
 public:
  ProgressDisplay(ProblemInfo problem, Locale locale, OnExplained on_explained)
      : problem_(std::move(problem)), locale_(locale), on_explained_(std::move(on_explained)) {}
  ~ProgressDisplay() override { erase(); }

  void on_progress(const search::Progress& progress) override {
    const bool news = std::exchange(failure_, progress.failure) != progress.failure;
    if (!live_ || (drawn_ && !news && since_drawn_.seconds() < kSecondsBetweenRedraws)) return;
    const std::string line =
        fitted(progress_line(progress, problem_, locale_), terminal_columns(STDERR_FILENO) - 1);
    std::fprintf(stderr, "%s%s", kEraseLine, line.c_str());
    drawn_ = true;
    since_drawn_ = {};
  }

  void on_counterexample(const explain::Counterexample& found) override {
    const Phrase news = phrase("Found {} at {}: {}", judge::verdict_code(found.judgement.verdict),
                               size_phrase(problem_, found.size), on_one_line(found.input, 120));
    const judge::Judgement& judgement = found.judgement;
    const auto brief = [](const std::string& text) {
      return trim(text).empty() ? kNothing : Phrase{on_one_line(text, 40)};
    };
    const Phrase detail =
        judgement.verdict == judge::Verdict::kWA && judgement.expected &&
                judgement.kind != kSpacingKind && !judgement.conversation
            ? phrase("expected {}, printed {}", brief(*judgement.expected), brief(judgement.output))
            : judgement.reason;
    erase();
    std::fprintf(stderr, "%s\n  %s\n", printable(news.in(locale_)).c_str(),
                 printable(on_one_line(detail.in(locale_), 200)).c_str());
  }

  void on_explained(const check::Findings& findings) override {
    erase();
    on_explained_(findings);
  }

 private:
  void erase() {
    if (std::exchange(drawn_, false)) std::fputs(kEraseLine, stderr);
  }

  ProblemInfo problem_;
  Locale locale_;
  OnExplained on_explained_;
  bool live_ = is_capable_terminal(STDERR_FILENO);
  bool drawn_ = false;
  std::optional<judge::Verdict> failure_;
  Stopwatch since_drawn_;
};

}  // namespace

std::unique_ptr<check::Listener> make_progress_display(const ProblemInfo& problem,
                                                       const ReportStyle& style,
                                                       OnExplained on_explained) {
  return std::make_unique<ProgressDisplay>(problem, style.locale, std::move(on_explained));
}

}  // namespace grader::report
