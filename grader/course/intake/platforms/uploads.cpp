#include "grader/course/intake/platforms/uploads.h"

#include <algorithm>

namespace grader::course {

Uploads read_uploads(const std::vector<std::string>& names, const std::vector<Student>& known) {
  // std::regex recurses on each character, and no platform writes a longer name.
  constexpr size_t kLongestName = 1000;
  std::set<std::string> distinct;
  for (const std::string& name : names) {
    if (name.size() <= kLongestName && name.find('_') != std::string::npos) distinct.insert(name);
  }
  const std::vector<std::string> possible(distinct.begin(), distinct.end());
  Uploads uploads = moodle_uploads(possible);
  uploads.merge(blackboard_uploads(possible, known));
  uploads.merge(canvas_uploads(possible, known));
  return uploads;
}

}  // namespace grader::course
