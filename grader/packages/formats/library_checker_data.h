#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "grader/base/background.h"
#include "grader/packages/outside_program.h"
#include "grader/packages/problem_spec.h"

namespace grader::packages {

// Makes a Library Checker problem's cases when they are first read, and keeps them in the cache.
// Any thread may use it.
class LibraryCheckerData : public std::enable_shared_from_this<LibraryCheckerData> {
 public:
  // The spec has the reference and the verifier. The toolchain must outlive the cases.
  LibraryCheckerData(const fs::path& folder, const ProblemSpec& spec,
                     const program::Toolchain& toolchain);

  // Both come before any case is read.
  StoredCase written_case(const fs::path& file);
  std::vector<StoredCase> generated_cases(program::Source generator, int64_t count);

 private:
  struct Recipe {
    std::string name;
    fs::path file;
    // Null if the file is the input.
    const OutsideProgram* generator = nullptr;
    int64_t seed = 0;
  };

  StoredCase stored_case(const Recipe& recipe);
  std::string read(const Recipe& recipe, const char* extension);
  void make(const Recipe& recipe, const fs::path& folder);
  void require_hash(const std::string& name, const std::string& content) const;

  const program::Toolchain& toolchain_;
  const fs::path hash_file_;
  std::map<std::string, std::string> hashes_;
  const OutsideProgram reference_;
  const OutsideProgram verifier_;
  std::deque<OutsideProgram> generators_;
  Lazy<std::string> key_;
  std::once_flag building_started_;
  std::optional<Background> building_;
};

}  // namespace grader::packages
