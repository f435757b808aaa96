#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "grader/base/files.h"

// A Jupyter notebook as a plain program that does what running all its cells does.
namespace grader::course {

struct FoundCode {
  std::string extension;  // Of its language, as in ".py".
  std::string text;       // Empty if there is no program.
  // The sources that a notebook writes, by their paths from its folder, which they never leave.
  std::map<fs::path, std::string> written;
};

// The text of a file that was handed in with a notebook, by its path from the notebook's folder.
using FileBeside = std::function<std::optional<std::string>(const fs::path&)>;

// `is_code` tells the written files that are sources from those that the program writes as it runs.
// `beside` may be empty. A damaged notebook gives nothing.
FoundCode notebook_code(std::string_view json, const std::function<bool(const fs::path&)>& is_code,
                        const FileBeside& beside);

}  // namespace grader::course
