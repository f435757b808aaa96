#pragma once

#include <string_view>
#include <vector>

namespace grader::inline base {

// A file compiled into the binary: config.yaml, the data in cases/, grader/*/assets/, and the
// pages' libraries/.
struct Resource {
  std::string_view path;  // From the project's root.
  std::string_view content;
};

const std::vector<Resource>& all_resources();

// Throws HarnessError if there is no such file.
std::string_view resource(std::string_view path);

// The files whose path starts with `prefix`, sorted, with the prefix taken off.
std::vector<Resource> resources_under(std::string_view prefix);

}  // namespace grader::inline base
