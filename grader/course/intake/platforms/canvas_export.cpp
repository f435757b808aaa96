#include "grader/course/intake/platforms/canvas_export.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/course/intake/names.h"

namespace grader::course {
namespace {

// Empty unless the heading ends in an assignment's id, in brackets.
std::string assignment_id_in(const std::string& heading) {
  const size_t bracket = heading.rfind(" (");
  if (bracket == std::string::npos || !heading.ends_with(')')) return "";
  const std::string id = heading.substr(bracket + 2, heading.size() - bracket - 3);
  return parse_integer(id) ? id : "";
}

std::vector<CanvasColumn> columns_titled(std::vector<CanvasColumn> columns,
                                         const std::string& title) {
  const std::vector<std::string> words = name_words(title);
  std::erase_if(columns, [&](const CanvasColumn& column) {
    const std::string& heading = column.heading;
    return words.empty() || (name_words(heading) != words &&
                             name_words(heading.substr(0, heading.rfind(" ("))) != words);
  });
  return columns;
}

}  // namespace

std::optional<size_t> canvas_id_column(const CsvRow& header) {
  if (header.size() < 3 || std::ranges::count(header, "section", name_key) == 0)
    return std::nullopt;
  if (name_key(header[0]) == "student" && name_key(header[1]) == "id") return 1;
  if (header[0] == "LastName" && header[1] == "FirstName" && header[2] == "ID") return 2;
  return std::nullopt;
}

std::vector<CanvasColumn> canvas_columns(const CsvRow& header, const std::vector<CsvRecord>& body) {
  const size_t id = canvas_id_column(header).value_or(0);
  std::vector<CanvasColumn> columns;
  for (size_t i = id + 1; i < header.size(); ++i) {
    CanvasColumn column{.heading = std::string(trim(header[i]))};
    // A total, such as "Final Score (2024)", may look like an assignment.
    const bool total = name_contains(column.heading, "Current Score") ||
                       name_contains(column.heading, "Final Score");
    if (total || assignment_id_in(column.heading).empty()) continue;
    for (const CsvRecord& record : body) {
      const CsvRow& row = record.cells;
      if (i >= row.size() || trim(row[i]).empty()) continue;
      if (name_key(row[0]) == "pointspossible") {
        column.points = trim(row[i]);
      } else if (!trim(row[id]).empty()) {
        column.marks[clean_name(row[id])] = trim(row[i]);
      }
    }
    if (!column.points.starts_with('(')) columns.push_back(std::move(column));  // "(read only)"
  }
  return columns;
}

CanvasColumn named_canvas_column(const std::vector<CanvasColumn>& columns,
                                 const std::string& name) {
  std::vector<std::string> headings;
  for (const CanvasColumn& column : columns) {
    if (column.heading == name || assignment_id_in(column.heading) == name) return column;
    headings.push_back(column.heading);
  }
  const std::vector<CanvasColumn> titled = columns_titled(columns, name);
  if (titled.size() == 1) return titled.front();
  throw UsageError(
      columns.empty()
          ? "--column needs --roster with a Canvas gradebook export that has assignments"
          : fmt::format("--column: '{}' is not exactly one of {}", name,
                        clip(join(headings, ", "), 1000)));
}

CanvasColumn likely_canvas_column(const std::vector<CanvasColumn>& columns,
                                  const std::vector<std::string>& titles) {
  for (const std::string& title : titles) {
    const std::vector<CanvasColumn> titled = columns_titled(columns, title);
    if (!titled.empty()) return titled.size() == 1 ? titled.front() : CanvasColumn{};
  }
  const auto no_mark = [](const auto& mark) { return mark.second == "EX" || mark.second == "N/A"; };
  const bool fresh = columns.size() == 1 && std::ranges::all_of(columns[0].marks, no_mark);
  return fresh ? columns.front() : CanvasColumn{};
}

}  // namespace grader::course
