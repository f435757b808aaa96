#include "grader/regress/inventory.h"

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/packages/open.h"
#include "grader/packages/zipped.h"

namespace grader::regress {
namespace {

// Nothing if it is no problem.
std::optional<RegressProblem> problem_at(const fs::path& place,
                                         const program::Toolchain& toolchain) {
  const fs::path folder = packages::unzipped(place, toolchain);
  const std::string name = folder_name(folder);
  if (packages::is_problem_folder(folder)) {
    // A bare name could be taken for an id.
    const fs::path path = place.has_parent_path() ? place : "." / place;
    return RegressProblem{name, path, packages::known_submissions(folder, toolchain)};
  }
  if (folder != place || !packages::holds_verdict_folders(folder)) return std::nullopt;
  return RegressProblem{name, name, packages::read_verdict_folders(folder, toolchain)};
}

// One problem's broken settings must not keep the others from being checked.
std::optional<RegressProblem> problem_among_others(const fs::path& place,
                                                   const program::Toolchain& toolchain) {
  const bool zipped = packages::is_zipped(place);
  if (zipped ? fs::exists(fs::path(place).replace_extension()) : !fs::is_directory(place))
    return std::nullopt;
  const std::string name = zipped ? place.stem() : place.filename();
  try {
    if (auto problem = problem_at(place, toolchain)) return problem;
  } catch (const UsageError& error) {
    if (packages::holds_verdict_folders(place)) throw;
    return RegressProblem{.name = name, .source = place, .fault = error.what()};
  }
  // A number is a problem's id even if its verdict folders are all misspelt.
  if (zipped || !parse_integer(name)) return std::nullopt;
  return RegressProblem{name, name, packages::read_verdict_folders(place, toolchain)};
}

}  // namespace

std::vector<RegressProblem> find_problems(const fs::path& folder,
                                          const program::Toolchain& toolchain) {
  if (auto problem = problem_at(folder, toolchain)) return {std::move(*problem)};
  if (packages::is_zipped(folder))
    throw UsageError(folder.string() + " holds no single problem; unpack it");
  list_folder(folder);  // Throws, with the cause, if there is no such folder.
  std::vector<RegressProblem> problems;
  for (const fs::path& entry : visible_entries(folder)) {
    if (auto problem = problem_among_others(entry, toolchain))
      problems.push_back(std::move(*problem));
    // Library Checker sorts its problems into folders by subject.
    for (const fs::path& inner : visible_entries(entry)) {
      if (packages::shared_folder_of(inner).empty() || packages::is_problem_folder(entry)) continue;
      if (auto problem = problem_among_others(inner, toolchain))
        problems.push_back(std::move(*problem));
    }
  }
  return problems;
}

fs::path default_case_folder(const fs::path& folder) {
  // One problem of a folder of problems has what a run on all of them saved.
  const bool is_one_of_many = packages::holds_verdict_folders(folder) ||
                              (packages::is_problem_folder(folder) &&
                               !fs::exists(folder / "../cases" / folder_name(folder)) &&
                               fs::exists(folder / "../../cases" / folder_name(folder)));
  return (folder / (is_one_of_many ? "../../cases" : "../cases")).lexically_normal();
}

}  // namespace grader::regress
