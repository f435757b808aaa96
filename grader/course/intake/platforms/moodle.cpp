#include <algorithm>
#include <regex>

#include "grader/course/intake/names.h"
#include "grader/course/intake/platforms/uploads.h"

namespace grader::course {

Uploads moodle_uploads(const std::vector<std::string>& names) {
  // The team of those who are in no group has no number.
  static const std::regex pattern(R"((.*?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?)");
  Uploads uploads;
  for (const std::string& name : names) {
    std::smatch parts;
    if (name.find("_assignsubmission_") == name.npos || !std::regex_match(name, parts, pattern))
      continue;
    std::string person = parts[1];
    std::ranges::replace(person, '_', ' ');
    uploads[name] = {
        Platform::kMoodle, {.name = clean_name(person), .moodle_id = parts[2]}, parts[3]};
  }
  return uploads;
}

}  // namespace grader::course
