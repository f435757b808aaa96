#include "grader/outside/submissions.h"

#include <fnmatch.h>

#include <algorithm>
#include <map>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/base/yaml.h"
#include "grader/outside/outside_program.h"

namespace grader::outside {
namespace {

// Whether the glob, with its {a,b} choices, matches the path or a folder that it is in.
bool glob_matches(const std::string& glob, const std::string& path) {
  const size_t close = glob.find('}');
  const size_t open = glob.rfind('{', close);
  if (close == std::string::npos || open == std::string::npos)
    return fnmatch(glob.c_str(), path.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
  for (size_t start = open + 1; start <= close;) {
    const size_t end = std::min(glob.find(',', start), close);
    const std::string choice = glob.substr(start, end - start);
    if (glob_matches(glob.substr(0, open) + choice + glob.substr(close + 1), path)) return true;
    start = end + 1;
  }
  return false;
}

// The package format has one verdict, RTE, for a crash and for too much memory or output.
std::vector<std::string> our_verdicts(std::vector<std::string> codes) {
  if (std::erase(codes, "RTE") > 0) codes.insert(codes.end(), {"RE", "MLE", "OLE"});
  return codes;
}

const std::map<std::string, VerdictRule>& verdict_folders() {
  static const std::map<std::string, VerdictRule> rules{
      {"accepted", {.permitted = {"AC"}}},
      {"rejected", {.required = {"WA", "TLE", "RTE"}}},
      {"partially_accepted", {.required = {"AC"}}},
      {"wrong_answer", {.permitted = {"AC", "WA"}, .required = {"WA"}}},
      {"time_limit_exceeded", {.permitted = {"AC", "TLE"}, .required = {"TLE"}}},
      {"run_time_error", {.permitted = {"AC", "RTE"}, .required = {"RTE"}}},
      {"memory_limit_exceeded", {.required = {"MLE"}}},
      {"output_limit_exceeded", {.required = {"OLE"}}},
      {"brute_force", {.permitted = {"AC", "TLE", "RTE"}, .required = {"TLE", "RTE"}}}};
  return rules;
}

std::optional<VerdictRule> category_rule(const std::string& category, bool legacy) {
  if (!verdict_folders().contains(category)) return std::nullopt;
  VerdictRule rule = verdict_folders().at(category);
  if (legacy && category == "time_limit_exceeded") rule.permitted.emplace_back("WA");
  if (legacy && category == "run_time_error") rule.permitted.clear();
  return VerdictRule{"", our_verdicts(rule.permitted), our_verdicts(rule.required)};
}

// Returns whether the settings say anything about verdicts.
bool read_verdicts(const Yaml& settings, VerdictRule& rule) {
  bool any = false;
  for (const auto& [key, verdicts] :
       {std::pair("permitted", &rule.permitted), {"required", &rule.required}}) {
    const Yaml* list = settings.find(key);
    if (list == nullptr) continue;
    for (const Yaml& code : list->items()) code.one_of({"AC", "WA", "TLE", "RTE"});
    *verdicts = our_verdicts(list->texts());
    any = true;
  }
  return any;
}

// Returns whether they set any rule.
bool apply_settings(const Yaml& settings, const std::string& category,
                    KnownSubmission& submission) {
  VerdictRule extra;
  const bool own_category = settings.key() == category;
  bool any = read_verdicts(settings, own_category ? submission.rules.front() : extra);
  if (any && !own_category) submission.rules.push_back(extra);
  for (const Yaml& entry : settings.entries()) {
    VerdictRule partial{.cases = entry.key()};
    if (!entry.is_map() || entry.key() == "authors" || !read_verdicts(entry, partial)) continue;
    submission.rules.push_back(partial);
    any = true;
  }
  return any;
}

bool is_installed(const program::Source& source, const program::Toolchain& toolchain) {
  try {
    toolchain.fingerprint(source);
    return true;
  } catch (const HarnessError&) {
    return false;
  }
}

bool is_python2(const fs::path& file) {
  if (file.extension() != ".py") return false;
  const std::string text = read_file(file);
  return text.starts_with("#!") && text.find("python2") < text.find('\n');
}

KnownSubmission describe_submission(const fs::path& path, const Yaml& all_settings, bool legacy,
                                    const program::Toolchain& toolchain) {
  const std::string category = path.parent_path().filename();
  const auto rule = category_rule(category, legacy);
  const auto source = program_at(path, toolchain);
  KnownSubmission submission{.name = category + "/" + path.filename().string(),
                             .source = source.value_or(program::Source{path}),
                             .rules = {rule.value_or(VerdictRule())}};
  bool has_rules = rule.has_value();
  for (const Yaml& settings : all_settings.entries()) {
    if (glob_matches(settings.key(), submission.name))
      has_rules |= apply_settings(settings, category, submission);
  }
  if (!source || is_python2(source->file)) {
    submission.skipped = "its language is not supported";
  } else if (!has_rules) {
    submission.skipped = "no verdict is known for " + category + "/";
  }
  return submission;
}

}  // namespace

bool VerdictRule::covers(const Case& test) const {
  return cases.empty() || glob_matches(cases, test.name);
}

bool holds_verdict_folders(const fs::path& folder) {
  return std::ranges::any_of(
      verdict_folders(), [&](const auto& known) { return fs::is_directory(folder / known.first); });
}

std::vector<KnownSubmission> read_verdict_folders(const fs::path& folder,
                                                  const program::Toolchain& toolchain) {
  std::vector<KnownSubmission> submissions;
  for (const fs::path& category : visible_entries(folder)) {
    if (!fs::is_directory(category)) continue;
    std::optional<VerdictRule> rule = category_rule(category.filename(), /*legacy=*/false);
    if (!rule) {
      std::vector<std::string> names;
      for (const auto& known : verdict_folders()) names.push_back(known.first);
      throw UsageError(fmt::format("{}: the name of a verdict folder is one of {}{}",
                                   category.string(), join(names, ", "),
                                   suggestion(category.filename().string(), names)));
    }
    if (!rule->required.empty()) rule->permitted.clear();
    for (const fs::path& file : visible_entries(category)) {
      const bool runnable = !fs::is_directory(file) && toolchain.language_of(file);
      submissions.push_back({category.filename() / file.filename(),
                             {file},
                             {*rule},
                             runnable ? "" : "not a file in a known language"});
    }
  }
  return submissions;
}

std::vector<KnownSubmission> read_submissions(const fs::path& folder, bool legacy,
                                              const program::Toolchain& toolchain) {
  const fs::path settings_file = folder / "submissions/submissions.yaml";
  const Yaml settings = fs::exists(settings_file) ? Yaml::load(settings_file) : Yaml();
  std::vector<KnownSubmission> submissions;
  for (const fs::path& category : visible_entries(folder / "submissions")) {
    for (const fs::path& path : visible_entries(category))
      submissions.push_back(describe_submission(path, settings, legacy, toolchain));
  }
  return submissions;
}

std::vector<program::Source> accepted_programs(const fs::path& folder,
                                               const program::Toolchain& toolchain) {
  std::vector<program::Source> programs;
  for (const fs::path& path : visible_entries(folder / "submissions/accepted")) {
    const auto source = program_at(path, toolchain);
    if (source) programs.push_back(*source);
  }
  return runnable_fastest_first(std::move(programs), toolchain);
}

std::vector<program::Source> runnable_fastest_first(std::vector<program::Source> programs,
                                                    const program::Toolchain& toolchain) {
  std::erase_if(programs, [&](const program::Source& source) {
    return is_python2(source.file) || !is_installed(source, toolchain);
  });
  std::stable_partition(programs.begin(), programs.end(), [](const program::Source& source) {
    return lower_case(source.file.extension().string()).starts_with(".c");
  });
  return programs;
}

}  // namespace grader::outside
