#pragma once

#include <string>

#include "grader/report/check_report.h"

namespace grader {

// How much a page gives away. Each level includes those before it.
enum class Reveal {
  kVerdict,    // The verdict, the tally, the notes and the compiler's message.
  kInput,      // The counterexamples, with their answers and replays.
  kDiagnosis,  // The mistakes, with their evidence and hints.
};

// One program's findings as a <section> for Page::body, with headings from <h2> down. A page may
// hold several. With no `style.check_command`, it offers no command.
std::string findings_as_html(const Findings& findings, const ReportStyle& style, Reveal reveal);

}  // namespace grader
