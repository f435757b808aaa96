#include "grader/course/intake/roster.h"
#include "tests/fuzz/fuzz_target.h"

void grader::fuzz(std::string_view bytes) {
  const Roster roster = read_roster(bytes, "roster.csv");
  require(parse_csv(csv_text(roster.worksheet), ',', "written").size() <= roster.worksheet.size());
}
