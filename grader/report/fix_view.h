#pragma once

#include <string>
#include <vector>

#include "grader/report/check_report.h"

// What is shown of the search for a fix. The terminal and the page only draw it, and what
// `style.reveal` withholds never enters it.
namespace grader::report {

struct CodeRow {
  enum class Role { kQuoted, kRemoved, kAdded };

  Phrase place;  // Such as "line 36". Empty if the row goes with the one above.
  Role role = Role::kQuoted;
  std::string text;  // Printable, with its sign if it has one.
};

// A fix, a suspect line, or the news that there is neither.
struct FixView {
  Phrase label;
  std::vector<CodeRow> rows;
  std::vector<Phrase> remarks;
};

// The best fix first. If `terse`, the others are only a remark on it.
std::vector<FixView> view_fixes(const check::Findings& findings, const ReportStyle& style,
                                bool terse);

// With a heading at the level of <h4>.
std::string fix_as_html(const FixView& view, Locale locale);

// Those of the best fix, or else the suspect line. Ascending.
std::vector<int> marked_lines(const check::Findings& findings, const ReportStyle& style);

struct ListedLine {
  int number = 0;  // 0 for a marker of lines that are left out.
  std::string text;
  bool marked = false;
};

// The source, with the lines of the best fix or the suspect line marked. Empty if there are none.
std::vector<ListedLine> view_source(const check::Findings& findings, const ReportStyle& style);

// Empty if the other fixes are all on the lines of the best.
Phrase lines_of_other_fixes(const std::vector<repair::Fix>& fixes);

}  // namespace grader::report
