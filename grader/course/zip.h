#pragma once

#include <functional>
#include <string>
#include <vector>

namespace grader::course {

// A zip archive of files with these UTF-8 names. `content_of` is asked for each in turn, by index.
// The same files always give the same bytes.
std::string zip_archive(const std::vector<std::string>& names,
                        const std::function<std::string(size_t)>& content_of);

}  // namespace grader::course
