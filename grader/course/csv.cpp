#include "grader/course/csv.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::course {
namespace {

class CsvReader {
 public:
  CsvReader(std::string_view text, char separator, const std::string& origin)
      : rest_(text), separator_(separator), origin_(origin) {}

  bool done() const { return rest_.empty(); }

  CsvRecord record() {
    CsvRecord record{.line = line_};
    do record.cells.push_back(cell());
    while (take(separator_));
    take('\n');
    return record;
  }

 private:
  bool take(char wanted) {
    if (!rest_.starts_with(wanted)) return false;
    next();
    return true;
  }

  char next() {
    const char first = rest_.front();
    rest_.remove_prefix(1);
    line_ += first == '\n';
    return first;
  }

  std::string cell() {
    while (take(' ')) {
    }
    std::string text = take('"') ? quoted() : "";
    while (!done() && rest_.front() != separator_ && rest_.front() != '\n') text += next();
    return text;
  }

  std::string quoted() {
    const int opened = line_;
    std::string text;
    while (!done()) {
      if (!take('"')) {
        text += next();
      } else if (take('"')) {
        text += '"';
      } else {
        return text;
      }
    }
    throw UsageError(fmt::format("{}:{}: a quotation mark is never closed", origin_, opened));
  }

  std::string_view rest_;
  char separator_;
  const std::string& origin_;
  int line_ = 1;
};

// Moodle needs its lone "-" back, and neither that nor a number can run.
bool runs_as_formula(std::string_view cell) {
  cell = trim(cell);
  return cell.find_first_of("=+-@") == 0 && cell != "-" && !parse_number(cell);
}

std::string csv_cell(const std::string& content, bool verbatim) {
  std::string cell =
      verbatim ? content : (runs_as_formula(content) ? "'" : "") + printable(content);
  if (cell.find_first_of(",;\t\"\n") == std::string::npos && trim(cell) == cell) return cell;
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::string unguarded_cell(const std::string& cell) {
  return cell.starts_with('\'') && runs_as_formula(cell.substr(1)) ? cell.substr(1) : cell;
}

std::string table_text(std::string_view bytes, const std::string& origin) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    throw UsageError(origin + ": this is a workbook; save it as CSV");
  }
  return decode_text(bytes);
}

std::vector<CsvRecord> parse_csv(std::string_view text, char separator, const std::string& origin) {
  std::vector<CsvRecord> records;
  for (CsvReader reader(text, separator, origin); !reader.done();) {
    CsvRecord record = reader.record();
    const auto filled = [](const std::string& cell) { return !trim(cell).empty(); };
    if (std::ranges::any_of(record.cells, filled)) records.push_back(std::move(record));
  }
  return records;
}

std::string csv_text(const std::vector<CsvRow>& rows, const std::vector<size_t>& verbatim) {
  std::string text;
  for (CsvRow row : rows) {
    for (size_t i = 0; i < row.size(); ++i)
      row[i] = csv_cell(row[i], std::ranges::count(verbatim, i) > 0);
    text += join(row, ",") + "\r\n";
  }
  return text;
}

}  // namespace grader::course
