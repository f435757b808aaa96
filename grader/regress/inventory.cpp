#include "grader/regress/inventory.h"

#include <algorithm>
#include <map>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/outside/open.h"

namespace grader {
namespace {

// A wrong program may get other verdicts too, so that its check can end at the first catch.
const std::map<std::string, VerdictRule>& verdict_folders() {
  static const std::map<std::string, VerdictRule> rules{
      {"accepted", {.permitted = {"AC"}}},
      {"wrong_answer", {.required = {"WA"}}},
      {"time_limit_exceeded", {.required = {"TLE"}}},
      {"run_time_error", {.required = {"RE", "MLE"}}},
      {"memory_limit_exceeded", {.required = {"MLE"}}},
      {"output_limit_exceeded", {.required = {"OLE"}}},
      {"rejected", {.required = {"WA", "TLE", "RE", "MLE", "OLE"}}}};
  return rules;
}

// Without what editors, interpreters and archivers leave behind.
std::vector<fs::path> visible_entries(const fs::path& folder) {
  std::vector<fs::path> entries = list_folder(folder);
  std::erase_if(entries, [](const fs::path& entry) {
    const std::string name = entry.filename();
    return name.starts_with('.') || name.starts_with("__") || name.ends_with('~');
  });
  return entries;
}

std::string folder_name(const fs::path& folder) {
  return (fs::absolute(folder) / "").lexically_normal().parent_path().filename();
}

bool holds_verdict_folders(const fs::path& folder) {
  return std::any_of(verdict_folders().begin(), verdict_folders().end(),
                     [&](const auto& known) { return fs::is_directory(folder / known.first); });
}

const VerdictRule& rule_of_folder(const fs::path& folder) {
  const auto rule = verdict_folders().find(folder.filename());
  if (rule != verdict_folders().end()) return rule->second;
  std::vector<std::string> names;
  for (const auto& known : verdict_folders()) names.push_back(known.first);
  throw UsageError(fmt::format("{}: the name of a verdict folder is one of {}{}", folder.string(),
                               join(names, ", "), suggestion(folder.filename().string(), names)));
}

ProblemStock built_in_stock(const fs::path& folder, const Toolchain& toolchain) {
  ProblemStock stock{.name = folder_name(folder), .source = folder_name(folder)};
  for (const fs::path& category : visible_entries(folder)) {
    if (!fs::is_directory(category)) continue;
    const VerdictRule& rule = rule_of_folder(category);
    for (const fs::path& file : visible_entries(category)) {
      const bool runnable = !fs::is_directory(file) && toolchain.language_of(file);
      stock.programs.push_back({.name = category.filename() / file.filename(),
                                .category = category.filename(),
                                .source = {file},
                                .rules = {rule},
                                .skipped = runnable ? "" : "not a file in a known language"});
    }
  }
  return stock;
}

ProblemStock outside_stock(const fs::path& folder, const Toolchain& toolchain) {
  // A folder named like a built-in problem must not be taken for it.
  const fs::path path = folder.has_parent_path() ? folder : "." / folder;
  return {folder_name(folder), path, known_submissions(folder, toolchain)};
}

}  // namespace

std::vector<ProblemStock> take_inventory(const fs::path& folder, const Toolchain& toolchain) {
  if (is_problem_folder(folder)) return {outside_stock(folder, toolchain)};
  if (holds_verdict_folders(folder)) return {built_in_stock(folder, toolchain)};
  std::vector<ProblemStock> stocks;
  for (const fs::path& entry : visible_entries(folder)) {
    if (!fs::is_directory(entry)) continue;
    if (is_problem_folder(entry)) {
      stocks.push_back(outside_stock(entry, toolchain));
    } else if (holds_verdict_folders(entry) || parse_integer(entry.filename().string())) {
      stocks.push_back(built_in_stock(entry, toolchain));
    }
  }
  return stocks;
}

fs::path default_case_folder(const fs::path& folder) {
  return (folder / (holds_verdict_folders(folder) ? "../../cases" : "../cases")).lexically_normal();
}

}  // namespace grader
