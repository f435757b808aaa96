#include "grader/report/findings_html.h"

#include <nlohmann/json.hpp>

#include "grader/base/text.h"
#include "grader/check/findings_json.h"
#include "grader/report/excerpt.h"
#include "grader/report/page.h"
#include "grader/report/wording.h"

namespace grader {
namespace {

constexpr Room kInputOnPage{.lines = 200, .line_bytes = 4000};
constexpr Room kOutputOnPage{.lines = 40, .line_bytes = 400};

// Builds the data for assets/findings.html. What is not revealed never enters it.
class FindingsView {
 public:
  using json = nlohmann::json;

  FindingsView(const Findings& findings, const ReportStyle& style, Reveal reveal)
      : findings_(findings), style_(style), reveal_(reveal) {}

  json data() const {
    json failures = json::array();
    for (size_t i = 0; reveal_ != Reveal::kVerdict && i < findings_.counterexamples.size(); ++i) {
      failures.push_back(failure(i));
    }
    return {{"passed", findings_.verdict == Verdict::kAC},
            {"code", verdict_code(findings_.verdict)},
            {"headline", words(headline(findings_))},
            {"subject", words(subject_line(findings_))},
            {"leading", sentences(leading_remarks(findings_))},
            {"coverage", sentences(coverage_lines(findings_))},
            {"message", block(excerpt(findings_.message, kInputOnPage, style_.locale))},
            {"failures", failures},
            {"label", labels()}};
  }

 private:
  std::string words(const Phrase& text) const { return text.in(style_.locale); }
  static std::string block(const Excerpt& shown) { return join(shown.lines, "\n"); }

  json sentences(const std::vector<Phrase>& texts) const {
    json list = json::array();
    for (const Phrase& text : texts) list.push_back(words(text));
    return list;
  }

  json labels() const {
    return {{"input", words({"Input", "입력"})},
            {"expected", words(kExpectedLabel)},
            {"printed", words(kPrintedLabel)},
            {"why", words(kWhyLabel)},
            {"errors", words(kErrorsLabel)},
            {"sanitizer", words(kSanitizerLabel)},
            {"mistake", words(kMistakeLabel)},
            {"hint", words(kHintLabel)},
            {"evidence", words(kEvidenceLabel)},
            {"reproduce", words(kReproduceLabel)},
            {"copy", words({"Copy", "복사"})},
            {"copied", words({"Copied", "복사됨"})},
            {"first", words({"Start", "처음"})},
            {"back", words({"Back", "이전"})},
            {"next", words({"Next", "다음"})},
            {"last", words({"End", "끝"})},
            {"keys", words({"The ← and → keys step too.", "← → 키로도 넘길 수 있습니다."})}};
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
                        {"look", look_name(glyph.look)}});
    }
    return {{"title", words(drawn.title)}, {"frames", frames}, {"legend", legend}};
  }

  json diagnoses(size_t index) const {
    json list = json::array();
    for (const Diagnosis& diagnosis : diagnoses_at(findings_, index)) {
      list.push_back({{"id", diagnosis.mistake.id},
                      {"explanation", words(diagnosis.mistake.explanation)},
                      {"hint", words(diagnosis.mistake.hint)},
                      {"evidence", words(evidence(findings_.problem, diagnosis))}});
    }
    return list;
  }

  json failure(size_t index) const {
    const Counterexample& found = findings_.counterexamples[index];
    const Locale locale = style_.locale;
    const Excerpt input = excerpt(found.input, kInputOnPage, locale);
    const Comparison answers = compare_answers(found.judgement, kOutputOnPage, locale);
    json view{{"heading", words(failure_heading(findings_, index))},
              {"minimality", words(minimality_claim(findings_.problem, found.minimal))},
              {"input", block(input)},
              {"cut", input.cut},
              {"expected", block(answers.expected)},
              {"printed", block(answers.printed)},
              {"remarks", sentences(run_remarks(findings_, found.judgement))},
              {"errors", block(closing_excerpt(found.judgement.errors, kOutputOnPage, locale))},
              {"sanitizer", block(excerpt(found.sanitizer_report, kOutputOnPage, locale))},
              {"command", reproduction_command(found.input, style_)}};
    if (input.cut && !style_.out.empty()) view["file"] = input_file_name(found.input);
    for (const Replay& drawn : found.replays) view["replays"].push_back(replay(drawn));
    if (reveal_ == Reveal::kDiagnosis) {
      view["diagnoses"] = diagnoses(index);
      view["patterns"] = sentences(pattern_remarks(findings_, index));
    }
    return view;
  }

  const Findings& findings_;
  const ReportStyle& style_;
  Reveal reveal_;
};

}  // namespace

std::string findings_as_html(const Findings& findings, const ReportStyle& style, Reveal reveal) {
  return render_template("findings.html", FindingsView(findings, style, reveal).data());
}

}  // namespace grader
