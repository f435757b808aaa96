#include "grader/packages/formats/build_rules.h"

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/program/program_files.h"
#include "grader/program/staging.h"

namespace grader::packages {
namespace {

void find_drivers(const fs::path& folder, const program::Toolchain& toolchain, BuildRules& rules) {
  for (const fs::path& file : visible_entries(folder)) {
    const std::optional<std::string> language = toolchain.language_of(file);
    if (lower_case(file.stem().string()) != "driver" || !language) continue;
    if (!toolchain.dialect_of({file}))
      throw UsageError(file.string() + ": a driver can be in C, C++, Python or Java only");
    const auto [place, is_new] = rules.drivers.emplace(*language, file);
    if (!is_new) {
      throw UsageError(fmt::format("both {} and {} could be the driver; delete one", place->second,
                                   file.string()));
    }
  }
}

std::vector<fs::path> vouched_sources(const fs::path& folder, const Yaml& settings) {
  std::vector<fs::path> files;
  const Yaml* listed = settings.find("driver_sources");
  if (listed == nullptr) return files;
  for (const Yaml& item : listed->items()) {
    if (!fs::exists(files.emplace_back(folder / item.text())))
      item.fail(fmt::format("the folder has no '{}'", item.text()));
  }
  return files;
}

void add_flags(const Yaml& setting, const std::string& language,
               const program::Toolchain& toolchain, BuildRules& rules) {
  rules.flags[language] = arguments_in(setting);
  for (const std::string& flag : rules.flags[language]) {
    bool allowed = false;
    try {
      allowed = toolchain.allows_flag(language, flag);
    } catch (const UsageError& error) {
      setting.fail(error.what());
    }
    if (allowed) continue;
    setting.fail(fmt::format(
        "'{}' is not among the flags that a problem may set. If you trust it, list it under "
        "languages.{}.problem_flags in a file that --config names",
        flag, language));
  }
}

}  // namespace

void read_build_rules(const fs::path& folder, const Yaml& settings,
                      const program::Toolchain& toolchain, ProblemSpec& spec) {
  BuildRules& rules = spec.info.build_rules;
  find_drivers(folder, toolchain, rules);
  if (const Yaml* flags = settings.find("flags"); flags != nullptr && flags->is_map()) {
    for (const Yaml& entry : flags->entries()) add_flags(entry, entry.key(), toolchain, rules);
  } else if (flags != nullptr) {
    for (const char* language : {"c", "cpp"}) add_flags(*flags, language, toolchain, rules);
  }
  if (rules.drivers.empty()) return;
  if (spec.reference) {
    rules.reference = spec.reference->file;
    rules.reference_files = program::companions_by_name(*spec.reference);
  }
  rules.driver_files = program::files_of_drivers(rules, vouched_sources(folder, settings));
  if (!spec.reference) return;
  if (!rules.drivers.contains(toolchain.language_of(spec.reference->file).value_or(""))) {
    throw UsageError(
        spec.reference->file.string() +
        " has no driver in its language; with drivers, it is written as a solution is");
  }
  spec.reference->rules.drivers = rules.drivers;
  spec.reference->rules.driver_files = rules.driver_files;
}

}  // namespace grader::packages
