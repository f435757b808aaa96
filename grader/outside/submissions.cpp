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
      {"partially_accepted", {.partial = true}},
      {"wrong_answer", {.permitted = {"AC", "WA"}, .required = {"WA"}}},
      {"time_limit_exceeded", {.permitted = {"AC", "TLE"}, .required = {"TLE"}}},
      {"run_time_error", {.permitted = {"AC", "RTE"}, .required = {"RTE"}}},
      {"memory_limit_exceeded", {.required = {"MLE"}}},
      {"output_limit_exceeded", {.required = {"OLE"}}},
      {"brute_force", {.permitted = {"AC", "TLE", "RTE"}, .required = {"TLE", "RTE"}}}};
  return rules;
}

// Our code for one of DOMjudge's names for a result, or empty.
std::string domjudge_verdict(std::string_view name) {
  static const std::map<std::string, std::string> codes{
      {"correct", "AC"},       {"accepted", "AC"},        {"wrong_answer", "WA"},
      {"no_output", "WA"},     {"timelimit", "TLE"},      {"time_limit_exceeded", "TLE"},
      {"run_error", "RTE"},    {"run_time_error", "RTE"}, {"runtime_error", "RTE"},
      {"output_limit", "OLE"}, {"compiler_error", "CE"}};
  const auto found = codes.find(with_replaced(lower_case(trim(name)), "-", "_"));
  return found == codes.end() ? "" : found->second;
}

// The program's verdict is one of `codes`.
VerdictRule one_of_verdicts(const std::vector<std::string>& codes) {
  if (contains(codes, "AC"))
    return {.permitted = our_verdicts(codes), .first_failure_decides = true};
  return {.required = our_verdicts(codes)};
}

std::optional<VerdictRule> category_rule(const std::string& category, bool legacy) {
  if (!verdict_folders().contains(category)) return std::nullopt;
  VerdictRule rule = verdict_folders().at(category);
  if (legacy && category == "time_limit_exceeded") rule.permitted.emplace_back("WA");
  if (legacy && category == "run_time_error") rule.permitted.clear();
  rule.permitted = our_verdicts(rule.permitted);
  rule.required = our_verdicts(rule.required);
  rule.first_failure_decides = legacy;
  return rule;
}

// By DOMjudge's name for the folder, or else by an @EXPECTED_RESULTS@ line in the source.
std::optional<VerdictRule> domjudge_rule(const std::string& category, const fs::path& file) {
  if (const std::string code = domjudge_verdict(category); !code.empty())
    return one_of_verdicts({code});
  constexpr std::string_view kTag = "@EXPECTED_RESULTS@:";
  const std::string text = fs::is_regular_file(file) ? read_file(file) : "";
  const size_t tag = text.find(kTag);
  if (tag == std::string::npos) return std::nullopt;
  const std::string line =
      with_replaced(text.substr(tag, text.find('\n', tag) - tag).substr(kTag.size()), ",", " ");
  std::vector<std::string> codes;
  for (const std::string_view name : split_tokens(line)) {
    if (std::string code = domjudge_verdict(name); !code.empty()) codes.push_back(std::move(code));
  }
  return codes.empty() ? std::nullopt : std::optional(one_of_verdicts(codes));
}

std::pair<double, double> score_range(const Yaml& setting) {
  const auto number = [](const Yaml& value) { return value.number(-1e18, 1e18); };
  if (setting.is_scalar()) return {number(setting), number(setting)};
  const std::vector<Yaml>& ends = setting.items();
  if (ends.size() != 2) setting.fail("expected a score, or [lowest, highest]");
  return {number(ends[0]), number(ends[1])};
}

// Returns whether the settings say anything about verdicts or the score.
bool read_verdicts(const Yaml& settings, VerdictRule& rule) {
  bool any = false;
  for (const auto& [key, verdicts] :
       {std::pair("permitted", &rule.permitted), {"required", &rule.required}}) {
    const Yaml* list = settings.find(key);
    if (list == nullptr) continue;
    for (const Yaml& code : list->items()) code.one_of({"AC", "WA", "TLE", "RTE"});
    *verdicts = our_verdicts(list->texts());
    rule.first_failure_decides = false;
    any = true;
  }
  if (const Yaml* score = settings.find("score")) rule.score = score_range(*score);
  return any || rule.score;
}

// `entry` is the name of one of the program's files, or of its class.
void start_in(const std::string& entry, program::Source& source) {
  for (fs::path& file : source.companions) {
    if (file.filename() == entry || file.filename() == entry + ".java")
      std::swap(file, source.file);
  }
}

// Returns whether they set any rule.
bool apply_settings(const Yaml& settings, const std::string& category,
                    KnownSubmission& submission) {
  VerdictRule extra;
  const bool own_category = settings.key() == category;
  bool any = read_verdicts(settings, own_category ? submission.rules.front() : extra);
  if (any && !own_category) submission.rules.push_back(extra);
  if (const Yaml* timing = settings.find("use_for_time_limit");
      timing != nullptr && timing->text() != "lower")
    submission.sets_time_limit = timing->text() != "upper" && timing->boolean();
  if (const Yaml* entry = settings.find("entrypoint")) start_in(entry->text(), submission.source);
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

bool is_c_or_cpp(const program::Source& source) {
  return contains({".c", ".cc", ".cpp", ".cxx", ".c++", ".cp"},
                  lower_case(source.file.extension().string()));
}

KnownSubmission describe_submission(const fs::path& path, const Yaml& all_settings, bool legacy,
                                    const program::Toolchain& toolchain) {
  const std::string category = path.parent_path().filename();
  KnownSubmission submission =
      program_to_judge(category + "/" + path.filename().string(), path, toolchain);
  std::optional<VerdictRule> rule = category_rule(category, legacy);
  if (!rule) rule = domjudge_rule(category, submission.source.file);
  submission.rules = {rule.value_or(VerdictRule())};
  bool has_rules = rule.has_value();
  for (const Yaml& settings : all_settings.entries()) {
    if (glob_matches(settings.key(), submission.name))
      has_rules |= apply_settings(settings, category, submission);
  }
  if (!has_rules && submission.skipped.empty())
    submission.skipped = "no verdict is known for " + category + "/";
  return submission;
}

}  // namespace

KnownSubmission program_to_judge(std::string name, const fs::path& path,
                                 const program::Toolchain& toolchain) {
  const std::optional<program::Source> source = program_at(path, toolchain);
  KnownSubmission known{std::move(name), source.value_or(program::Source{path}), {VerdictRule()}};
  if (!source) known.skipped = "its language is not supported";
  if (is_python2(known.source.file)) known.skipped = "it is Python 2, which is not supported";
  return known;
}

bool VerdictRule::covers_group(const std::string& group) const {
  if (cases.empty() || group.empty()) return cases == group;
  const std::string name = group == kSampleGroup ? "sample" : group;
  const std::string above = fs::path(name).parent_path();
  return glob_matches(cases, name) && (above.empty() || !glob_matches(cases, above));
}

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

std::vector<KnownSubmission> read_submissions(const fs::path& folder, const Yaml& settings,
                                              bool legacy, const program::Toolchain& toolchain) {
  std::vector<KnownSubmission> submissions;
  for (const fs::path& category : visible_entries(folder / "submissions")) {
    for (const fs::path& path : visible_entries(category))
      submissions.push_back(describe_submission(path, settings, legacy, toolchain));
  }
  return submissions;
}

std::vector<KnownSubmission> runnable_accepted(std::vector<KnownSubmission> programs,
                                               const program::Toolchain& toolchain) {
  std::erase_if(programs, [&](const KnownSubmission& known) {
    return !known.must_pass() || !known.skipped.empty() || !is_installed(known.source, toolchain);
  });
  std::ranges::stable_partition(programs, is_c_or_cpp, &KnownSubmission::source);
  return programs;
}

std::vector<program::Source> runnable_fastest_first(std::vector<program::Source> programs,
                                                    const program::Toolchain& toolchain) {
  std::erase_if(programs, [&](const program::Source& source) {
    return is_python2(source.file) || !is_installed(source, toolchain);
  });
  std::ranges::stable_partition(programs, is_c_or_cpp);
  return programs;
}

}  // namespace grader::outside
