#include "grader/report/fix_view.h"

#include <algorithm>
#include <utility>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/report/excerpt.h"
#include "grader/report/wording.h"

namespace grader::report {
namespace {

using Role = CodeRow::Role;

struct CodeRoom {
  size_t rows = 0;
  size_t line_bytes = 0;
};
constexpr CodeRoom kCodeOnScreen{.rows = 16, .line_bytes = 160};
constexpr CodeRoom kCodeOnPage{.rows = 200, .line_bytes = 400};

std::string without_tabs(std::string_view line) { return with_replaced(line, "\t", "    "); }

// A line that is too long is shown from a little before the byte `focus`.
std::string code_text(std::string_view line, size_t focus, size_t room) {
  if (line.size() <= room || focus <= room / 2) return printable(clip(line, room));
  const size_t rest = line.size() - (focus - room / 4);
  while (line.size() > rest) take_character(line);
  return "…" + printable(clip(line, room));
}

// Where a row first differs from the nearest in its text among those of the opposite role.
size_t first_change(const CodeRow& row, const std::vector<CodeRow>& rows) {
  size_t focus = 0;
  for (const CodeRow& other : rows) {
    if (other.role == row.role || other.text == row.text) continue;
    const auto differs =
        std::mismatch(row.text.begin(), row.text.end(), other.text.begin(), other.text.end());
    focus = std::max<size_t>(focus, differs.first - row.text.begin());
  }
  return focus;
}

// Only the indentation that all rows have is taken off, since a fix may be a change of it.
std::vector<CodeRow> fitted_rows(std::vector<CodeRow> rows, CodeRoom room, Locale locale) {
  const size_t left_out = rows.size() > room.rows + 1 ? rows.size() - room.rows : 0;
  rows.resize(rows.size() - left_out);
  size_t indent = std::string::npos;
  for (CodeRow& row : rows) {
    row.text = without_tabs(row.text);
    indent = std::min(indent, row.text.find_first_not_of(' '));
  }
  for (CodeRow& row : rows) row.text.erase(0, indent);
  std::vector<CodeRow> shown = rows;
  for (CodeRow& row : shown) {
    row.text = code_text(row.text, first_change(row, rows), room.line_bytes);
    if (row.role != Role::kQuoted) row.text.insert(0, row.role == Role::kAdded ? "+ " : "- ");
  }
  if (left_out > 0) shown.push_back({.text = omission_marker(left_out, locale)});
  return shown;
}

std::vector<CodeRow> edit_rows(const check::Findings& findings,
                               const std::vector<source::LineChange>& changes) {
  const auto last = std::ssize(split_lines(findings.source_text));
  std::vector<CodeRow> rows;
  for (const source::LineChange& change : changes) {
    int line = change.line;
    for (const std::string& text : change.removed)
      rows.push_back({phrase("line {}", line++), Role::kRemoved, text});
    Phrase place;
    if (change.removed.empty())
      place = line > last ? phrase("after line {}", last) : phrase("before line {}", line);
    for (const std::string& text : change.added)
      rows.push_back({std::exchange(place, {}), Role::kAdded, text});
  }
  return rows;
}

// An insertion at the very end counts as at the last line.
std::vector<int> lines_within(std::vector<int> lines, const std::vector<std::string_view>& source) {
  if (source.empty()) return {};
  for (int& line : lines) line = std::clamp(line, 1, static_cast<int>(source.size()));
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return lines;
}

std::vector<CodeRow> quoted_rows(const check::Findings& findings, const std::vector<int>& lines) {
  const std::vector<std::string_view> source = split_lines(findings.source_text);
  std::vector<CodeRow> rows;
  for (const int line : lines_within(lines, source))
    rows.push_back({phrase("line {}", line), Role::kQuoted, std::string(source[line - 1])});
  return rows;
}

Phrase fix_evidence(const repair::Fix& fix, bool shows_edit) {
  Phrase how = phrase("With a small edit here");
  if (shows_edit)
    how = fix.changes.size() > 1 ? phrase("With these edits together") : phrase("With this edit");
  const Phrase cases = fix.cases_passed == 1
                           ? phrase("the one case")
                           : phrase("all {} cases", with_commas(fix.cases_passed));
  if (fix.searched)
    return phrase("{} it passes {} tried, and a new search finds no failure.", how, cases);
  return phrase("{} it passes {} tried. No new input was tried, so it may still fail on others.",
                how, cases);
}

Phrase suspect_evidence(const repair::SuspectLine& suspect) {
  const Phrase failing = counted(suspect.failures, phrase("failing case"));
  if (suspect.reason == repair::SuspectLine::Reason::kEditMendsMost) {
    return phrase(
        "An edit of this line mends {} of {} and breaks no passing one, but is not a whole fix.",
        with_commas(suspect.failures), counted(suspect.of, phrase("failing case")));
  }
  return phrase(
      "Of {} and {} traced, every failing one runs this line and no passing one does. The fault "
      "may still be elsewhere.",
      failing, counted(suspect.of, phrase("passing case")));
}

std::vector<FixView> found_fixes(const check::Findings& findings, bool shows_edit, bool terse) {
  std::vector<FixView> views;
  for (const repair::Fix& fix : findings.fixes) {
    const Phrase label = shows_edit ? phrase("Fix") : phrase("Look at");
    views.push_back(
        {views.empty() ? label : phrase("Or instead"),
         shows_edit ? edit_rows(findings, fix.changes) : quoted_rows(findings, fix.lines),
         {fix_evidence(fix, shows_edit)}});
    if (fix.still_slow)
      views.back().remarks.push_back(
          phrase("The program is still too slow on some inputs, as it was before."));
    if (views.size() == 1 && std::ranges::count(findings.notes, kSeveralAnswers, &Note::id) > 0) {
      views.back().remarks.push_back(phrase(
          "Outputs that only differ from the reference's were not judged, and may be wrong."));
    }
    if (views.size() == 1 && !findings.limits_known.value_or(true)) {
      views.back().remarks.push_back(
          phrase("The limits of the input are unknown, and values larger than the guessed ones "
                 "were never tried."));
    }
    if (shows_edit && !terse) continue;
    if (const Phrase others = lines_of_other_fixes(findings.fixes); !others.empty())
      views.back().remarks.push_back(others);
    break;
  }
  return views;
}

}  // namespace

Phrase lines_of_other_fixes(const std::vector<repair::Fix>& fixes) {
  std::vector<std::string> places;
  for (const repair::Fix& fix : fixes) {
    const std::string place = with_replaced(line_ranges(fix.lines), ", ", " + ");
    if (!contains(places, place)) places.push_back(place);
  }
  if (places.size() < 2) return {};
  places.erase(places.begin());
  return phrase("An edit elsewhere would also do, on line {}.", join(places, " / "));
}

std::vector<FixView> view_fixes(const check::Findings& findings, const ReportStyle& style,
                                bool terse) {
  if (style.reveal < course::Reveal::kLine) return {};
  const bool shows_edit = style.reveal == course::Reveal::kFix;
  std::vector<FixView> views = found_fixes(findings, shows_edit, terse);
  if (const std::optional<repair::Fix>& fix = findings.unfinished_fix) {
    views.push_back(
        {phrase("Try"),
         shows_edit ? edit_rows(findings, fix->changes) : quoted_rows(findings, fix->lines),
         {phrase("An edit here had passed {} and failed none when the time for testing it "
                 "ran out.",
                 counted(fix->cases_passed, phrase("case")))}});
    if (!style.served && !style.for_student)
      views.back().remarks.push_back(phrase("A longer --fix-budget would finish that."));
  } else if (findings.fixes.empty() && findings.edits_tried > 0 && style.for_student) {
    views.push_back(
        {.label = phrase("No fix"), .remarks = {phrase("No small edit was found that mends it.")}});
  } else if (findings.fixes.empty() && findings.edits_tried > 0) {
    views.push_back({.label = phrase("No fix"),
                     .remarks = {phrase("Tried {}; none held up.",
                                        counted(findings.edits_tried, phrase("small edit")))}});
  } else if (const auto late =
                 std::ranges::find(findings.notes, repair::kFixOutOfTimeNote, &Note::id);
             late != findings.notes.end()) {
    views.push_back({.label = phrase("No fix"), .remarks = {late->text}});
  }
  if (findings.fixes.empty() && findings.suspect) {
    const std::vector<source::LineChange>& changes = findings.suspect->changes;
    views.push_back({phrase("Clue"),
                     shows_edit && !changes.empty()
                         ? edit_rows(findings, changes)
                         : quoted_rows(findings, {findings.suspect->line}),
                     {suspect_evidence(*findings.suspect)}});
  }
  for (FixView& view : views)
    view.rows = fitted_rows(view.rows, terse ? kCodeOnScreen : kCodeOnPage, style.locale);
  return views;
}

std::vector<int> marked_lines(const check::Findings& findings, const ReportStyle& style) {
  if (style.reveal < course::Reveal::kLine) return {};
  std::vector<int> marks;
  if (findings.suspect) marks = {findings.suspect->line};
  if (findings.unfinished_fix) marks = findings.unfinished_fix->lines;
  if (!findings.fixes.empty()) marks = findings.fixes.front().lines;
  return lines_within(marks, split_lines(findings.source_text));
}

std::vector<ListedLine> view_source(const check::Findings& findings, const ReportStyle& style) {
  constexpr int kLongestWholeSource = 300;
  constexpr int kLinesAround = 20;
  const std::vector<int> marks = marked_lines(findings, style);
  if (marks.empty()) return {};

  const std::vector<std::string_view> source = split_lines(findings.source_text);
  const int count = static_cast<int>(source.size());
  const int reach = count <= kLongestWholeSource ? count : kLinesAround;
  std::vector<ListedLine> listing;
  int next = 1;
  const auto skip_to = [&](int line) {
    if (line > next) listing.push_back({.text = omission_marker(line - next, style.locale)});
    next = std::max(next, line);
  };
  for (const int mark : marks) {
    for (skip_to(mark - reach); next <= std::min(mark + reach, count); ++next) {
      listing.push_back({next, code_text(without_tabs(source[next - 1]), 0, kCodeOnPage.line_bytes),
                         std::ranges::binary_search(marks, next)});
    }
  }
  skip_to(count + 1);
  return listing;
}

}  // namespace grader::report
