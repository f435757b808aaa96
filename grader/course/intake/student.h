#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/base/files.h"
#include "grader/course/intake/doubt.h"
#include "grader/course/scoring/lateness.h"

namespace grader::course {

struct OldResult;

// Who someone is. Whatever the download and the roster do not tell is empty.
struct Student {
  std::string name;
  std::string id;  // The school's student number.
  std::string email;
  std::string login;
  std::string section;
  std::string moodle_id;  // The assignment's participant number.
  std::string canvas_id;
  std::string team;
};

// What there is to mark. Whether the mark is held is a matter apart.
enum class Status {
  kGraded,
  kNoCode,
  kRefused,     // Beyond the limits on size, count or nesting.
  kAbsent,      // On the roster, with nothing handed in.
  kJudgeError,  // Our failure. No score.
};

enum class Platform { kNone, kMoodle, kCanvas, kBlackboard };

struct HandedFile {
  fs::path name;  // Within the student's work.
  // A copy of ours, whose extension gives the language. Empty if grading has no use for the file.
  fs::path copy;
  // Sorts later for a later upload, where the download tells.
  std::string upload;
  std::string hash;      // Of the copy.
  int64_t modified = 0;  // As in HandIn.
  // The ids of the problems that the teacher has chosen it for.
  std::set<std::string> chosen_for;
};

// What one sender handed in at one time.
struct HandIn {
  Student student;  // As the download names them. It may be a team.
  std::vector<HandedFile> files;
  // Anything but kGraded means that there is nothing to look at; a remark says why.
  Status status = Status::kGraded;
  std::vector<Note> remarks;

  Platform platform = Platform::kNone;
  std::string platform_name;  // One of its names in the download.
  // The platform's own word. `time` is on its clock, as in "2024-03-01 10:00:00", or empty.
  bool late = false;
  bool draft = false;
  std::string time;
  // The platform's latest time at which the work was still the same, if that is not `time`.
  std::string unchanged_at;

  fs::path folder;  // Holds the copies.
  fs::path origin;  // The download or folder that it was found in.
  // The date of its newest file there, in nanoseconds. 0 if the dates cannot be true.
  int64_t modified = 0;
  std::string upload;  // The latest of its files'.
  // The numbers of the first and the last run that were given it.
  uint64_t first_seen = 0;
  uint64_t seen = 0;
  // Stands in for the files, if they were graded and not kept.
  std::shared_ptr<const OldResult> old_result;

  // These are worked out for each student, and are not kept.
  Timing timing;
  std::vector<Doubt> doubts;  // They hold any mark that this hand-in gives.
};

// One member of the class, with all that is or may be theirs.
struct StudentWork {
  // Another story that could be true: which hand-ins are the student's, the latest first.
  struct Reading {
    Doubt doubt;  // With no choices, it is settled by choosing a file.
    std::vector<size_t> order;
  };

  Student student;
  // The first `own` are the student's, the latest first. The rest are for the readings.
  std::vector<HandIn> hand_ins;
  size_t own = 0;
  // Each holds the marks that it would change.
  std::vector<Reading> readings;
  // These hold every mark, and these every problem that has no program.
  std::vector<Doubt> doubts;
  std::vector<Doubt> doubts_if_no_code;
  // The cases that the teacher shows to the student, by the problem's id.
  std::map<std::string, std::set<std::string>> shown_cases;
};

}  // namespace grader::course
