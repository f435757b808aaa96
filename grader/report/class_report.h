#pragma once

#include <optional>
#include <string>

#include "grader/base/stopwatch.h"
#include "grader/course/class_grader.h"
#include "grader/report/findings_html.h"

namespace grader {

// The table for a terminal, then what needs the teacher's attention. `folder` holds the results.
std::string class_as_text(const ClassResults& results, const ReportStyle& style,
                          const fs::path& folder);

// The teacher's page, which links to the students'.
std::string class_page(const ClassResults& results);

// One student's page. It holds nothing of any other's.
std::string feedback_page(const ClassResults& results, const StudentResult& student);

Reveal reveal_of(const ClassResults& results);

// Shows progress on stderr: a live line on a terminal, and otherwise a line now and then.
class ClassProgressDisplay {
 public:
  explicit ClassProgressDisplay(Locale locale);
  ClassProgressDisplay(const ClassProgressDisplay&) = delete;
  ClassProgressDisplay& operator=(const ClassProgressDisplay&) = delete;
  ~ClassProgressDisplay();

  void show(const ClassProgress& progress);

 private:
  Locale locale_;
  bool live_;
  Stopwatch since_start_;
  Stopwatch since_shown_;
};

}  // namespace grader
