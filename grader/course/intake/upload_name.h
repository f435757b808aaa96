#pragma once

#include <optional>
#include <string>

#include "grader/course/intake/student.h"

namespace grader::course {

// What Moodle, Canvas or Blackboard packs into the name of a file or folder in a download.
struct UploadName {
  Student student;
  // The student's own name for the file. Empty for a folder or a receipt.
  std::string original;
  // Sorts later for a later upload.
  std::string upload;
  bool late = false;
  std::string time;  // As in HandIn.
};

std::optional<UploadName> parse_upload_name(const std::string& name);

}  // namespace grader::course
