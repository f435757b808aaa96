#include <array>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/report/excerpt.h"
#include "grader/report/regress_report.h"
#include "grader/report/terminal.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

using CheckStatus = regress::RegressCheck::Status;

constexpr Room kDetailsOnScreen{.lines = 20, .line_bytes = 400};
constexpr Room kGapsOnScreen{.lines = 200, .line_bytes = 400};

Ink status_ink(const regress::RegressCheck& check) {
  if (check.surprising()) return Ink::kRed;
  return check.status == CheckStatus::kPassed ? Ink::kGreen : Ink::kYellow;
}

void show_strength(Screen& screen, const regress::RegressCheck& check) {
  if (check.strength.empty()) return;
  std::vector<std::string> parts;
  for (const explain::MistakeCoverage& mistake : check.strength) {
    parts.push_back(fmt::format("{}={}", mistake.id, mistake.cases));
  }
  screen.gap();
  screen.paragraph({"Cases that catch each known mistake of " + check.problem}, Ink::kBold);
  screen.paragraph({join(parts, " ")});
}

void show_remarks(Screen& screen, const regress::RegressResults& results) {
  screen.gap();
  for (const regress::RegressCheck& check : results.checks) {
    for (const std::string& remark : check_remarks(check)) {
      screen.line(printable(check.id() + ": " + remark));
    }
  }
  for (const regress::RegressCheck& check : results.checks) {
    for (const fs::path& file : check.saved) screen.line("Saved " + printable(file.string()));
  }
}

}  // namespace

std::string_view status_name(CheckStatus status) {
  constexpr std::array kNames{"passed", "failed", "known", "skipped", "error"};
  return kNames.at(static_cast<size_t>(status));
}

std::string check_as_line(const regress::RegressCheck& check, const ReportStyle& style) {
  const std::string message = clip(check.message.substr(0, check.message.find('\n')), 400);
  return fmt::format("{} {}: {}\n",
                     Screen(style).inked(padded(status_name(check.status), 7), status_ink(check)),
                     printable(check.id()), printable(message));
}

std::vector<std::string> check_remarks(const regress::RegressCheck& check) {
  std::vector<std::string> remarks;
  if (check.change == regress::RegressCheck::Change::kNewlyFailing)
    remarks.emplace_back("newly failing");
  if (check.change == regress::RegressCheck::Change::kNewlyPassing)
    remarks.emplace_back("newly passing");
  if (check.status == CheckStatus::kKnown)
    remarks.push_back("known failure: " + check.known_reason);
  for (const std::string& warning : check.warnings) remarks.push_back("warning: " + warning);
  if (check.reach && !check.reach->unreached_lines.empty()) {
    remarks.push_back("warning: no traced case runs these lines of the reference: " +
                      line_ranges(check.reach->unreached_lines));
  }
  if (check.reach && !check.reach->one_way_lines.empty()) {
    remarks.push_back(
        "warning: a condition on these lines of the reference goes one way in every traced case: " +
        line_ranges(check.reach->one_way_lines));
  }
  return remarks;
}

std::string check_in_full(const regress::RegressCheck& check, ReportStyle style) {
  style.check_command = check.check_command;
  style.lists_replayed = true;
  Screen screen(style);
  const Room room = check.gaps.empty() ? kDetailsOnScreen : kGapsOnScreen;
  screen.lines(excerpt(check.message + "\n" + check.details, room, style.locale).lines);
  if (check.findings && check.findings->verdict != judge::Verdict::kAC) {
    screen.gap();
    screen.line(trim(findings_as_text(*check.findings, style)));
  }
  screen.field({"Rerun"}, std::vector{shell_command(check.rerun_command)});
  return screen.text();
}

std::string regress_totals(const regress::RegressResults& results) {
  std::vector<std::string> parts;
  for (const CheckStatus status : {CheckStatus::kPassed, CheckStatus::kFailed, CheckStatus::kKnown,
                                   CheckStatus::kSkipped, CheckStatus::kError}) {
    const size_t count = results.count(status);
    if (count > 0 || status <= CheckStatus::kFailed) {
      parts.push_back(fmt::format("{} {}", count, status_name(status)));
    }
  }
  return fmt::format("{}{}, in {} with seed {}", results.interrupted ? "Interrupted: " : "",
                     join(parts, ", "), duration_text(results.seconds), results.seed);
}

std::string regress_as_text(const regress::RegressResults& results, const ReportStyle& style) {
  Screen screen(style);
  for (const regress::RegressCheck& check : results.checks) show_strength(screen, check);
  bool surprised = false;
  for (const regress::RegressCheck& check : results.checks) {
    if (!check.surprising()) continue;
    surprised = true;
    screen.gap();
    screen.line(screen.inked("==== " + printable(check.id()), Ink::kRed));
    screen.line(trim(check_in_full(check, style)));
  }
  show_remarks(screen, results);
  screen.gap();
  screen.line(screen.inked(regress_totals(results), surprised ? Ink::kRed : Ink::kGreen));
  return "\n" + screen.text();
}

}  // namespace grader::report
