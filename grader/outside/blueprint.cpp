#include "grader/outside/blueprint.h"

#include "grader/base/error.h"
#include "grader/outside/outside_program.h"

namespace grader {

std::vector<StoredCase> find_stored_cases(const fs::path& base, const fs::path& folder,
                                          const std::string& group) {
  std::vector<StoredCase> cases;
  for (const fs::path& entry : visible_entries(folder)) {
    const auto with_extension = [&](const char* kind) {
      return fs::path(entry).replace_extension(kind);
    };
    if (fs::is_directory(entry)) {
      for (StoredCase& inner : find_stored_cases(base, entry, group))
        cases.push_back(std::move(inner));
    } else if (entry.extension() == ".in") {
      StoredCase stored{with_extension("").lexically_relative(base), group, entry};
      for (const char* kind : {".out", ".ans"}) {
        if (fs::exists(with_extension(kind))) stored.answer = with_extension(kind);
      }
      cases.push_back(std::move(stored));
    } else if ((entry.extension() == ".ans" || entry.extension() == ".out") &&
               !fs::exists(with_extension(".in"))) {
      throw UsageError(entry.string() + " is an answer with no .in file of the same name");
    }
  }
  return cases;
}

}  // namespace grader
