#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/files.h"

namespace grader::course {

// What a results folder was asked to do, kept in its request/ so that later runs do the same.
struct KeptRequest {
  // A file of settings: where it was, and what it said then.
  struct File {
    fs::path path;  // Empty if there was none.
    std::string text;
  };

  // By the option's name. A value that starts with a slash is a path, and follows the folder if
  // both are moved together.
  std::map<std::string, std::vector<std::string>> options;
  File assignment;
  File config;
  bool config_was_named = false;
  bool for_gradescope = false;
  // A hash of each decision as the last merge brought it, by its name.
  std::map<std::string, std::string> merged;

  // Nothing if the folder keeps none. Throws UsageError if it is damaged or of a newer format.
  static std::optional<KeptRequest> load(const fs::path& results);
  void save(const fs::path& results) const;

  static fs::path config_copy(const fs::path& results);
  static fs::path assignment_copy(const fs::path& results);
};

}  // namespace grader::course
