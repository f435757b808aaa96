#include <nlohmann/json.hpp>

#include "grader/check/findings_json.h"
#include "grader/report/check_report.h"
#include "grader/report/excerpt.h"
#include "grader/report/page.h"
#include "grader/report/wording.h"

namespace grader::report {

std::string findings_as_json(const check::Findings& findings, const ReportStyle& style) {
  nlohmann::json object = check::findings_to_json(findings);
  for (size_t i = 0; i < findings.counterexamples.size(); ++i) {
    const std::string command = reproduction_command(findings.counterexamples[i].input, style);
    if (!command.empty()) object["counterexamples"][i]["reproduce"] = command;
  }
  return check::json_text(object);
}

void write_case_files(const std::string& input, const judge::Judgement& judgement,
                      const fs::path& folder) {
  fs::path file = folder / input_file_name(input);
  write_file(file, input);
  if (judgement.expected) write_file(file.replace_extension(".ans"), *judgement.expected);
}

void write_report_files(const check::Findings& findings, const ReportStyle& style,
                        const fs::path& folder) {
  ReportStyle with_files = style;
  with_files.out = folder;
  for (const explain::Counterexample& found : findings.counterexamples) {
    write_case_files(found.input, found.judgement, folder);
  }
  if (const auto& differing = findings.difference)
    write_case_files(differing->test.input, differing->judgement, folder);
  if (findings.fixes.empty()) {
    std::error_code absent;
    fs::remove(folder / kPatchFile, absent);
  } else {
    write_file(folder / kPatchFile, findings.fixes.front().patch);
  }
  write_file(folder / "report.json", findings_as_json(findings, with_files));
  const Phrase title =
      phrase("{}: {}", fs::path(findings.submission).filename().string(), headline(findings));
  write_file(folder / "index.html", render_page({.title = title.in(style.locale),
                                                 .locale = style.locale,
                                                 .body = findings_as_html(findings, with_files)}));
}

}  // namespace grader::report
