#include "grader/regress/inventory.h"

#include "grader/base/text.h"
#include "grader/outside/open.h"

namespace grader::regress {
namespace {

RegressProblem problem_at(const fs::path& folder, const program::Toolchain& toolchain) {
  const std::string name = folder_name(folder);
  if (!outside::is_problem_folder(folder))
    return {name, name, outside::read_verdict_folders(folder, toolchain)};
  // A bare name could be taken for an id.
  const fs::path path = folder.has_parent_path() ? folder : "." / folder;
  return {name, path, outside::known_submissions(folder, toolchain)};
}

}  // namespace

std::vector<RegressProblem> find_problems(const fs::path& folder,
                                          const program::Toolchain& toolchain) {
  const auto is_problem = [](const fs::path& path) {
    return outside::is_problem_folder(path) || outside::holds_verdict_folders(path);
  };
  if (is_problem(folder)) return {problem_at(folder, toolchain)};
  list_folder(folder);  // Throws, with the cause, if there is no such folder.
  std::vector<RegressProblem> problems;
  for (const fs::path& entry : visible_entries(folder)) {
    // A number is a problem's id even if its verdict folders are all misspelt.
    if (fs::is_directory(entry) && (is_problem(entry) || parse_integer(entry.filename().string())))
      problems.push_back(problem_at(entry, toolchain));
  }
  return problems;
}

fs::path default_case_folder(const fs::path& folder) {
  return (folder / (outside::holds_verdict_folders(folder) ? "../../cases" : "../cases"))
      .lexically_normal();
}

}  // namespace grader::regress
