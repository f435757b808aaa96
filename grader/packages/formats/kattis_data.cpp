#include "grader/base/error.h"
#include "grader/packages/formats/kattis.h"

namespace grader::packages {
namespace {

// Packages in the drafts between the two formats use either name.
std::optional<Yaml> arguments_setting(const KattisPackage& package, const fs::path& input,
                                      const std::string& validator) {
  const auto newer = package.inherited(input, validator + "_validator_args");
  return newer ? newer : package.inherited(input, validator + "_validator_flags");
}

ValidatorArguments arguments_by_validator(const Yaml& setting) {
  if (!setting.is_map()) return {{"", arguments_in(setting)}};
  if (setting.find("name") != nullptr && setting.find("flags") != nullptr)
    return {{fs::path(setting.at("name").text()).stem(), arguments_in(setting.at("flags"))}};
  ValidatorArguments arguments;
  for (const Yaml& entry : setting.entries())
    arguments[fs::path(entry.key()).stem()] = arguments_in(entry);
  return arguments;
}

void add_checker_arguments(const Yaml& setting, bool has_checker, Arguments& arguments) {
  if (setting.is_map()) refuse_unsupported(setting, "output validators chosen by name");
  for (const std::string& argument : arguments_in(setting)) {
    if (argument.find("{{") != std::string::npos) refuse_unsupported(setting, "constants");
    arguments.push_back(argument);
  }
  try {
    if (!has_checker) TokenRules::from_flags(arguments);
  } catch (const UsageError& error) {
    setting.fail(error.what());
  }
}

CaseRules rules_of(const KattisPackage& package, const fs::path& input, bool has_checker) {
  CaseRules rules;
  if (const auto setting = arguments_setting(package, input, "input"))
    rules.validator_arguments = arguments_by_validator(*setting);
  if (const Yaml* setting = package.settings.find("validator_flags"))
    add_checker_arguments(*setting, has_checker, rules.checker_arguments);
  if (const auto setting = arguments_setting(package, input, "output"))
    add_checker_arguments(*setting, has_checker, rules.checker_arguments);
  return rules;
}

void refuse_unsupported_case(const KattisPackage& package, const fs::path& input) {
  if (const auto setting = package.inherited(input, "args"); setting && !setting->items().empty())
    refuse_unsupported(*setting, "command-line arguments for submissions");
  const fs::path files = fs::path(input).replace_extension(".files");
  if (fs::exists(files)) throw UsageError(files.string() + ": cases with files are not supported");
}

// The NAME.in files within `folder`, at any depth and in the format's order, named from `base`.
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
               !fs::exists(with_extension(".in")) && !fs::exists(with_extension(".interaction"))) {
      throw UsageError(entry.string() + " is an answer with no .in file of the same name");
    }
  }
  return cases;
}

// The drafts and BAPCtools have used the other names.
void read_tool_tests(const KattisPackage& package, ProblemSpec& spec) {
  using enum ToolTest::Kind;
  static const std::map<std::string, ToolTest::Kind> kFolders{
      {"invalid_input", kInvalidInput},   {"invalid_inputs", kInvalidInput},
      {"invalid_output", kInvalidOutput}, {"invalid_outputs", kInvalidOutput},
      {"valid_output", kValidOutput},     {"valid_outputs", kValidOutput}};
  const fs::path data = package.folder / "data";
  for (const fs::path& folder : visible_entries(data)) {
    const std::string name = folder.filename();
    if (!fs::is_directory(folder) || name == "sample" || name == "secret") continue;
    if (!kFolders.contains(name)) {
      spec.info.warnings.push_back(fmt::format("data/{} is not read", name));
      continue;
    }
    for (StoredCase& stored : find_stored_cases(data, folder, name)) {
      stored.rules = rules_of(package, stored.input, spec.interactor || !spec.checkers.empty());
      const fs::path output = fs::path(stored.input).replace_extension(".out");
      spec.tool_tests.push_back({kFolders.at(name), std::move(stored), output});
    }
  }
}

}  // namespace

void read_kattis_data(const KattisPackage& package, ProblemSpec& spec) {
  const fs::path data = package.folder / "data";
  spec.stored = find_stored_cases(data, data / "sample", kSampleGroup);
  for (StoredCase& stored : find_stored_cases(data, data / "secret", "secret"))
    spec.stored.push_back(std::move(stored));
  const bool generated = fs::exists(package.folder / "generators/generators.yaml");
  const char* advice = generated ? "; if generators/ makes them, run 'bt generate' first" : "";
  if (spec.stored.empty())
    throw UsageError(data.string() + " has no .in files in sample/ or secret/" + advice);
  if (spec.stored.back().group == kSampleGroup) {
    spec.info.warnings.push_back(fmt::format("{} has no cases, so only the samples are stored{}",
                                             (data / "secret").string(), advice));
    spec.notes.push_back({"no-secret-data", phrase("The package has samples, but no secret cases. "
                                                   "They may still have to be generated.")});
  }
  for (StoredCase& stored : spec.stored) {
    refuse_unsupported_case(package, stored.input);
    stored.rules = rules_of(package, stored.input, spec.interactor || !spec.checkers.empty());
  }
  read_tool_tests(package, spec);
  // The last group is by custom the one with no extra constraints.
  spec.rules = spec.stored.back().rules;
}

}  // namespace grader::packages
