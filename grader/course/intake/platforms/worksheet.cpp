#include "grader/course/intake/platforms/worksheet.h"

#include <algorithm>
#include <regex>

#include "grader/base/text.h"
#include "grader/course/intake/archive.h"
#include "grader/course/intake/history.h"
#include "grader/course/intake/names.h"

namespace grader::course {
namespace {

constexpr std::string_view kStatusParts = " - ";

std::string cell_at(const CsvRow& row, size_t column) {
  return column < row.size() ? std::string(trim(row[column])) : "";
}

size_t bracket_in(const std::string& text) { return std::min(text.find('('), text.find("（")); }

// "Last modified" of "Last modified (grade)". Empty with no bracket.
std::string before_bracket(const std::string& heading) {
  const size_t bracket = bracket_in(heading);
  return bracket == std::string::npos ? "" : name_key(heading.substr(0, bracket));
}

// A number or a scale's words, one to a line.
bool is_maximum(const std::string& cell) {
  return cell.find('\n') != cell.npos ||
         (has_digit(cell) && cell.find_first_not_of("0123456789.,") == cell.npos);
}

bool is_participant(const std::string& cell) {
  const std::vector<std::string> words = name_words(cell);
  return words.size() > 1 && !participant_number(cell).empty() &&
         std::ranges::count_if(words, has_digit) == 1;
}

// A status is like "Submitted for grading - 2 days late - Extension granted until: DATE". In every
// translation, a draft's is the only one with a bracket.
void read_status(const std::string& status, WorksheetEntry& entry) {
  const std::string text = with_replaced(status, kStatusParts, "\n");
  const std::vector<std::string_view> parts = split_lines(text);
  entry.draft = !parts.empty() && bracket_in(std::string(parts[0])) != std::string::npos;
  for (size_t i = 1; i < parts.size(); ++i) {
    if (!has_digit(parts[i])) continue;
    if (looks_like_a_date(parts[i])) {
      entry.timing.own_deadline = clock_time_within(parts[i]);
      entry.timing.has_unread_deadline = !entry.timing.own_deadline;
    } else {
      entry.timing.late_by = span_within(parts[i]);
      entry.timing.marked_late = true;
    }
  }
}

// It follows the names and addresses, and has a dash before each further part.
size_t status_column(const std::vector<CsvRow>& worksheet, size_t grade) {
  for (size_t column = 1; column < grade; ++column) {
    const auto has_parts = [&](const CsvRow& row) {
      return (cell_at(row, column) + " ").find(kStatusParts) != std::string::npos;
    };
    if (name_key(worksheet[0][column]) == "status" ||
        std::all_of(worksheet.begin() + 1, worksheet.end(), has_parts))
      return column;
  }
  for (size_t column = 2; column < grade; ++column) {
    const auto tells_more = [&](const CsvRow& row) {
      return cell_at(row, column).find(kStatusParts) != std::string::npos;
    };
    if (std::any_of(worksheet.begin() + 1, worksheet.end(), tells_more)) return column;
  }
  return 0;
}

// If anyone has an override, three columns of dates come before the grade: from, due and cut-off.
std::optional<size_t> due_column(const std::vector<CsvRow>& worksheet, size_t grade) {
  std::vector<size_t> dated;
  for (size_t column = 2; column < grade; ++column) {
    if (name_key(worksheet[0][column]) == "duedate") return column;
    const auto has_other = [&](const CsvRow& row) {
      const std::string cell = cell_at(row, column);
      return !cell.empty() && cell != "-" &&
             (!looks_like_a_date(cell) || cell.find(kStatusParts) != cell.npos);
    };
    if (std::none_of(worksheet.begin() + 1, worksheet.end(), has_other)) dated.push_back(column);
  }
  const size_t count = dated.size();
  if (count < 3 || dated[count - 1] - dated[count - 3] != 2) return std::nullopt;
  return dated[count - 2];
}

// Whether the dates of its files allow the work to be of this time, to within a time zone.
bool dated_near(const HandIn& hand_in, Minutes time, int direction) {
  constexpr Minutes kDayOfMinutes = 24 * 60;
  const Minutes dated = hand_in.modified / kNanosecondsInSecond / 60;
  return hand_in.modified == 0 || (dated - time) * direction >= -kDayOfMinutes;
}

}  // namespace

// Each row starts with "Participant 12". The maximum follows the grade, and later come the times of
// the submission and of the grade, headed alike, and then the feedback.
std::optional<WorksheetColumns> worksheet_columns(const std::vector<CsvRow>& rows) {
  constexpr size_t kFirstPlaceOfMaximum = 3;
  if (rows.size() < 2 || !is_participant(cell_at(rows[1], 0))) return std::nullopt;
  const CsvRow& header = rows[0];
  std::vector<size_t> times;
  for (size_t i = kFirstPlaceOfMaximum + 1; i < header.size(); ++i) {
    const std::string cell = cell_at(rows[1], i);
    const bool timed = cell.empty() || cell == "-" || looks_like_a_date(cell);
    if (timed && !before_bracket(header[i]).empty()) times.push_back(i);
  }
  // A class list can have a number in each name, but not a time for each grade.
  if (times.empty() || (times.size() == 1 && cell_at(rows[1], times[0]).empty()))
    return std::nullopt;
  const size_t marked = times[std::min<size_t>(times.size(), 2) - 1];
  for (size_t maximum = times[0] - 1; maximum >= kFirstPlaceOfMaximum; --maximum) {
    if (!is_maximum(cell_at(rows[1], maximum))) continue;
    WorksheetColumns columns{.grade = maximum - 1};
    if (times.size() > 1) columns.handed_in = times[0];
    if (!cell_at(header, marked + 1).empty()) columns.comments = marked + 1;
    return columns;
  }
  return std::nullopt;
}

std::string participant_number(std::string_view identifier) {
  const std::vector<std::string> words = name_words(identifier);
  return words.empty() || !has_digit(words.back()) ? "" : words.back();
}

std::map<std::string, WorksheetEntry> worksheet_entries(const std::vector<CsvRow>& worksheet) {
  std::map<std::string, WorksheetEntry> entries;
  const auto columns = worksheet_columns(worksheet);
  if (!columns) return entries;
  const size_t status = status_column(worksheet, columns->grade);
  const std::optional<size_t> due = due_column(worksheet, columns->grade);
  std::optional<Minutes> earliest_due;
  for (auto row = worksheet.begin() + 1; row != worksheet.end(); ++row) {
    WorksheetEntry& entry = entries[participant_number(cell_at(*row, 0))];
    Timing& timing = entry.timing;
    const std::string time = columns->handed_in ? cell_at(*row, *columns->handed_in) : "";
    entry.has_work = has_digit(time);
    timing.handed_in = parse_clock_time(time);
    if (timing.handed_in) timing.late_by = 0;
    if (status > 0) read_status(cell_at(*row, status), entry);
    if (!due || !has_digit(cell_at(*row, *due))) continue;
    timing.due = parse_clock_time(cell_at(*row, *due));
    timing.has_unread_deadline |= !timing.due;
    if (timing.due) earliest_due = std::min(*timing.due, earliest_due.value_or(*timing.due));
  }
  for (auto& [number, entry] : entries)
    entry.timing.due_is_override = entry.timing.due > earliest_due;
  return entries;
}

void record_time(const WorksheetEntry& entry, const std::vector<HandIn*>& versions, uint64_t run) {
  if (!entry.has_work) return;
  const std::optional<Minutes> when = entry.timing.handed_in;
  const std::string time = when ? clock_text(*when) : "";
  const auto give = [&](const HandIn& owner, const auto& change) {
    const std::string content = content_key(owner);
    for (HandIn* same : versions) {
      if (content_key(*same) == content) change(*same);
    }
  };
  const auto has_it = [&](const HandIn* version) {
    return when && (version->time == time || version->unchanged_at == time);
  };
  const auto record = [&](HandIn& same) {
    same.time = time;
    same.draft = entry.draft;
  };
  const HandIn& latest = *versions.front();
  if (const auto found = std::ranges::find_if(versions, has_it); found != versions.end()) {
    const HandIn& owner = **found;
    if (owner.time != time) return;
    // A worksheet may come before the work that it is about.
    const bool came_early = latest.time.empty() && latest.modified > 0 &&
                            !dated_near(owner, *when, 1) && dated_near(latest, *when, 1);
    if (came_early) give(owner, [](HandIn& same) { same.time.clear(); });
    return give(came_early ? latest : owner, record);
  }
  if (!latest.time.empty() && !latest.draft) {
    if (latest.seen == run && time > latest.time)
      give(latest, [&](HandIn& same) { same.unchanged_at = time; });
    return;
  }
  const auto could_be_meant = [&](const HandIn* other) {
    return other->time.empty() && content_key(*other) != content_key(latest) &&
           dated_near(*other, *when, 1);
  };
  const bool unclear = when && std::ranges::any_of(versions, could_be_meant) &&
                       (latest.modified == 0 || !dated_near(latest, *when, -1));
  const auto is_later = [&](const HandIn* other) { return when && other->time > time; };
  if (!unclear && std::ranges::none_of(versions, is_later)) give(latest, record);
}

bool tells_of_later_work(const WorksheetEntry& entry, const HandIn& hand_in) {
  return entry.timing.handed_in && !hand_in.time.empty() && !entry.draft &&
         clock_text(*entry.timing.handed_in) > std::max(hand_in.time, hand_in.unchanged_at);
}

Timing timing_of(const HandIn& hand_in, const WorksheetEntry* entry) {
  Timing timing = entry != nullptr ? entry->timing : Timing{};
  const std::optional<Minutes> latest = timing.handed_in;
  timing.handed_in = parse_clock_time(hand_in.time);
  if (hand_in.platform == Platform::kMoodle && latest && timing.handed_in &&
      *timing.handed_in <= *latest) {
    // Moodle's word on lateness is about the latest hand-in.
    if (timing.late_by)
      timing.late_by = std::max<Minutes>(*timing.late_by - (*latest - *timing.handed_in), 0);
    timing.marked_late &= timing.handed_in == latest;
    return timing;
  }
  timing.marked_late = hand_in.late;
  // Canvas marks each late file, so it is silent only about work that was in time.
  timing.late_by.reset();
  if (hand_in.platform == Platform::kCanvas && !hand_in.late) timing.late_by = 0;
  return timing;
}

}  // namespace grader::course
