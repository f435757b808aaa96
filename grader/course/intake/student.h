#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/files.h"
#include "grader/base/phrase.h"

namespace grader::course {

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

enum class Status {
  kGraded,
  kNoCode,
  kRefused,     // Beyond the limits on size, count or nesting.
  kAbsent,      // On the roster, with nothing handed in.
  kUnmatched,   // On the roster, and one of several whom a hand-in could belong to. No score.
  kJudgeError,  // Our failure. No score.
};

struct HandedFile {
  fs::path name;  // Within the student's work.
  // A copy of ours, whose extension gives the language. Empty if grading has no use for the file.
  fs::path copy;
  // Sorts later for a later upload, where the download tells.
  std::string upload;
  std::string hash;  // Of the copy.
  // The problem that it is for, where the teacher or the samples have settled that.
  std::string chosen_for;
};

// What one student handed in at one time.
struct HandIn {
  Student student;
  std::vector<HandedFile> files;
  // Anything but kGraded means that there is nothing to look at; a remark says why.
  Status status = Status::kGraded;
  std::vector<Note> remarks;
  // The platform's own word. `time` is on its clock, as in "2024-03-01 10:00:00", or empty.
  bool late = false;
  std::string time;

  fs::path folder;       // Holds the copies.
  fs::path origin;       // The download or folder that it was found in.
  int64_t modified = 0;  // The time of its newest file there, in nanoseconds.
  std::string upload;    // The latest of its files'.
  uint64_t seen = 0;     // The number of the last run that was given it.
  // For work that was graded without keeping its files: the student's place in those results.
  std::optional<size_t> old_result;
  // The student's other hand-ins, the latest first.
  std::vector<HandIn> earlier;
};

}  // namespace grader::course
