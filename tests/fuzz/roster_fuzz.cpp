#include "grader/course/intake/platforms/worksheet.h"
#include "grader/course/intake/roster.h"
#include "tests/fuzz/fuzz_target.h"

void grader::fuzz(std::string_view bytes) {
  const course::Roster roster = course::read_roster(bytes, "roster.csv");
  require(course::worksheet_entries(roster.worksheet).size() <= roster.students.size());
  require(course::parse_csv(course::csv_text(roster.worksheet), ',', "written").size() <=
          roster.worksheet.size());
}
