#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/course/csv.h"
#include "grader/course/intake/student.h"

// Moodle's grading worksheet, which is in the language of whoever downloaded it.
namespace grader::course {

struct WorksheetColumns {
  size_t grade = 0;  // The maximum, or the scale's words, are in the next.
  std::optional<size_t> handed_in;
  std::optional<size_t> comments;
};

// Nothing unless the rows, of which the first is the header, are built as a worksheet is.
std::optional<WorksheetColumns> worksheet_columns(const std::vector<CsvRow>& rows);

// The number in a worksheet's "Participant 123".
std::string participant_number(std::string_view identifier);

// What the worksheet says of one participant's latest hand-in.
struct WorksheetEntry {
  bool has_work = false;
  bool draft = false;
  Timing timing;
};

// By the participant's number.
std::map<std::string, WorksheetEntry> worksheet_entries(const std::vector<CsvRow>& worksheet);

// Gives the entry's time to the one of a sender's hand-ins that it is about, if that is plain.
// `versions` are from Moodle, the latest first. `run` is the present one if it was given the
// worksheet, and otherwise 0.
void record_time(const WorksheetEntry& entry, const std::vector<HandIn*>& versions, uint64_t run);

// Whether the entry is about later work than a hand-in whose time is recorded.
bool tells_of_later_work(const WorksheetEntry& entry, const HandIn& hand_in);

// What the platforms say of when a hand-in came. `entry` is its owner's, and may be null.
Timing timing_of(const HandIn& hand_in, const WorksheetEntry* entry);

}  // namespace grader::course
