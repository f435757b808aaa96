#pragma once

#include <string>
#include <vector>

#include "grader/base/files.h"
#include "grader/check/check.h"
#include "grader/check/findings.h"
#include "grader/course/settings.h"

namespace grader::report {

inline constexpr const char* kPatchFile = "fix.patch";

struct ReportStyle {
  Locale locale = Locale::kEnglish;
  bool colour = false;
  int columns = 100;
  // A report that would be taller than this draws only its first failure's replay.
  int rows = 50;
  // The words of a command that judges this program on this problem, under the same limits.
  // A report adds `--input -` and the input to reproduce a failure.
  std::vector<std::string> check_command;
  // The folder that write_report_files is given, if any.
  fs::path out;
  // Whether Findings::replayed holds earlier counterexamples, to be listed as fixed or not.
  bool lists_replayed = false;
  course::Reveal reveal = course::Reveal::kFix;
  // Whether the reader holds the problem's files, and so may see a checker's message to the judges.
  bool for_judges = false;
  // For one who was graded and never ran this tool: leaves out its terms and its statistics.
  bool for_student = false;
  // For a served page, which has no options to give, and shows the rules and the source itself.
  bool served = false;
};

std::string findings_as_text(const check::Findings& findings, const ReportStyle& style);
// The end of that, which the search for a fix adds.
std::string fixes_as_text(const check::Findings& findings, const ReportStyle& style);
// What is left to say if that was printed when there was only the first fix.
std::string other_fixes_as_text(const check::Findings& findings, const ReportStyle& style);
std::string findings_as_json(const check::Findings& findings, const ReportStyle& style);
// A <section> for Page::body, with headings from <h2> down. A page may hold several.
std::string findings_as_html(const check::Findings& findings, const ReportStyle& style);
// The same of the one case in Findings::replayed, however it went.
std::string trial_as_html(const check::Findings& findings, const std::vector<Replay>& replays,
                          const ReportStyle& style);

// The input that took longest, against the limit: a passage to follow findings_as_text.
std::string slowest_as_text(const check::Findings& findings, const ReportStyle& style);

// Writes report.json, a self-contained index.html, each counterexample as .in and .ans, and the
// best fix as fix.patch. With no fix, it removes an earlier fix.patch.
void write_report_files(const check::Findings& findings, const ReportStyle& style,
                        const fs::path& folder);

// Writes one input as .in, named by its content, and its answer, if known, as .ans.
void write_case_files(const std::string& input, const judge::Judgement& judgement,
                      const fs::path& folder);

// One case in full, for debugging: all that the program printed beside the right answer.
std::string trial_as_text(const check::Findings& findings, const judge::Trial& trial,
                          const std::vector<Replay>& replays, const ReportStyle& style);

}  // namespace grader::report
