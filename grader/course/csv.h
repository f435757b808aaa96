#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::course {

using CsvRow = std::vector<std::string>;

struct CsvRecord {
  int line = 0;
  CsvRow cells;
};

// The records of decoded text, without empty ones. Throws a UsageError that starts with `origin`
// if a quotation mark is never closed.
std::vector<CsvRecord> parse_csv(std::string_view text, char separator, const std::string& origin);

// Comma-separated, with CRLF line ends. A cell that a spreadsheet would run as a formula gets an
// apostrophe in front.
std::string csv_text(const std::vector<CsvRow>& rows);

}  // namespace grader::course
