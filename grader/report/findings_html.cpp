#include <nlohmann/json.hpp>

#include "grader/base/text.h"
#include "grader/check/findings_json.h"
#include "grader/report/check_report.h"
#include "grader/report/failure_view.h"
#include "grader/report/fix_view.h"
#include "grader/report/growth_view.h"
#include "grader/report/page.h"
#include "grader/report/rules_view.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

constexpr Room kInputOnPage{.lines = 200, .line_bytes = 4000};
constexpr Room kOutputOnPage{.lines = 40, .line_bytes = 400, .highlights = true};
constexpr Medium kPage{kInputOnPage, kOutputOnPage};

// Builds the data for assets/findings.html.
class FindingsData {
 public:
  using json = nlohmann::json;

  FindingsData(const check::Findings& findings, const ReportStyle& style)
      : findings_(findings), style_(style) {}

  json data(const std::vector<FailureView>& views) const {
    json failures = json::array();
    for (const FailureView& view : views) failures.push_back(failure(view));
    const auto rules = style_.served ? std::vector<Phrase>() : rule_lines(findings_);
    std::vector<Phrase> coverage = coverage_lines(findings_, style_);
    if (style_.lists_replayed && !findings_.replayed.empty())
      coverage.insert(coverage.begin(), earlier_failures_line(findings_.replayed));
    return {{"passed", findings_.verdict == judge::Verdict::kAC},
            {"code", judge::verdict_code(findings_.verdict)},
            {"headline", words(headline(findings_))},
            {"subject", style_.served ? "" : words(subject_line(findings_))},
            {"leading", sentences(leading_remarks(findings_))},
            {"coverage", sentences(coverage)},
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

  // The word that has the first difference stands apart from the rest.
  json answer(const Excerpt& shown) const {
    const std::string text = lines(shown);
    if (!shown.mark) return {{"before", text}, {"note", false}};
    size_t at = std::min(shown.mark->byte, shown.lines.at(shown.mark->row).size());
    for (size_t row = 0; row < shown.mark->row; ++row) at += shown.lines[row].size() + 1;
    const size_t end = std::min(text.find_first_of(" \t\n", at), text.size());
    const size_t start = end == at || at == 0 ? at : text.find_last_of(" \t\n", at - 1) + 1;
    return {{"before", text.substr(0, start)},
            {"differing", text.substr(start, end - start)},
            {"after", text.substr(end)},
            {"note", words(difference_label(shown.mark->line))}};
  }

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
              {"expected", answer(view.answers.expected)},
              {"printed", answer(view.answers.printed)},
              {"talks", !view.answers.conversation.lines.empty()},
              {"conversation", lines(view.answers.conversation)},
              {"remarks", sentences(view.remarks)}};
    if (view.input.cut && !style_.out.empty()) data["file"] = input_file_name(view.whole_input);
    if (view.growth != nullptr)
      data["plot"] = growth_as_html(*view.growth, findings_.limits.cpu_seconds, style_.locale);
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
    if (style_.served) return data;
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
  return render_template("findings.html",
                         FindingsData(findings, style).data(view_failures(findings, style, kPage)));
}

std::string trial_as_html(const check::Findings& findings, const std::vector<Replay>& replays,
                          const ReportStyle& style) {
  FailureView view = view_trial(findings, findings.replayed.front(), style, kPage);
  view.replays = replays;
  return render_template("findings.html", FindingsData(findings, style).data({view}));
}

}  // namespace grader::report
