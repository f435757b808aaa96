#include <unistd.h>

#include <cstdio>
#include <utility>

#include "grader/base/stopwatch.h"
#include "grader/base/text.h"
#include "grader/cli/display.h"
#include "grader/cli/terminal.h"
#include "grader/course/store/class_json.h"
#include "grader/report/class_report.h"
#include "grader/report/github.h"
#include "grader/report/progress.h"
#include "grader/report/regress_report.h"
#include "grader/report/terminal.h"

namespace grader::cli {
namespace {

class TerminalDisplay {
 public:
  explicit TerminalDisplay(bool json) : json_(json) {}

  void operator()(const jobs::Event& event) {
    const bool keeps_line = std::holds_alternative<jobs::ProgramProgress>(event) ||
                            std::holds_alternative<jobs::Phase>(event);
    if (!keeps_line && std::exchange(drawn_, false)) std::fputs(kEraseLine, stderr);
    std::visit([this](const auto& one) { show(one); }, event);
  }

 private:
  static constexpr const char* kEraseLine = "\r\x1b[K";
  static constexpr double kSecondsBetweenRedraws = 0.1;
  static constexpr double kSecondsBetweenLogLines = 10;

  void show(const jobs::Remark& remark) { print_remark(remark.text); }

  void show(const jobs::Phase& phase) {
    since_phase_ = {};
    if (phase.name == std::string_view("compiling")) failures_printed_ = fix_printed_ = false;
  }

  void show(const jobs::ProgramProgress& now) {
    const bool news = std::exchange(failure_, now.progress.failure) != now.progress.failure;
    if (live_ && (!drawn_ || news || since_drawn_.seconds() >= kSecondsBetweenRedraws))
      draw(report::progress_line(now.progress, now.problem, now.locale));
  }

  void show(const jobs::ClassProgress& now) {
    const std::string line =
        report::progress_line(now.progress, since_phase_.seconds(), now.locale);
    const bool last = now.progress.done == now.progress.programs;
    if (live_ && !last) return draw(line);
    if (!last && std::min(since_drawn_.seconds(), since_phase_.seconds()) < kSecondsBetweenLogLines)
      return;
    print_remark(line);
    since_drawn_ = {};
  }

  void show(const jobs::FirstCounterexample& first) {
    print_remark(report::counterexample_in_brief(first.found, first.problem, first.locale));
  }

  void show(const jobs::ProgramReport& report) {
    using Kind = jobs::ProgramReport::Kind;
    const check::Findings& findings = report.findings;
    const report::ReportStyle style = on_screen(report.style);
    if (json_) {
      if (!report.is_interim()) print_result(report::findings_as_json(findings, style));
    } else if (report.kind == Kind::kOneInput) {
      print_result(
          report::trial_as_text(findings, findings.replayed.front(), report.replays, style));
    } else if (std::exchange(fix_printed_, report.kind == Kind::kFirstFix)) {
      print_result(report::other_fixes_as_text(findings, style));
    } else {
      print_result(std::exchange(failures_printed_, true)
                       ? report::fixes_as_text(findings, style)
                       : report::findings_as_text(findings, style));
    }
    if (!json_ && report.kind == Kind::kSlowest)
      print_result(report::slowest_as_text(findings, style));
  }

  void show(const jobs::ClassReport& report) {
    const report::ReportStyle style = on_screen({report.results.locale});
    print_result(json_ ? course::class_as_json(report.results)
                       : report::class_as_text(report.results, style, report.folder));
    if (report.changes)
      log((json_ ? "" : "\n") + report::changes_as_text(*report.changes, report.results, style));
  }

  void show(const jobs::Checked& checked) {
    log(safe_for_log(report::check_as_line(checked.check, on_screen({.for_judges = true}))));
  }

  void show(const jobs::RegressReport& report) {
    log(safe_for_log(report::regress_as_text(report.results, on_screen({.for_judges = true}))));
    if (report::in_github_actions()) log(report::github_annotations(report.results));
    if (json_)
      print_result(report::json_without_workflow_commands(report::regress_as_json(report.results)));
  }

  void show(const jobs::End& end) {
    if (!end.error.empty()) print_remark("grader: " + end.error);
  }

  void draw(const std::string& line) {
    std::fprintf(stderr, "%s%s", kEraseLine,
                 report::fitted(line, terminal_columns(STDERR_FILENO) - 1).c_str());
    drawn_ = true;
    since_drawn_ = {};
  }

  report::ReportStyle on_screen(report::ReportStyle style) const {
    style.colour = !json_ && wants_colour(STDOUT_FILENO);
    style.columns = terminal_columns(STDOUT_FILENO);
    return style;
  }

  // With JSON on stdout, the log goes to stderr, where the Actions runner listens too.
  void log(const std::string& text) const {
    if (!json_) return print_result(text);
    std::fputs(text.c_str(), stderr);
  }

  static std::string safe_for_log(const std::string& text) {
    return report::in_github_actions() ? report::without_workflow_commands(text) : text;
  }

  bool json_;
  bool live_ = is_capable_terminal(STDERR_FILENO);
  bool drawn_ = false;
  bool failures_printed_ = false;
  bool fix_printed_ = false;
  std::optional<judge::Verdict> failure_;
  Stopwatch since_drawn_;
  Stopwatch since_phase_;
};

}  // namespace

Display terminal_display(Format format) { return TerminalDisplay(format == Format::kJson); }

}  // namespace grader::cli
