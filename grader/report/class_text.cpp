#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/report/class_doubts.h"
#include "grader/report/class_report.h"
#include "grader/report/class_summary.h"
#include "grader/report/terminal.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

struct TableCell {
  std::string text;
  Ink ink = Ink::kPlain;
  bool numeric = false;
};
using TableRow = std::vector<TableCell>;

// One problem has a column for each group, if they fit; several have one each.
bool shows_groups(const course::ClassResults& results) {
  constexpr size_t kMostGroups = 7;
  return results.problems.size() == 1 && results.problems[0].groups.size() <= kMostGroups;
}

TableRow heading_row(const course::ClassResults& results, const Screen& screen) {
  TableRow row{{screen.words(phrase("Student"))}, {screen.words(phrase("Score")), {}, true}};
  if (results.problems.size() == 1) {
    row.push_back({screen.words(phrase("Verdict"))});
  } else {
    for (const course::GradedProblem& problem : results.problems) {
      row.insert(row.end(), {{printable(problem.id), {}, true}, {}});
    }
  }
  if (shows_groups(results)) {
    for (const course::GroupResult& group : results.problems[0].groups) {
      row.push_back({printable(group.name), {}, true});
    }
  }
  row.push_back({screen.words(phrase("Mistakes"))});
  for (TableCell& cell : row) cell.ink = Ink::kBold;
  return row;
}

TableCell score_cell(std::optional<double> score, Ink ink = Ink::kPlain) {
  return {score ? score_text(score) : "?", ink, true};
}

TableCell mark_cell(std::optional<double> score, std::optional<double> provisional,
                    const Screen& screen) {
  if (!provisional) return score_cell(score);
  return {screen.words(phrase("held ({})", score_text(provisional))), Ink::kYellow, true};
}

TableRow student_row(const course::ClassResults& results, const course::StudentResult& student,
                     const Screen& screen) {
  constexpr size_t kWidestName = 40;
  TableRow row{{fitted(printable(student.student.name), kWidestName)},
               mark_cell(student.total(), student.provisional_total, screen)};
  for (const course::ProblemResult& result : student.problems) {
    if (student.problems.size() > 1)
      row.push_back(mark_cell(result.score, result.provisional_score, screen));
    Ink ink = Ink::kYellow;
    if (result.findings)
      ink = result.findings->verdict == judge::Verdict::kAC ? Ink::kGreen : Ink::kRed;
    row.push_back({screen.words(outcome_label(result)), ink});
    if (!shows_groups(results)) continue;
    for (const course::GroupResult& group : result.groups) {
      const Ink full = group.score == group.max_score ? Ink::kFaint : Ink::kPlain;
      row.push_back(result.findings ? score_cell(group.score, full) : TableCell{});
    }
  }
  row.push_back({printable(join(mistake_ids(student), ", "))});
  return row;
}

void draw_table(Screen& screen, const std::vector<TableRow>& rows) {
  std::vector<size_t> widths(rows.front().size());
  for (const TableRow& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(row[i].text));
    }
  }
  for (const TableRow& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string room(widths[i] - display_width(row[i].text), ' ');
      const std::string text = row[i].text.empty() ? "" : screen.inked(row[i].text, row[i].ink);
      line += (row[i].numeric ? room + text : text + room) + "  ";
    }
    screen.line(line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

void draw_doubts(Screen& screen, const course::ClassResults& results) {
  const DoubtsView view = view_doubts(results);
  if (view.doubts.empty()) return;
  screen.paragraph(view.heading, Ink::kBold);
  screen.paragraph(view.advice);
  screen.line("    " + view.header);
  for (const DoubtView& doubt : view.doubts) {
    screen.gap();
    screen.paragraph(phrase("{}: {}", clip(join(doubt.students, "; "), 300), doubt.text),
                     Ink::kYellow);
    size_t width = 0;
    for (const DoubtView::Row& row : doubt.rows)
      width = std::max(width, display_width(printable(row.line)));
    for (const DoubtView::Row& row : doubt.rows)
      screen.line("    " + padded(printable(row.line), width + 4) +
                  screen.inked(screen.words(row.meaning), Ink::kFaint));
  }
  screen.gap();
}

void draw_remarks(Screen& screen, const course::ClassResults& results) {
  for (const course::StudentResult& student : results.students) {
    for (const Note& note : student.remarks()) {
      if (note.id == "kept") continue;  // The list of changes counts these.
      // The table has said the first, and the cases below say the second.
      if (note.id == "absent" || note.id == "failed-beyond-suite") continue;
      screen.paragraph(phrase("{}: {}", student.student.name, note.text));
    }
  }
}

void draw_found_cases(Screen& screen, const course::ClassResults& results, const fs::path& folder) {
  const std::vector<FoundCase> cases = found_cases(results);
  if (cases.empty()) return;
  screen.gap();
  screen.paragraph(
      phrase("Some passed the suite but fail on other inputs. To count those for everyone, "
             "run the same command with:"),
      Ink::kYellow);
  for (const FoundCase& found : cases) {
    screen.line(
        printable(fmt::format("  --add-case {}  # {}", shell_quote((folder / found.file).string()),
                              clip(join(found.students, ", "), 200))));
  }
}

}  // namespace

std::string class_as_text(const course::ClassResults& results, const ReportStyle& style,
                          const fs::path& folder) {
  Screen screen(style);
  for (const Phrase& warning : wording_warnings(results)) {
    screen.paragraph(warning, Ink::kYellow);
    screen.gap();
  }
  std::vector<TableRow> rows{heading_row(results, screen)};
  for (const course::StudentResult& student : results.students) {
    rows.push_back(student_row(results, student, screen));
  }
  draw_table(screen, rows);
  screen.gap();
  draw_doubts(screen, results);
  for (const Phrase& warning : class_warnings(results)) screen.paragraph(warning, Ink::kYellow);
  draw_remarks(screen, results);
  draw_found_cases(screen, results, folder);
  if (!results.similar.empty()) {
    screen.gap();
    screen.paragraph(kSimilarHeading, Ink::kBold);
    for (const Phrase& line : similar_lines(results)) screen.paragraph(line);
  }
  screen.gap();
  screen.paragraph(class_statistics(results), Ink::kBold);
  return screen.text();
}

}  // namespace grader::report
