#include "grader/packages/verdict_rules.h"

#include <fnmatch.h>

#include <algorithm>
#include <map>

#include "grader/base/text.h"

namespace grader::packages {
namespace {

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

std::pair<double, double> score_range(const Yaml& setting) {
  const auto number = [](const Yaml& value) { return value.number(-1e18, 1e18); };
  if (setting.is_scalar()) return {number(setting), number(setting)};
  const std::vector<Yaml>& ends = setting.items();
  if (ends.size() != 2) setting.fail("expected a score, or [lowest, highest]");
  return {number(ends[0]), number(ends[1])};
}

}  // namespace

bool VerdictRule::covers_group(const std::string& group) const {
  if (cases.empty() || group.empty()) return cases == group;
  const std::string name = group == kSampleGroup ? "sample" : group;
  const std::string above = fs::path(name).parent_path();
  return glob_matches(cases, name) && (above.empty() || !glob_matches(cases, above));
}

bool VerdictRule::covers(const Case& test) const {
  return cases.empty() || glob_matches(cases, test.name);
}

std::vector<std::string> verdict_folder_names() {
  std::vector<std::string> names;
  for (const auto& known : verdict_folders()) names.push_back(known.first);
  return names;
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

std::optional<VerdictRule> domjudge_rule(const std::string& category, const fs::path& file) {
  if (const std::string code = domjudge_verdict(category); !code.empty())
    return one_of_verdicts({code});
  const std::string text = fs::is_regular_file(file) ? read_file(file) : "";
  const size_t tag = std::min(text.find("@EXPECTED_RESULTS@:"), text.find("@EXPECTED_SCORE@:"));
  if (tag == std::string::npos) return std::nullopt;
  const size_t start = text.find(':', tag) + 1;
  const std::string line =
      with_replaced(text.substr(start, text.find('\n', start) - start), ",", " ");
  std::vector<std::string> codes;
  for (const std::string_view name : split_tokens(line)) {
    if (std::string code = domjudge_verdict(name); !code.empty()) codes.push_back(std::move(code));
  }
  return codes.empty() ? std::nullopt : std::optional(one_of_verdicts(codes));
}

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

bool glob_matches(const std::string& glob, const std::string& path) {
  const size_t close = glob.find('}');
  const size_t open = glob.rfind('{', close);
  if (close == std::string::npos || open == std::string::npos)
    return fnmatch(glob.c_str(), path.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
  for (size_t start = open + 1; start <= close;) {
    const size_t end = std::min(glob.find(',', start), close);
    const std::string choice(trim(std::string_view(glob).substr(start, end - start)));
    if (glob_matches(glob.substr(0, open) + choice + glob.substr(close + 1), path)) return true;
    start = end + 1;
  }
  return false;
}

}  // namespace grader::packages
