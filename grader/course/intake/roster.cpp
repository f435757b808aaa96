#include "grader/course/intake/roster.h"

#include <algorithm>
#include <map>
#include <regex>
#include <set>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/course/intake/names.h"
#include "grader/course/intake/platforms/worksheet.h"

namespace grader::course {
namespace {

enum class Field {
  kName,
  kGiven,
  kFamily,
  kId,
  kEmail,
  kLogin,
  kSection,
  kMoodleId,
  kCanvasId,
  kTeam
};
using Columns = std::map<Field, size_t>;

// As name_key gives them, the most telling first.
const std::map<Field, std::vector<std::string>>& known_headings() {
  static const std::map<Field, std::vector<std::string>> headings{
      {Field::kName,
       {"fullname", "studentname", "name", "names", "student", "students", "성명", "이름", "학생명",
        "학생이름", "학생", "nombre", "nom", "氏名", "姓名"}},
      {Field::kGiven, {"firstname", "givenname", "first", "forename", "vorname", "prenom"}},
      {Field::kFamily,
       {"lastname", "familyname", "surname", "last", "성", "nachname", "apellido", "apellidos"}},
      {Field::kId,
       {"studentid", "studentnumber", "studentno", "idnumber", "sisuserid", "학번", "sid",
        "matrikelnummer", "id", "identifier"}},
      {Field::kEmail, {"email", "emailaddress", "mail", "이메일", "이메일주소", "메일"}},
      {Field::kLogin,
       {"githubusername", "github", "username", "login", "sisloginid", "loginid", "userid", "netid",
        "handle", "아이디", "folder", "file"}},
      {Field::kCanvasId, {"canvasuserid"}},
      {Field::kTeam,
       {"team", "teamname", "groupname", "group", "gruppe", "groupe", "grupo", "gruppo", "groep",
        "팀", "그룹", "모둠", "조"}},
      {Field::kSection, {"section", "분반"}}};
  return headings;
}

// "Name (이름)" counts as "Name".
std::optional<size_t> column_headed(const CsvRow& header, const std::vector<std::string>& names) {
  std::vector<std::string> keys;
  for (const std::string& cell : header) keys.push_back(name_key(cell.substr(0, cell.find('('))));
  for (const std::string& name : names) {
    const auto found = std::ranges::find(keys, name);
    if (found != keys.end()) return found - keys.begin();
  }
  return std::nullopt;
}

Columns columns_in(const CsvRow& header, const CsvRow& first_row) {
  Columns columns;
  for (const auto& [field, names] : known_headings()) {
    if (const auto column = column_headed(header, names)) columns[field] = *column;
  }
  if (const auto worksheet = worksheet_columns({header, first_row})) {
    if (columns.contains(Field::kId) && columns[Field::kId] == 0) columns.erase(Field::kId);
    columns[Field::kMoodleId] = 0;
    // Under anonymous marking the status comes second, and "Participant 12" is the only name.
    const bool anonymous =
        worksheet->grade == 2 ||
        column_headed(header, {"status", "상태", "estado", "statut", "stato"}) == 1;
    columns.try_emplace(Field::kName, anonymous ? 0 : 1);
    for (size_t i = 2; i < worksheet->grade; ++i) {
      if (first_row[i].find('@') != std::string::npos) columns.try_emplace(Field::kEmail, i);
    }
  } else if (const auto id = canvas_id_column(header)) {
    if (columns.contains(Field::kId) && columns[Field::kId] == id) columns.erase(Field::kId);
    columns[Field::kCanvasId] = *id;
  }
  return columns;
}

struct RosterTable {
  CsvRow header;  // Empty if there is none.
  Columns columns;
  std::vector<CsvRecord> body;
};

// Titles may stand above the header, which is the early row with the most known headings.
RosterTable table_of(std::vector<CsvRecord> records) {
  constexpr size_t kRowsToSearch = 20;
  RosterTable table;
  size_t body_start = 0;
  for (size_t i = 0; i < std::min(records.size(), kRowsToSearch); ++i) {
    Columns columns =
        columns_in(records[i].cells, i + 1 < records.size() ? records[i + 1].cells : CsvRow());
    if (columns.size() <= table.columns.size()) continue;
    table = {records[i].cells, std::move(columns)};
    body_start = i + 1;
  }
  table.body.assign(records.begin() + static_cast<ptrdiff_t>(body_start), records.end());
  return table;
}

// Tries each separator, since the wrong one finds fewer headings and fewer cells.
RosterTable likeliest_table(std::string_view text, const std::string& origin) {
  const auto merit = [](const RosterTable& table) {
    const size_t width = table.body.empty() ? 0 : table.body.back().cells.size();
    return std::tuple(table.columns.size(), table.header.size(), width);
  };
  std::vector<RosterTable> tables;
  std::optional<UsageError> fault;
  for (const char separator : {',', ';', '\t', '|'}) {
    if (separator != ',' && text.find(separator) == std::string_view::npos) continue;
    try {
      tables.push_back(table_of(parse_csv(text, separator, origin)));
    } catch (const UsageError& error) {
      fault = error;
    }
  }
  if (fault && std::ranges::all_of(tables, [](const auto& t) { return t.columns.empty(); })) {
    throw *fault;
  }
  return std::ranges::max(tables, {}, merit);
}

std::string misspelt_name_heading(const CsvRow& header) {
  for (const std::string& cell : header) {
    const std::string advice = suggestion(name_key(cell), {"name", "student", "fullname"});
    if (!advice.empty()) return fmt::format("; '{}' is not a known heading{}", cell, advice);
  }
  return "";
}

[[noreturn]] void refuse_header(const CsvRow& row, const std::string& origin) {
  throw UsageError(fmt::format(
      "{}: no column of names among {}{}", origin, clip(join(row, ", "), 200),
      misspelt_name_heading(row).empty() ? "; head one Name or 이름" : misspelt_name_heading(row)));
}

// Without a header: one column of names, or names beside numbers and addresses.
Columns columns_by_content(const CsvRow& row, const std::string& origin) {
  if (row.size() == 1) return {{Field::kName, 0}};
  Columns columns;
  for (size_t i = 0; i < row.size(); ++i) {
    if (trim(row[i]).empty()) continue;
    const bool address = row[i].find('@') != std::string::npos;
    const Field field = address ? Field::kEmail : has_digit(row[i]) ? Field::kId : Field::kName;
    if (!columns.try_emplace(field, i).second) refuse_header(row, origin);
  }
  return columns;
}

bool is_hangul(std::string_view name) { return name >= "가" && name < "\xed\x9e\xa4"; }

// Korean puts the family name first, with no space.
std::string full_name(const std::string& given, const std::string& family) {
  return is_hangul(given) && is_hangul(family) ? family + given : clean_name(given + " " + family);
}

Student student_in(const CsvRecord& record, const Columns& columns, const std::string& origin) {
  constexpr size_t kLongestCell = 300;
  const auto cell = [&](Field field) {
    const auto column = columns.find(field);
    const bool present = column != columns.end() && column->second < record.cells.size();
    return present ? clip(clean_name(record.cells[column->second]), kLongestCell) : "";
  };
  Student student{.name = cell(Field::kName),
                  .id = student_number(cell(Field::kId), fmt::format("{}:{}", origin, record.line)),
                  .email = cell(Field::kEmail),
                  .login = cell(Field::kLogin),
                  .section = cell(Field::kSection),
                  .moodle_id = participant_number(cell(Field::kMoodleId)),
                  .canvas_id = cell(Field::kCanvasId),
                  .team = cell(Field::kTeam)};
  // Beside a column for one half of the name, "Name" may hold just the other half.
  const std::string given = columns.contains(Field::kGiven) ? cell(Field::kGiven) : student.name;
  const std::string family = columns.contains(Field::kFamily) ? cell(Field::kFamily) : student.name;
  if (!name_contains(student.name, given) || !name_contains(student.name, family)) {
    student.name = full_name(given, family);
  }
  for (const std::string& other : {student.login, student.id, student.email}) {
    if (student.name.empty()) student.name = other;
  }
  return student;
}

// Not a repeated header, a comment, a total, or one of the rows that Canvas adds.
bool lists_a_student(const CsvRecord& record, const CsvRow& header) {
  static const std::set<std::string> labels{"pointspossible", "studenttest", "total", "totals",
                                            "합계",           "총원",        "계"};
  const std::string& first = record.cells.front();
  const bool label = labels.contains(name_key(first.substr(0, first.find(':'))));
  return !label && !first.starts_with('#') && record.cells != header;
}

}  // namespace

Roster read_roster(std::string_view bytes, const std::string& origin) {
  RosterTable table = likeliest_table(table_text(bytes, origin), origin);
  Roster roster;
  if (table.columns.contains(Field::kCanvasId))
    roster.canvas = canvas_columns(table.header, table.body);
  std::erase_if(table.body, [&](const auto& row) { return !lists_a_student(row, table.header); });
  if (table.header.empty() && !table.body.empty()) {
    table.columns = columns_by_content(table.body.front().cells, origin);
  }
  const bool named = table.columns.contains(Field::kName) || table.columns.contains(Field::kFamily);
  if (!named && !misspelt_name_heading(table.header).empty()) refuse_header(table.header, origin);

  if (table.columns.contains(Field::kMoodleId)) roster.worksheet = {table.header};
  std::set<CsvRow> seen;
  for (const CsvRecord& record : table.body) {
    const Student s = student_in(record, table.columns, origin);
    const std::string ids = s.id + s.email + s.login + s.moodle_id + s.canvas_id;
    // Only an id shows that two rows are one person.
    const bool repeated = !ids.empty() && !seen.insert({s.name, ids}).second;
    if (repeated || name_key(s.name + ids).empty()) continue;
    roster.students.push_back(s);
    if (!roster.worksheet.empty()) roster.worksheet.push_back(record.cells);
  }
  if (roster.students.empty()) throw UsageError(origin + ": the roster lists nobody");
  return roster;
}

std::string student_number(const std::string& cell, const std::string& place) {
  static const std::regex rounded(R"(\d([.,]\d+)?[eE]\+\d+)");
  static const std::regex decorated(R"re((?:="|')?(\d+)(?:[.,]0+)?"?)re");
  if (std::regex_match(cell, rounded)) {
    throw UsageError(fmt::format(
        "{}: a spreadsheet has rounded the id to {}; format that column as text and save it again",
        place, cell));
  }
  std::smatch parts;
  return std::regex_match(cell, parts, decorated) ? parts.str(1) : cell;
}

}  // namespace grader::course
