#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/base/files.h"

namespace grader::course {

// Tells what the names in a download stand for.
struct FileKinds {
  // The language of a source file, or empty.
  std::function<std::string(const fs::path&)> language_of;
  // The id of the problem that one file or folder is named after, or empty.
  std::function<std::string(const std::string&)> problem_named;
  bool several_problems = false;
  // By a problem's id: that id and its titles.
  std::map<std::string, std::vector<std::string>> titles;

  std::vector<std::string> all_titles() const;
  bool is_source(const fs::path& name) const { return !language_of(name).empty(); }
};

// The longest stretch of `name` that spells one of a problem's titles, if any does.
std::optional<std::string_view> title_in(std::string_view name,
                                         const std::vector<std::string>& titles);

bool is_header(const fs::path& name);
bool is_readme(const fs::path& name);

// Names such as "Main", "src" or "hw3", which say what a file is rather than whose.
bool is_impersonal(const std::string& name);

// Without the extension, all of it in the case of "kim.tar.gz".
std::string name_stem(const std::string& name);

}  // namespace grader::course
