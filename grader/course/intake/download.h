#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/course/intake/file_kinds.h"
#include "grader/course/intake/student.h"
#include "grader/course/settings.h"

namespace grader::course {

// A folder that holds this file holds results, and is never taken for a student's.
inline constexpr const char* kResultsMarker = ".grader-results";

struct Download {
  enum class Holds { kClass, kStudent };

  std::vector<fs::path> paths;  // Files, folders and archives.
  // What each folder or archive among them is. Without this, their content decides.
  std::optional<Holds> holds;
  // If given, everything is this one student's.
  std::string student;
  // The students known so far, whose names help to tell a class from one student.
  std::vector<Student> known;
  // HandIn::platform_name of earlier downloads, which help to read this one's.
  std::vector<std::string> earlier_names;
};

// Finds a hand-in for each student in each download, and copies what grading needs of their files
// into `work`. Trouble with one student's files is recorded in that hand-in; trouble with a whole
// path is a UsageError.
std::vector<HandIn> collect_hand_ins(const Download& download, const FileKinds& kinds,
                                     const DownloadLimits& limits, const fs::path& work);

}  // namespace grader::course
