#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::course {

// Without it, Excel reads UTF-8 as the system's code page.
inline constexpr const char* kUtf8Mark = "\xef\xbb\xbf";

using CsvRow = std::vector<std::string>;

struct CsvRecord {
  int line = 0;
  CsvRow cells;
};

// A saved table as text. Throws a UsageError that starts with `origin` for a workbook.
std::string table_text(std::string_view bytes, const std::string& origin);

// The records of decoded text, without empty ones. Throws a UsageError that starts with `origin`
// if a quotation mark is never closed.
std::vector<CsvRecord> parse_csv(std::string_view text, char separator, const std::string& origin);

// Comma-separated, with CRLF line ends. A cell that a spreadsheet would run as a formula gets an
// apostrophe in front, except in the columns `verbatim`, which keep every byte.
std::string csv_text(const std::vector<CsvRow>& rows, const std::vector<size_t>& verbatim = {});

// Without such an apostrophe.
std::string unguarded_cell(const std::string& cell);

}  // namespace grader::course
