#include "grader/report/class_changes.h"

#include <algorithm>

#include "grader/base/text.h"
#include "grader/report/class_summary.h"
#include "grader/report/terminal.h"

namespace grader::report {

std::string changes_as_text(const std::vector<course::ScoreChange>& changes,
                            const course::ClassResults& results, const ReportStyle& style) {
  Screen screen(style);
  std::vector<std::string> kept;
  for (const course::StudentResult& student : results.students) {
    if (std::ranges::count(student.remarks(), "kept", &Note::id) > 0)
      kept.push_back(student.student.name);
  }
  if (!kept.empty()) {
    constexpr size_t kLongestList = 200;
    screen.paragraph(phrase("Work kept from earlier runs ({}): {}", kept.size(),
                            clip(join(kept, ", "), kLongestList)));
  }
  screen.paragraph(changes.empty() ? phrase("No score changed.")
                                   : phrase("Scores that changed ({}):", changes.size()),
                   Ink::kBold);
  const auto shown = [](std::optional<double> score) { return score ? score_text(score) : "-"; };
  for (const course::ScoreChange& change : changes) {
    screen.paragraph(phrase("{}: {} → {}. {}", change.student.name, shown(change.before),
                            shown(change.after), change.why));
  }
  return screen.text();
}

std::string changes_csv(const std::vector<course::ScoreChange>& changes, Locale locale) {
  std::vector<course::CsvRow> rows{{"name", "id", "before", "after", "why"}};
  rows.reserve(changes.size() + 1);
  for (const course::ScoreChange& change : changes) {
    rows.push_back({change.student.name, change.student.id, score_text(change.before),
                    score_text(change.after), change.why.in(locale)});
  }
  return course::kUtf8Mark + course::csv_text(rows);
}

}  // namespace grader::report
