#include "grader/course/intake/adjustment_sheet.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"

namespace grader::course {
namespace {

const std::string& cell_in(const AdjustmentCells& row, const std::string& column) {
  static const std::string none;
  const auto cell = row.find(column);
  return cell == row.end() ? none : cell->second;
}

// The column that CellPlace::at stands in, or empty.
std::string telling_column(const std::string& column) {
  if (column == "note") return "line";
  if (column == "late") return "work";
  return column == "work" || column == "show" ? column : "";
}

bool is_manual(const std::string& column) { return !contains(kAdjustmentColumns, column); }

}  // namespace

AdjustmentSheet::AdjustmentSheet(std::string_view bytes, const std::string& origin,
                                 const std::vector<Student>& students,
                                 const std::vector<GradedProblem>& problems,
                                 const std::vector<ManualPart>& parts)
    : columns_(adjustment_columns(parts)) {
  if (problems.size() == 1 && parts.empty()) only_problem_ = problems.front().id;
  if (!bytes.empty()) rows_ = read_adjustment_cells(bytes, origin, students, problems, parts);
}

CellPlace AdjustmentSheet::usual_form(CellPlace place) const {
  place.column = lower_case(place.column);
  if (place.problem.empty() && place.student != kNobody) place.problem = only_problem_;
  return place;
}

bool AdjustmentSheet::holds(const AdjustmentCells& row, const CellPlace& place) const {
  const std::string telling = telling_column(place.column);
  return cell_in(row, "student") == place.student && row.contains(place.column) &&
         (is_manual(place.column) || cell_in(row, "problem") == place.problem) &&
         (telling.empty() || cell_in(row, telling) == place.at);
}

std::string AdjustmentSheet::get(const CellPlace& place) const {
  const CellPlace usual = usual_form(place);
  const auto row =
      std::ranges::find_if(rows_, [&](const auto& each) { return holds(each, usual); });
  return row == rows_.end() ? "" : row->at(usual.column);
}

void AdjustmentSheet::set(const CellPlace& place, const std::string& value) {
  const CellPlace usual = usual_form(place);
  if (!contains(columns_, usual.column) || contains({"student", "problem", "line"}, usual.column))
    throw UsageError(fmt::format("no decision goes in a column '{}'", clip(usual.column, 40)));
  const std::string telling = telling_column(usual.column);
  auto row = std::ranges::find_if(rows_, [&](const auto& each) { return holds(each, usual); });
  if (row == rows_.end()) {
    row = rows_.insert(row, {{"student", usual.student}, {"problem", usual.problem}});
    if (!telling.empty()) (*row)[telling] = usual.at;
  }
  (*row)[usual.column] = value;
  if (value.empty() && usual.column == "note") row->erase("line");
  std::erase_if(*row, [](const auto& cell) { return cell.second.empty(); });
  if (row->size() == row->count("student") + row->count("problem")) rows_.erase(row);
}

std::string AdjustmentSheet::text() const {
  std::vector<CsvRow> table(rows_.size() + 1);
  for (const std::string& column : columns_) {
    const auto has_it = [&](const AdjustmentCells& row) { return row.contains(column); };
    if (column != "student" && !is_manual(column) && std::ranges::none_of(rows_, has_it)) continue;
    table[0].push_back(column);
    for (size_t i = 0; i < rows_.size(); ++i) table[i + 1].push_back(cell_in(rows_[i], column));
  }
  return kUtf8Mark + csv_text(table);
}

std::string AdjustmentSheet::choices_fingerprint() const {
  std::set<std::string> choices;
  for (const AdjustmentCells& row : rows_) {
    for (const char* column : {"file", "work", "show"}) {
      // A `work` beside a lateness only says which is meant.
      if (!row.contains(column) || row.at(column) == kNobody ||
          (row.contains("late") && column == std::string("work")))
        continue;
      choices.insert(
          join({cell_in(row, "student"), cell_in(row, "problem"), row.at(column)}, "\n"));
    }
  }
  return content_name(join({choices.begin(), choices.end()}, "\n"));
}

}  // namespace grader::course
