#include "grader/serve/page_events.h"

#include <nlohmann/json.hpp>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/report/class_summary.h"
#include "grader/report/compile_errors.h"
#include "grader/report/fix_view.h"
#include "grader/report/progress.h"
#include "grader/report/wording.h"

namespace grader::serve {
namespace {

using Json = nlohmann::json;
using course::Reveal;

// The levels at which the report has more to say than at the one before.
Json views_of(const jobs::ProgramReport& report) {
  report::ReportStyle style = report.style;
  style.served = true;
  style.check_command.clear();
  Json views = Json::array();
  for (size_t level = 0; level <= static_cast<size_t>(report.style.reveal); ++level) {
    style.reveal = static_cast<Reveal>(level);
    if (style.reveal == Reveal::kVerdict && report.style.reveal != Reveal::kVerdict) continue;
    const std::string html = report.kind == jobs::ProgramReport::Kind::kOneInput
                                 ? report::trial_as_html(report.findings, report.replays, style)
                                 : report::findings_as_html(report.findings, style);
    if (!views.empty() && views.back()["html"] == html) continue;
    views.push_back({{"level", course::kRevealLevels[level]},
                     {"html", html},
                     {"lines", report::marked_lines(report.findings, style)}});
  }
  return views;
}

}  // namespace

Json blocks_as_json(const std::vector<statement::Block>& blocks) {
  constexpr std::array kKinds{"paragraph", "heading", "verbatim"};
  Json list = Json::array();
  for (const statement::Block& block : blocks) {
    const bool is_item = block.is_item && block.kind == statement::Block::kParagraph;
    list.push_back({{"kind", is_item ? "item" : kKinds.at(block.kind)}, {"text", block.text}});
  }
  return list;
}

Json samples_as_json(const std::vector<statement::Example>& samples) {
  Json list = Json::array();
  for (const statement::Example& sample : samples)
    list.push_back({{"input", sample.input}, {"answer", sample.answer}});
  return list;
}

void PageEvents::operator()(const jobs::Event& event) {
  constexpr double kSecondsBetweenProgress = 0.1;
  const Locale locale = audience_.locale;
  if (const auto* phase = std::get_if<jobs::Phase>(&event)) {
    if (phase->name == std::string_view("compiling")) tell_progress(phrase("Compiling").in(locale));
  } else if (const auto* now = std::get_if<jobs::ProgramProgress>(&event)) {
    if (since_progress_.seconds() >= kSecondsBetweenProgress)
      tell_progress(report::progress_line(now->progress, now->problem, locale));
  } else if (const auto* graded = std::get_if<jobs::ClassProgress>(&event)) {
    tell_progress(
        phrase("Graded {} of {}", graded->progress.done, graded->progress.programs).in(locale));
  } else if (const auto* marks = std::get_if<jobs::ClassReport>(&event)) {
    Json changes = Json::array();
    for (const course::ScoreChange& change :
         marks->changes.value_or(std::vector<course::ScoreChange>())) {
      changes.push_back(
          {{"name", change.student.name},
           {"before",
            report::score_text(change.before ? change.before : change.provisional_before)},
           {"after", report::score_text(change.after ? change.after : change.provisional_after)},
           {"why", change.why.in(locale)}});
    }
    tell("changes", {{"changes", changes}});
  } else if (const auto* first = std::get_if<jobs::FirstCounterexample>(&event)) {
    const check::Findings findings = check::findings_of(first->found, first->problem);
    tell_report({jobs::ProgramReport::Kind::kBeforeFix, findings, {.locale = locale}});
  } else if (const auto* report = std::get_if<jobs::ProgramReport>(&event)) {
    tell_report(*report);
  } else if (const auto* remark = std::get_if<jobs::Remark>(&event)) {
    if (!audience_.teacher) tell("remark", {{"text", for_page(remark->text)}});
  } else if (const auto* end = std::get_if<jobs::End>(&event)) {
    tell_end(*end);
  }
}

void PageEvents::tell(const char* event, Json fields) const {
  fields["event"] = event;
  write_(fields.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
}

void PageEvents::tell_rules(const InputRules& rules) const {
  Json list = Json::array();
  for (const InputRules::Rule& rule : rules.rules) {
    list.push_back({{"text", rule.text.in(audience_.locale)},
                    {"source", InputRules::kSourceNames.at(static_cast<size_t>(rule.source))},
                    {"sentence", rule.sentence}});
  }
  tell("rules", {{"rules", list}, {"unread", rules.unread}});
}

void PageEvents::tell_progress(const std::string& text) {
  since_progress_ = {};
  tell("progress", {{"text", text}});
}

void PageEvents::tell_report(const jobs::ProgramReport& report) const {
  constexpr size_t kLongestInput = size_t{4} << 20;
  const check::Findings& findings = report.findings;
  Json fields{{"verdict", judge::verdict_code(findings.verdict)},
              {"headline", report::headline(findings).in(audience_.locale)},
              {"views", views_of(report)},
              {"errors", Json::array()},
              {"changes", Json::array()},
              {"inputs", Json::array()}};
  for (const report::CompileError& error : report::compile_errors(
           printable(findings.message.english), fs::path(findings.submission).filename()))
    fields["errors"].push_back({{"line", error.line}, {"text", error.text}});
  if (report.style.reveal == Reveal::kFix && !findings.fixes.empty()) {
    for (const source::LineChange& change : findings.fixes.front().changes) {
      fields["changes"].push_back(
          {{"line", change.line}, {"removed", change.removed.size()}, {"added", change.added}});
    }
  }
  for (size_t i = 0; !audience_.teacher && i < findings.counterexamples.size(); ++i) {
    const std::string& input = findings.counterexamples[i].input;
    fields["inputs"].push_back(input.size() <= kLongestInput ? Json(input) : Json());
  }
  tell("report", std::move(fields));
  if (!findings.rules.empty()) tell_rules({findings.rules, findings.unread});
}

// An error may quote the reference, a checker or a case.
void PageEvents::tell_end(const jobs::End& end) const {
  std::string error = end.status == jobs::ExitStatus::kInterrupted ? "" : for_page(end.error);
  if (audience_.teacher && !error.empty()) {
    audience_.teacher("A practice run could not be judged: " + error);
    error = phrase(
                "The server could not judge this run, which says nothing about your program. "
                "Tell your teacher.")
                .in(audience_.locale);
  }
  tell("end", {{"error", error}});
}

std::string PageEvents::for_page(const std::string& message) const {
  const std::string text = with_replaced(trim(message), (audience_.folder / "").string(), "");
  return printable(with_replaced(text, "--limits: ", ""));
}

}  // namespace grader::serve
