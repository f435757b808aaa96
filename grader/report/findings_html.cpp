#include <nlohmann/json.hpp>

#include "grader/base/text.h"
#include "grader/check/findings_json.h"
#include "grader/report/check_report.h"
#include "grader/report/failure_view.h"
#include "grader/report/fix_view.h"
#include "grader/report/page.h"
#include "grader/report/rules_view.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

constexpr Room kInputOnPage{.lines = 200, .line_bytes = 4000};
constexpr Room kOutputOnPage{.lines = 40, .line_bytes = 400};

// Builds the data for assets/findings.html.
class FindingsData {
 public:
  using json = nlohmann::json;

  FindingsData(const check::Findings& findings, const ReportStyle& style)
      : findings_(findings), style_(style) {}

  json data() const {
    json failures = json::array();
    for (const FailureView& view : view_failures(findings_, style_, {kInputOnPage, kOutputOnPage}))
      failures.push_back(failure(view));
    const std::vector<Phrase> rules = rule_lines(findings_);
    return {{"passed", findings_.verdict == judge::Verdict::kAC},
            {"code", judge::verdict_code(findings_.verdict)},
            {"headline", words(headline(findings_))},
            {"subject", words(subject_line(findings_))},
            {"leading", sentences(leading_remarks(findings_))},
            {"coverage", sentences(coverage_lines(findings_, style_))},
            {"message",
             lines(excerpt(findings_.message.in(style_.locale), kInputOnPage, style_.locale))},
            {"has_rules", !rules.empty()},
            {"rules", sentences(rules)},
            {"failures", failures},
            {"repair", repair()},
            {"label", labels()}};
  }

 private:
  std::string words(const Phrase& text) const { return text.in(style_.locale); }
  static std::string lines(const Excerpt& shown) { return join(shown.lines, "\n"); }

  json sentences(const std::vector<Phrase>& texts) const {
    json list = json::array();
    for (const Phrase& text : texts) list.push_back(words(text));
    return list;
  }

  json labels() const {
    return {
        {"input", words(phrase("Input"))},   {"expected", words(kExpectedLabel)},
        {"printed", words(kPrintedLabel)},   {"conversation", words(kConversationLabel)},
        {"why", words(kWhyLabel)},           {"source", words(phrase("The source"))},
        {"rules", words(kRulesHeading)},     {"copy", words(phrase("Copy"))},
        {"copied", words(phrase("Copied"))}, {"first", words(phrase("Start"))},
        {"back", words(phrase("Back"))},     {"next", words(phrase("Next"))},
        {"last", words(phrase("End"))},      {"keys", words(phrase("The ← and → keys step too."))}};
  }

  json replay(const Replay& drawn) const {
    json frames = json::array();
    for (const Frame& frame : drawn.frames) {
      frames.push_back({{"caption", words(frame.caption)}, {"rows", join(frame.rows, "\n")}});
    }
    json legend = json::array();
    for (const Glyph& glyph : drawn.legend) {
      legend.push_back({{"symbol", std::string(1, glyph.symbol)},
                        {"name", words(glyph.name)},
                        {"look", check::look_name(glyph.look)}});
    }
    return {{"title", words(drawn.title)}, {"frames", frames}, {"legend", legend}};
  }

  json block(const Block& shown) const {
    json details = json::array();
    for (const auto& [label, text] : shown.details)
      details.push_back({{"title", words(label)}, {"words", words(text)}});
    return {{"title", words(shown.label)},
            {"words", words(shown.words)},
            {"lines", join(shown.lines, "\n")},
            {"copyable", shown.copyable},
            {"id", shown.id},
            {"details", details}};
  }

  json failure(const FailureView& view) const {
    json data{{"heading", words(view.heading)},
              {"minimality", words(view.minimality)},
              {"input", lines(view.input)},
              {"cut", view.input.cut},
              {"expected", lines(view.answers.expected)},
              {"printed", lines(view.answers.printed)},
              {"talks", !view.answers.conversation.lines.empty()},
              {"conversation", lines(view.answers.conversation)},
              {"remarks", sentences(view.remarks)}};
    if (view.input.cut && !style_.out.empty()) data["file"] = input_file_name(view.whole_input);
    for (const Replay& drawn : view.replays) data["replays"].push_back(replay(drawn));
    for (const Block& shown : view.logs) data["blocks"].push_back(block(shown));
    for (const Block& shown : view.advice) data["blocks"].push_back(block(shown));
    return data;
  }

  json repair() const {
    const std::vector<FixView> views = view_fixes(findings_, style_, false);
    if (views.empty()) return nullptr;
    json data{{"listed", false}};
    for (const FixView& view : views)
      data["fixes"].push_back({{"html", fix_as_html(view, style_.locale)}});
    if (!findings_.fixes.empty() && !style_.out.empty()) data["fixes"][0]["patch"] = kPatchFile;
    for (const ListedLine& line : view_source(findings_, style_)) {
      data["listed"] = true;
      data["source"].push_back({{"number", line.number > 0 ? json(line.number) : json()},
                                {"text", line.text},
                                {"marked", line.marked}});
    }
    return data;
  }

  const check::Findings& findings_;
  const ReportStyle& style_;
};

}  // namespace

std::string fix_as_html(const FixView& view, Locale locale) {
  nlohmann::json data{{"title", view.label.in(locale)}, {"has_rows", !view.rows.empty()}};
  for (const CodeRow& row : view.rows) {
    data["rows"].push_back({{"place", row.place.in(locale)},
                            {"text", row.text},
                            {"removed", row.role == CodeRow::Role::kRemoved},
                            {"added", row.role == CodeRow::Role::kAdded}});
  }
  for (const Phrase& remark : view.remarks) data["remarks"].push_back(remark.in(locale));
  return render_template("fix.html", data);
}

std::string findings_as_html(const check::Findings& findings, const ReportStyle& style) {
  return render_template("findings.html", FindingsData(findings, style).data());
}

}  // namespace grader::report
