#include "grader/course/shown_sources.h"

#include "grader/base/encoding.h"
#include "grader/base/text.h"

namespace grader::course {

std::vector<ShownSource> shown_sources(const program::Source& source) {
  size_t room = 128 << 10;
  std::vector<fs::path> files{source.file};
  files.insert(files.end(), source.companions.begin(), source.companions.end());
  std::vector<ShownSource> shown;
  shown.reserve(files.size());
  for (const fs::path& file : files) {
    shown.push_back({file.filename().string(), clip(decode_text(read_file(file)), room)});
    room -= std::min(room, shown.back().text.size());
  }
  return shown;
}

}  // namespace grader::course
