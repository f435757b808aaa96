#pragma once

#include "grader/packages/problem_spec.h"
#include "grader/packages/submissions.h"

namespace grader::packages {

// One way to lay out a problem in a folder. open.cpp lists them. The readers throw UsageError.
struct ProblemFormat {
  bool (*recognises)(const fs::path& folder);
  // The caller fills in the folder and the id.
  ProblemSpec (*read)(const fs::path& folder, const program::Toolchain& toolchain);
  std::vector<KnownSubmission> (*submissions)(const fs::path& folder,
                                              const program::Toolchain& toolchain);
};

// For a class that is made from the folder and the toolchain, and has read() and submissions().
template <typename Reader>
constexpr ProblemFormat format_read_by(bool (*recognises)(const fs::path&)) {
  return {recognises,
          [](auto& folder, auto& toolchain) { return Reader(folder, toolchain).read(); },
          [](auto& folder, auto& toolchain) { return Reader(folder, toolchain).submissions(); }};
}

extern const ProblemFormat kFolderFormat;
extern const ProblemFormat kKattisFormat;
extern const ProblemFormat kLibraryCheckerFormat;
extern const ProblemFormat kPolygonFormat;
extern const ProblemFormat kTestcaseAcFormat;

}  // namespace grader::packages
