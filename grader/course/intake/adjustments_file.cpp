#include "grader/course/intake/adjustments_file.h"

#include <algorithm>
#include <map>
#include <regex>
#include <set>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/course/intake/file_kinds.h"
#include "grader/course/intake/history.h"
#include "grader/course/intake/names.h"
#include "grader/course/intake/roster.h"
#include "grader/course/intake/student_index.h"

namespace grader::course {
namespace {

struct AdjustmentTable {
  CsvRow columns;  // Each one that is known, or empty.
  std::vector<CsvRecord> body;
};

CsvRow columns_of(const CsvRecord& header, const std::string& origin, const CsvRow& known) {
  const std::string place = fmt::format("{}:{}", origin, header.line);
  CsvRow columns;
  for (const std::string& cell : header.cells) {
    // Punctuation counts, so that "Penalty %" is not taken for points.
    std::string name = lower_case(clean_name(cell));
    if (!name.empty() && !contains(known, name)) {
      refuse_at(place, fmt::format("the column '{}' is not one of {}{}", clip(cell, 100),
                                   join(known, ", "), suggestion(name, known)));
    }
    if (!name.empty() && contains(columns, name))
      refuse_at(place, fmt::format("there are two columns '{}'", name));
    columns.push_back(std::move(name));
  }
  return columns;
}

// The header is the first row with a cell "student", under whichever separator gives one. Only
// titles, of one cell each, may stand above it.
AdjustmentTable adjustment_table(std::string_view bytes, const std::string& origin,
                                 const std::vector<ManualPart>& parts) {
  const std::string text = table_text(bytes, origin);
  const CsvRow known = adjustment_columns(parts);
  const auto is_student = [](const auto& cell) {
    return lower_case(clean_name(cell)) == "student";
  };
  const auto filled = [](const std::string& cell) { return !trim(cell).empty(); };
  std::optional<UsageError> fault;
  for (const char separator : {',', ';', '\t', '|'}) {
    std::vector<CsvRecord> records;
    try {
      records = parse_csv(text, separator, origin);
    } catch (const UsageError& error) {
      fault = fault.value_or(error);
    }
    for (auto row = records.begin(); row != records.end(); ++row) {
      if (std::ranges::any_of(row->cells, is_student))
        return {columns_of(*row, origin, known), {row + 1, records.end()}};
      if (std::ranges::count_if(row->cells, filled) > 1) break;
    }
  }
  throw fault.value_or(UsageError(
      fmt::format("{}: the first row must name the columns, out of {}; student is needed", origin,
                  join(known, ", "))));
}

class AdjustmentRow {
 public:
  AdjustmentRow(const CsvRow& columns, const CsvRecord& record, const std::string& origin)
      : place_(fmt::format("{}:{}", origin, record.line)) {
    const CsvRow& cells = record.cells;
    for (size_t i = 0; i < cells.size(); ++i) {
      if (cells.size() > columns.size() && i > 0 && all_digits(cells[i - 1]) &&
          all_digits(cells[i])) {
        refuse_at(place_, fmt::format("the row has more cells than the header; if {0},{1} is one "
                                      "number, write {0}.{1}",
                                      cells[i - 1], cells[i]));
      }
      if (trim(cells[i]).empty()) continue;
      if (i >= columns.size() || columns[i].empty())
        refuse_at(place_, fmt::format("'{}' is in a column with no heading", clip(cells[i], 100)));
      cells_[columns[i]] = unguarded_cell(cells[i]);
    }
  }

  Adjustment read(const StudentIndex& students, const std::vector<GradedProblem>& problems,
                  const std::vector<ManualPart>& parts) const {
    if (cell("student").empty()) refuse_at(place_, "the row names no student");
    Adjustment row{.place = place_, .student = students.find(cell("student"), place_)};
    double most = 0;
    for (const GradedProblem& problem : problems) most += problem.max_score;
    for (const ManualPart& part : parts) {
      most += part.max_score;
      if (const auto given = amount(lower_case(part.name), part.max_score))
        row.manual[part.name] = in_hundredths(given->points_of(part.max_score));
    }
    if (const GradedProblem* problem = problem_among(problems, parts)) {
      row.problem = problem->id;
      most = problem->max_score;
    }
    row.score = amount("score", in_hundredths(most));
    row.penalty = amount("penalty", in_hundredths(most));
    row.extension = extension();
    row.file = with_replaced(cell("file"), "\\", "/");
    for (const char* column : {"file", "line", "show"}) {
      if (!cell(column).empty() && row.problem.empty())
        refuse_at(place_, fmt::format("say which problem {} is for", cell(column)));
    }
    if (cells_.contains("note")) row.note = trim(cells_.at("note"));
    if (!cell("line").empty()) row.comments = {comment(std::exchange(row.note, ""))};
    if (!cell("show").empty()) row.shown_cases = {shown_case(*problem_among(problems, parts))};
    if (!cell("late").empty()) row.late = {{cell("work"), lateness()}};
    return row;
  }

  // With the student's name and the problem's id in place of whatever stands for them, if anything.
  AdjustmentCells resolved(const StudentIndex& students, const std::vector<GradedProblem>& problems,
                           const std::vector<ManualPart>& parts) const {
    AdjustmentCells cells;
    for (const auto& [column, text] : cells_) cells[column] = trim(text);
    try {
      if (is_about_nobody()) return cells;
      if (const GradedProblem* problem = problem_among(problems, parts))
        cells["problem"] = problem->id;
      cells["student"] = students.find(cell("student"), place_);
    } catch (const UsageError&) {
      return cells;  // Reading the row reports it.
    }
    return cells;
  }

  const std::string& place() const { return place_; }

  std::string cell(const std::string& column) const {
    constexpr size_t kLongestValue = 1000;
    return cells_.contains(column) ? clip(clean_name(cells_.at(column)), kLongestValue) : "";
  }

  // Such a row says that a hand-in is by nobody on the roster.
  bool is_about_nobody() const {
    if (cell("student") != kNobody) return false;
    if (cell("work").empty() || cells_.size() > 2)
      refuse_at(place_, "a row for the student - takes a work and nothing else");
    return true;
  }

 private:
  StatedLateness lateness() const {
    const std::string text = cell("late");
    if (text == "0") return {};
    if (const auto span = parse_span(text)) return {.by = *span};
    if (const auto time = parse_clock_time(text)) return {.at = time};
    refuse_at(place_, fmt::format("the lateness '{}' is unclear; write 0, a time with its unit "
                                  "such as 2 days, or when the work came, such as 2024-03-05 14:30",
                                  text));
  }

  LineComment comment(std::string text) const {
    static const std::regex form(R"((?:(.+): ?)?(\d{1,7})(#[0-9a-f]{6})?)");
    const std::string place = cell("line");
    std::smatch parts;
    if (!std::regex_match(place, parts, form) || parse_integer(parts.str(2)) == 0)
      refuse_at(place_,
                fmt::format("the line '{}' is unclear; write it as 12 or main.c:12", place));
    if (text.empty()) refuse_at(place_, "a line needs a note");
    return {parts[1], std::stoi(parts[2]), std::move(text), place};
  }

  // By its name, or by its group and number as a student's page gives it.
  std::string shown_case(const GradedProblem& problem) const {
    std::string given = cell("show");
    if (std::ranges::count(problem.cases, given, &CaseCount::name) > 0) return given;
    std::map<std::string, int> numbers;
    std::vector<std::string> names;
    for (const CaseCount& each : problem.cases) {
      if (given == fmt::format("{} {}", each.group, ++numbers[each.group])) return each.name;
      names.push_back(each.name);
    }
    refuse_at(place_,
              fmt::format("{} has no case '{}'{}", problem.id, given, suggestion(given, names)));
  }

  // Null for the total, unless that is the one problem's score.
  const GradedProblem* problem_among(const std::vector<GradedProblem>& problems,
                                     const std::vector<ManualPart>& parts) const {
    const std::string given = student_number(cell("problem"), place_);
    if (given.empty()) {
      const bool is_of_program =
          cells_.contains("file") || cells_.contains("line") || cells_.contains("show");
      if (is_of_program && !parts.empty() &&
          (cells_.contains("score") || cells_.contains("penalty")))
        refuse_at(place_, "give a score or a penalty for the whole assignment a row of its own");
      return problems.size() == 1 && (parts.empty() || is_of_program) ? problems.data() : nullptr;
    }
    std::vector<std::string> ids;
    std::vector<const GradedProblem*> alike;
    for (const GradedProblem& problem : problems) {
      if (problem.id == given) return &problem;
      ids.push_back(problem.id);
      const CsvRow keys{name_key(problem.id), name_key(problem.title.english),
                        name_key(problem.title.korean)};
      if (!name_key(given).empty() && contains(keys, name_key(given))) alike.push_back(&problem);
    }
    if (alike.size() == 1) return alike.front();
    refuse_at(place_, fmt::format("the problem '{}' is not one of {}", given, join(ids, ", ")));
  }

  std::optional<Amount> amount(const std::string& column, double most) const {
    static const std::regex number(R"((\d+|\d*[.,]\d+) ?(%?))");
    static const std::regex thousands(R"([1-9]\d{0,2}[.,]\d{3})");
    const std::string text = cell(column);
    if (text.empty()) return std::nullopt;
    std::smatch parts;
    if (!std::regex_match(text, parts, number)) {
      refuse_at(place_, fmt::format("the {} '{}' is neither points, such as 7.5, nor a percentage, "
                                    "such as 10%; it takes no sign",
                                    column, text));
    }
    if (std::regex_match(text, thousands)) {
      refuse_at(place_, fmt::format("the {} '{}' could be thousands or a fraction; write it with "
                                    "no separator, or with two decimals",
                                    column, text));
    }
    const bool percent = parts.length(2) > 0;
    const auto value = parse_number("0" + with_replaced(parts.str(1), ",", "."));
    if (!value || *value > (percent ? 100 : most)) {
      refuse_at(place_, fmt::format("the {} '{}' is more than the maximum of {} points, or 100%",
                                    column, text, most));
    }
    return Amount{*value, percent};
  }

  Extension extension() const {
    const std::string text = cell("extension");
    if (text.empty() || text == "0") return {};
    if (const auto span = parse_span(text)) return {.span = *span};
    if (const auto until = parse_clock_time(text)) return {.until = until};
    refuse_at(place_, fmt::format("the extension '{}' is unclear; write a time with its unit, such "
                                  "as 2 days or 36 hours, or a new deadline with the year first "
                                  "and no time zone, such as 2024-03-05 23:59",
                                  text));
  }

  std::string place_;
  std::map<std::string, std::string> cells_;  // Those that are filled.
};

// Adds a row to an earlier one for the same student and problem. False if both fill one column.
bool merged_into(Adjustment& all, const Adjustment& row) {
  bool apart = true;
  const auto take = [&](auto& target, const auto& value, bool taken, bool given) {
    apart &= !taken || !given;
    if (given) target = value;
  };
  take(all.score, row.score, all.score.has_value(), row.score.has_value());
  take(all.penalty, row.penalty, all.penalty.has_value(), row.penalty.has_value());
  take(all.extension, row.extension, all.extension.granted(), row.extension.granted());
  take(all.file, row.file, !all.file.empty(), !row.file.empty());
  take(all.note, row.note, !all.note.empty(), !row.note.empty());
  all.manual.insert(row.manual.begin(), row.manual.end());
  all.comments.insert(all.comments.end(), row.comments.begin(), row.comments.end());
  all.shown_cases.insert(row.shown_cases.begin(), row.shown_cases.end());
  for (const auto& stated : row.late) apart &= all.late.insert(stated).second;
  return apart;
}

// "a.py#3fa2b1" is a.py in the hand-in with that tag.
std::pair<std::string, std::string> file_and_tag(const std::string& cell) {
  static const std::regex tagged("(.+)#([0-9a-f]{6})");
  std::smatch parts;
  if (std::regex_match(cell, parts, tagged)) return {parts[1], parts[2]};
  return {cell, ""};
}

// In the latest of the student's hand-ins that has such a file.
HandedFile& named_file(const Adjustment& row, StudentWork& work) {
  const auto [name, tag] = file_and_tag(row.file);
  std::vector<std::string> all;
  std::vector<HandedFile*> alike;
  for (size_t i = 0; i < work.own && alike.empty(); ++i) {
    if (!tag.empty() && hand_in_tag(work.hand_ins[i]) != tag) continue;
    for (HandedFile& file : work.hand_ins[i].files) {
      if (file.copy.empty() || is_header(file.name) || is_readme(file.name)) continue;
      if (file.name == name) return file;
      all.push_back(file.name.string());
      if (names_file(row, file.name)) alike.push_back(&file);
    }
  }
  if (alike.size() == 1) return *alike.front();
  refuse_at(
      row.place,
      fmt::format("'{}' is not exactly one of the source files that {} handed in: {}", row.file,
                  row.student, all.empty() ? "there are none" : clip(join(all, ", "), 300)));
}

}  // namespace

std::vector<std::string> adjustment_columns(const std::vector<ManualPart>& parts) {
  std::vector<std::string> columns = kAdjustmentColumns;
  for (const ManualPart& part : parts) columns.push_back(lower_case(part.name));
  return columns;
}

std::vector<AdjustmentCells> read_adjustment_cells(std::string_view bytes,
                                                   const std::string& origin,
                                                   const std::vector<Student>& students,
                                                   const std::vector<GradedProblem>& problems,
                                                   const std::vector<ManualPart>& parts) {
  const AdjustmentTable table = adjustment_table(bytes, origin, parts);
  const StudentIndex index(students);
  std::vector<AdjustmentCells> rows;
  rows.reserve(table.body.size());
  for (const CsvRecord& record : table.body)
    rows.push_back(AdjustmentRow(table.columns, record, origin).resolved(index, problems, parts));
  return rows;
}

std::vector<Adjustment> read_adjustments(std::string_view bytes, const std::string& origin,
                                         const std::vector<Student>& students,
                                         const std::vector<GradedProblem>& problems,
                                         const std::vector<ManualPart>& parts) {
  const AdjustmentTable table = adjustment_table(bytes, origin, parts);
  std::set<std::pair<std::string, std::string>> marked;
  const StudentIndex index(students);
  std::vector<Adjustment> rows;
  // The line and the place in `rows` of the first row for each student and problem.
  std::map<std::pair<std::string, std::string>, std::pair<int, size_t>> firsts;
  for (const CsvRecord& record : table.body) {
    const AdjustmentRow cells(table.columns, record, origin);
    if (cells.is_about_nobody()) continue;
    Adjustment row = cells.read(index, problems, parts);
    for (const auto& [part, points] : row.manual) {
      if (!marked.emplace(row.student, part).second)
        refuse_at(row.place,
                  fmt::format("an earlier row also gives {} of {}; keep one", part, row.student));
    }
    const auto [first, fresh] =
        firsts.try_emplace({row.student, row.problem}, record.line, rows.size());
    if (fresh) {
      rows.push_back(std::move(row));
    } else if (!merged_into(rows[first->second.second], row)) {
      refuse_at(row.place,
                fmt::format("line {} is also for {}{}, and fills the same column; keep one",
                            first->second.first, row.student,
                            row.problem.empty() ? "" : " on " + row.problem));
    }
  }
  return rows;
}

void decide_works(std::string_view bytes, const std::string& origin,
                  const std::vector<ManualPart>& parts, ClassList& list) {
  const AdjustmentTable table = adjustment_table(bytes, origin, parts);
  if (!contains(table.columns, "work")) return;
  const std::vector<Student> people = list.people();
  const StudentIndex index(people);
  for (const CsvRecord& record : table.body) {
    const AdjustmentRow row(table.columns, record, origin);
    if (row.cell("work").empty()) continue;
    std::optional<size_t> person;
    if (!row.is_about_nobody()) {
      const std::string name = index.find(row.cell("student"), row.place());
      person = std::ranges::find(people, name, &Student::name) - people.begin();
    }
    if (!list.decide(row.cell("work"), person))
      refuse_at(row.place(), fmt::format("no hand-in is called '{}'; write it as grade prints it",
                                         row.cell("work")));
  }
}

bool names_file(const Adjustment& row, const fs::path& file) {
  return lower_case("/" + file.string()).ends_with(lower_case("/" + file_and_tag(row.file).first));
}

void mark_chosen_files(const std::vector<Adjustment>& rows, std::vector<StudentWork>& students) {
  for (const Adjustment& row : rows) {
    for (StudentWork& work : students) {
      if (work.student.name != row.student) continue;
      if (!row.shown_cases.empty()) work.shown_cases[row.problem] = row.shown_cases;
      if (!row.file.empty() && row.file != kNobody)
        named_file(row, work).chosen_for.insert(row.problem);
    }
  }
}

}  // namespace grader::course
