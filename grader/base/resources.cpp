#include "grader/base/resources.h"

#include <algorithm>

#include "grader/base/error.h"

namespace grader::inline base {

std::string_view resource(std::string_view path) {
  for (const Resource& file : all_resources()) {
    if (file.path == path) return file.content;
  }
  throw HarnessError("this build lacks its file " + std::string(path));
}

std::vector<Resource> resources_under(std::string_view prefix) {
  std::vector<Resource> found;
  for (const Resource& file : all_resources()) {
    if (file.path.starts_with(prefix)) {
      found.push_back({file.path.substr(prefix.size()), file.content});
    }
  }
  std::sort(found.begin(), found.end(),
            [](const Resource& a, const Resource& b) { return a.path < b.path; });
  return found;
}

}  // namespace grader::inline base
