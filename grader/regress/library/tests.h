#pragma once

#include "grader/regress/inventory.h"
#include "grader/regress/library/marks.h"

namespace grader::regress {

struct LibraryTest {
  // The folder's name of its problem, and its own path within the library.
  std::string problem;
  std::string name;
  fs::path file;
  TestMarks marks;
  // Where the problem or the local cases are. Empty if it stands alone or is skipped.
  fs::path folder;
  // Why its marks cannot be read, if they cannot.
  std::string fault;

  std::string id() const { return problem + "/" + name; }
};

// The tests at any depth in `library`, by problem. One whose problem is not in `problems`, which
// may be empty, is marked as skipped. Throws UsageError.
std::vector<LibraryTest> find_library_tests(const fs::path& library, const fs::path& problems,
                                            const program::Toolchain& toolchain);

}  // namespace grader::regress
