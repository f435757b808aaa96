#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/sandbox/supervisor/scratch.h"
#include "grader/sandbox/supervisor/separate_user.h"

namespace grader::sandbox {

// Read-only copies of the paths that a separate user is meant to read and cannot, such as the
// program itself in root's build cache. Without a separate user there are none.
class PrivateCopies {
 public:
  PrivateCopies(const SeparateUser& user, const std::vector<std::string>& readable);

  // Replaces the originals' paths by the copies', wherever they stand in a word.
  void redirect(std::vector<std::string>& words) const;
  // The reverse, for messages.
  void restore(std::string& text) const;

 private:
  // Each copy has its original's whole path below this folder.
  std::optional<Scratch> root_;
  std::vector<std::string> originals_;
};

}  // namespace grader::sandbox
