#include <algorithm>
#include <limits>
#include <utility>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/report/check_report.h"
#include "grader/report/failure_view.h"
#include "grader/report/fix_view.h"
#include "grader/report/replay_text.h"
#include "grader/report/rules_view.h"
#include "grader/report/terminal.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

constexpr size_t kUnlimited = std::numeric_limits<size_t>::max() / 2;
constexpr Room kInputOnScreen{.lines = 24, .line_bytes = 400};
constexpr Room kStartOfLongInput{.lines = 5, .line_bytes = 160};
constexpr Room kOutputOnScreen{.lines = 5, .line_bytes = 160};
constexpr Room kMessageOnScreen{.lines = 24, .line_bytes = 400};
constexpr size_t kBandsOnScreen = 2;
constexpr size_t kEarlierFailuresOnScreen = 6;

void show_verdict(Screen& screen, const check::Findings& findings, judge::Verdict verdict,
                  const Phrase& words) {
  Ink ink = verdict == judge::Verdict::kAC && !findings.interrupted ? Ink::kGreen : Ink::kYellow;
  if (judge::is_failure(verdict)) ink = Ink::kRed;
  const std::string lead =
      fmt::format("{}  {}:", judge::verdict_code(verdict), screen.words(words));
  screen.line(screen.inked(lead, ink) + " " + screen.words(subject_line(findings)));
}

void show_input(Screen& screen, const std::string& input, Excerpt shown) {
  if (shown.cut && shown.lines.size() > kInputOnScreen.lines)
    shown = excerpt(input, kStartOfLongInput, screen.style().locale);
  screen.gap();
  screen.lines(shown.lines);
  if (input.empty()) screen.paragraph(kNothing, Ink::kFaint);
  if (shown.cut) screen.paragraph(whole_input_pointer(input, screen.style()), Ink::kFaint);
  screen.gap();
}

void show_earlier_failures(Screen& screen, std::vector<judge::Trial> trials) {
  if (trials.empty()) return;
  std::stable_partition(trials.begin(), trials.end(),
                        [](const judge::Trial& trial) { return !trial.judgement.passed(); });
  screen.gap();
  screen.paragraph(earlier_failures_line(trials), Ink::kBold);
  trials.resize(std::min(trials.size(), kEarlierFailuresOnScreen));
  for (const judge::Trial& trial : trials) {
    Phrase state = phrase("  unchecked");
    if (trial.judgement.failed()) state = phrase("  remains");
    if (trial.judgement.passed()) state = phrase("  fixed");
    screen.field(state, Phrase{trial.test.name});
  }
}

void show_run(Screen& screen, const Comparison& answers, const std::vector<Phrase>& remarks,
              bool failed) {
  screen.field(kExpectedLabel, answers.expected.lines, Ink::kGreen);
  screen.field(kPrintedLabel, answers.printed.lines, failed ? Ink::kRed : Ink::kPlain);
  screen.field(kConversationLabel, answers.conversation.lines);
  Phrase label = kWhyLabel;
  for (const Phrase& remark : remarks) screen.field(std::exchange(label, {}), remark);
}

void show_block(Screen& screen, const Block& block) {
  if (block.label.empty()) return screen.paragraph(block.words);
  if (!block.lines.empty()) return screen.field(block.label, block.lines);
  screen.field(block.label,
               block.id.empty() ? block.words : phrase("{}: {}", block.id, block.words));
  for (const auto& [label, words] : block.details) screen.field(label, words);
}

void show_failure(Screen& screen, const FailureView& view, size_t bands) {
  screen.gap();
  screen.paragraph(view.heading, Ink::kBold);
  if (!view.minimality.empty()) screen.paragraph(view.minimality, Ink::kFaint);
  show_input(screen, view.whole_input, view.input);
  show_run(screen, view.answers, view.remarks, true);
  for (const Block& block : view.logs) show_block(screen, block);
  for (const Replay& replay : view.replays) {
    screen.gap();
    draw_replay(screen, replay, bands);
  }
  screen.gap();
  for (const Block& block : view.advice) show_block(screen, block);
}

// For a later failure whose input is too long to read.
void show_failure_in_brief(Screen& screen, const FailureView& view) {
  screen.gap();
  screen.paragraph(view.heading, Ink::kBold);
  show_run(screen, {}, view.remarks, true);
  for (const Block& block : view.advice) {
    if (block.label == kValidityLabel) show_block(screen, block);
  }
  screen.paragraph(whole_input_pointer(view.whole_input, screen.style()), Ink::kFaint);
}

void show_fix(Screen& screen, const FixView& view) {
  size_t width = 0;
  for (const CodeRow& row : view.rows)
    width = std::max(width, display_width(screen.words(row.place)));
  Phrase label = view.label;
  for (const CodeRow& row : view.rows) {
    Ink ink = row.role == CodeRow::Role::kAdded ? Ink::kGreen : Ink::kPlain;
    if (row.role == CodeRow::Role::kRemoved) ink = Ink::kRed;
    screen.field(std::exchange(label, {}), std::vector{padded(screen.words(row.place), width + 3) +
                                                       screen.inked(row.text, ink)});
  }
  for (const Phrase& remark : view.remarks) screen.field(std::exchange(label, {}), remark);
}

std::string report_text(const check::Findings& findings, const ReportStyle& style,
                        size_t later_bands) {
  Screen screen(style);
  show_verdict(screen, findings, findings.verdict, headline(findings));
  for (const Phrase& remark : leading_remarks(findings)) screen.paragraph(remark, Ink::kYellow);
  for (const Phrase& line : coverage_lines(findings, style)) screen.paragraph(line);
  if (!findings.message.empty()) {
    screen.gap();
    screen.lines(excerpt(findings.message.in(style.locale), kMessageOnScreen, style.locale).lines);
  }
  if (style.lists_replayed) show_earlier_failures(screen, findings.replayed);
  const auto views = view_failures(findings, style, {kInputOnScreen, kOutputOnScreen, true});
  for (size_t i = 0; i < views.size(); ++i) {
    if (i > 0 && views[i].input.cut)
      show_failure_in_brief(screen, views[i]);
    else
      show_failure(screen, views[i], i == 0 ? kBandsOnScreen : later_bands);
  }
  if (const std::vector<Phrase> rules = rule_lines(findings); !rules.empty()) {
    screen.gap();
    screen.paragraph(kRulesHeading, Ink::kBold);
    for (const Phrase& line : rules) screen.paragraph(line);
  }
  return std::string(trim(screen.text())) + "\n";
}

}  // namespace

std::string findings_as_text(const check::Findings& findings, const ReportStyle& style) {
  std::string whole = report_text(findings, style, kBandsOnScreen);
  if (std::count(whole.begin(), whole.end(), '\n') > style.rows)
    whole = report_text(findings, style, 0);
  return whole + fixes_as_text(findings, style);
}

std::string fixes_as_text(const check::Findings& findings, const ReportStyle& style) {
  Screen screen(style);
  for (const FixView& view : view_fixes(findings, style, true)) show_fix(screen, view);
  // In the form that editors and their terminals follow.
  if (!findings.fixes.empty() && style.reveal >= course::Reveal::kLine && !style.for_student) {
    for (const source::LineChange& change : findings.fixes.front().changes) {
      screen.line(screen.inked(
          fmt::format(
              "{}:{}: {}",
              printable(findings.source_file.empty() ? findings.submission : findings.source_file),
              change.line, screen.words(phrase("the fix is here"))),
          Ink::kFaint));
    }
  }
  return screen.text().empty() ? "" : "\n" + screen.text();
}

std::string other_fixes_as_text(const check::Findings& findings, const ReportStyle& style) {
  Screen screen(style);
  if (const Phrase others = lines_of_other_fixes(findings.fixes);
      !others.empty() && style.reveal >= course::Reveal::kLine)
    screen.paragraph(others);
  return screen.text();
}

std::string slowest_as_text(const check::Findings& findings, const ReportStyle& style) {
  if (!findings.slowest) return "";
  const judge::Trial& slowest = *findings.slowest;
  Screen screen(style);
  screen.line("");
  screen.paragraph(
      phrase("The slowest {} found takes {:.1f}% of the time limit", findings.problem.input_noun,
             100 * slowest.judgement.cpu_seconds / findings.limits.cpu_seconds),
      Ink::kBold);
  screen.paragraph(usage_line(slowest.judgement, findings.limits));
  show_input(screen, slowest.test.input, excerpt(slowest.test.input, kInputOnScreen, style.locale));
  const std::string command = reproduction_command(slowest.test.input, style);
  if (!command.empty()) screen.field(kReproduceLabel, std::vector{command});
  return screen.text();
}

std::string trial_as_text(const check::Findings& findings, const judge::Trial& trial,
                          const std::vector<Replay>& replays, const ReportStyle& style) {
  constexpr Room kEverything{.lines = kUnlimited, .line_bytes = kUnlimited};
  const judge::Judgement& judgement = trial.judgement;
  Screen screen(style);
  show_verdict(screen, findings, judgement.verdict,
               findings.difference ? headline(findings) : verdict_name(judgement.verdict));
  for (const Note& note : findings.notes) screen.paragraph(note.text, Ink::kYellow);
  screen.paragraph(usage_line(judgement, findings.limits));
  screen.gap();
  screen.lines(excerpt(trial.test.input, kInputOnScreen, style.locale).lines);
  screen.gap();
  // Megabytes from an endless loop help nobody.
  const bool runaway = judgement.verdict == judge::Verdict::kOLE;
  const Room room = runaway ? kMessageOnScreen : kEverything;
  show_run(screen, compare_answers(judgement, room, style.locale),
           run_remarks(findings, judgement, style), judgement.failed());
  screen.field(kErrorsLabel, excerpt(judgement.errors, room, style.locale).lines);
  for (const explain::Counterexample& found : findings.counterexamples) {
    screen.field(kSanitizerLabel, excerpt(found.sanitizer_report, room, style.locale).lines);
  }
  for (const Replay& replay : replays) {
    screen.gap();
    draw_replay(screen, replay, kUnlimited);
  }
  return screen.text();
}

}  // namespace grader::report
