#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grader/base/descriptor.h"

namespace grader::sandbox {

// Which files a program may touch, enforced by Landlock: it can read the system's programs and
// libraries and what `readable` names, and write only in the scratch folder.
class FileRules {
 public:
  // With `abi` 0 there are no rules.
  FileRules(int abi, const std::vector<std::string>& readable, const std::string& scratch);

  // Binds the calling process. Allocates nothing, and returns false with errno set on failure.
  bool enforce() const;

 private:
  struct Grant {
    Descriptor place;
    uint64_t access;
  };

  void grant(const std::string& path, uint64_t access);

  int abi_;
  std::vector<Grant> grants_;
};

}  // namespace grader::sandbox
