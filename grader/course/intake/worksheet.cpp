#include "grader/course/intake/worksheet.h"

#include <algorithm>

#include "grader/base/text.h"
#include "grader/course/intake/names.h"
#include "grader/course/intake/roster.h"

namespace grader::course {
namespace {

// A status is like "Submitted for grading - 2 days late - Extension granted until: DATE".
void read_status(const std::string& status, Timing& timing) {
  constexpr std::string_view kLate = " late";
  const std::string parts = with_replaced(status, " - ", "\n");
  for (std::string_view part : split_lines(parts)) {
    part = trim(part);
    if (part.ends_with(kLate)) {
      timing.late_by = parse_span(part.substr(0, part.size() - kLate.size()));
    } else if (const auto until = parse_clock_time(part)) {
      timing.own_deadline = until;
    }
  }
}

// Moodle adds a column of due dates when someone has an override. The commonest is the class's.
std::vector<std::optional<Minutes>> overridden_deadlines(const std::vector<CsvRow>& worksheet) {
  std::vector<std::optional<Minutes>> deadlines(worksheet.size());
  const size_t column = std::ranges::find(worksheet[0], "duedate", name_key) - worksheet[0].begin();
  std::map<std::optional<Minutes>, int> counts;
  for (size_t i = 1; i < worksheet.size() && column < worksheet[0].size(); ++i) {
    if (column < worksheet[i].size()) deadlines[i] = parse_clock_time(worksheet[i][column]);
    ++counts[deadlines[i]];
  }
  if (counts.empty()) return deadlines;
  const auto usual =
      std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; });
  std::ranges::replace(deadlines, usual->first, std::optional<Minutes>());
  return deadlines;
}

}  // namespace

// Every translation heads a later column like "Last modified (grade)", which names the one for
// grades. "Last modified (submission)" comes before it, and the feedback after it.
std::optional<WorksheetColumns> worksheet_columns(const CsvRow& header) {
  constexpr size_t kColumnsBeforeGrade = 2;
  std::map<std::string, size_t> earlier;
  for (size_t i = kColumnsBeforeGrade; i < header.size(); ++i) {
    const size_t bracket = header[i].rfind('(');
    const auto grade = bracket == std::string::npos
                           ? earlier.end()
                           : earlier.find(name_key(header[i].substr(bracket)));
    if (grade == earlier.end()) {
      earlier.try_emplace(name_key(header[i]), i);
      continue;
    }
    WorksheetColumns columns{.grade = grade->second};
    for (size_t other = i - 1; other > columns.grade; --other) {
      if (header[other].starts_with(header[i].substr(0, bracket + 1))) columns.handed_in = other;
    }
    if (i + 1 < header.size() && !trim(header[i + 1]).empty()) columns.comments = i + 1;
    return columns;
  }
  return std::nullopt;
}

std::map<std::string, Timing> worksheet_timings(const std::vector<CsvRow>& worksheet) {
  std::map<std::string, Timing> timings;
  const auto columns = worksheet.empty() ? std::nullopt : worksheet_columns(worksheet[0]);
  if (!columns) return timings;
  const bool english = name_key(worksheet[0][columns->grade]) == "grade";
  const std::vector<std::optional<Minutes>> overrides = overridden_deadlines(worksheet);
  for (size_t i = 1; i < worksheet.size(); ++i) {
    CsvRow row = worksheet[i];
    row.resize(worksheet[0].size());
    Timing& timing = timings[participant_number(row[0])];
    if (columns->handed_in) timing.handed_in = parse_clock_time(row[*columns->handed_in]);
    if (english && timing.handed_in) timing.late_by = 0;
    for (size_t column = 1; column < columns->grade; ++column) {
      if (row[column].find(" - ") != std::string::npos) read_status(row[column], timing);
    }
    timing.own_deadline = std::max(timing.own_deadline, overrides[i]);
  }
  return timings;
}

}  // namespace grader::course
