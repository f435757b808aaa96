#pragma once

#include <map>
#include <string>
#include <vector>

#include "grader/course/intake/student.h"

// What Moodle, Canvas and Blackboard pack into the names in a download. Each has a file here.
namespace grader::course {

struct Upload {
  Platform platform = Platform::kNone;
  Student student;
  // The student's own name for the file. Empty for a folder or a receipt.
  std::string original;
  std::string order;  // Sorts later for a later upload.
  bool late = false;
  std::string time;  // As in HandIn.
};

// By the name of the file or folder.
using Uploads = std::map<std::string, Upload>;

// Those of `names` that a platform made. One name may read in several ways, so they are read
// together, and with the `known` students in mind.
Uploads read_uploads(const std::vector<std::string>& names, const std::vector<Student>& known);

Uploads moodle_uploads(const std::vector<std::string>& names);
Uploads canvas_uploads(const std::vector<std::string>& names, const std::vector<Student>& known);
Uploads blackboard_uploads(const std::vector<std::string>& names,
                           const std::vector<Student>& known);

// What a file was called before Canvas told it from an earlier upload. Empty if it did not.
fs::path name_before_canvas(const fs::path& name);

// A Blackboard download has all of a student's attempts, and each is a hand-in with its own time.
std::vector<HandIn> split_into_attempts(HandIn all);

}  // namespace grader::course
