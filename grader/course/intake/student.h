#pragma once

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
  // A copy in the work folder. Empty for a file that grading has no use for.
  fs::path copy;
  // Sorts later for a later upload, where the download tells.
  std::string upload;
};

// All that one student handed in.
struct HandIn {
  Student student;
  std::vector<HandedFile> files;
  // Anything but kGraded means that there is nothing to look at; a remark says why.
  Status status = Status::kGraded;
  std::vector<Note> remarks;
  // The platform's own word. `time` is on its clock, as in "2024-03-01 10:00:00", or empty.
  bool late = false;
  std::string time;
};

}  // namespace grader::course
