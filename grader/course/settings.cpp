#include "grader/course/settings.h"

#include <algorithm>

namespace grader::course {
namespace {

constexpr int64_t kLargestSetting = 1'000'000'000;

GroupScoring configured_group(const Yaml& given, const std::vector<GroupScoring>& built_in = {}) {
  given.allow_keys({"weight", "rule"});
  const auto usual = std::ranges::find(built_in, given.key(), &GroupScoring::name);
  const bool is_new = usual == built_in.end();
  GroupScoring group = is_new ? GroupScoring{given.key()} : *usual;
  if (is_new || given.find("rule") != nullptr) {
    group.rule = given.at("rule").one_of({"all-or-nothing", "proportional"}) == "proportional"
                     ? GroupScoring::Rule::kProportional
                     : GroupScoring::Rule::kAllOrNothing;
  }
  if (is_new || given.find("weight") != nullptr)
    group.weight = given.at("weight").number(0, kLargestSetting);
  return group;
}

DownloadLimits configured_download_limits(const Yaml& archive) {
  archive.allow_keys({"total_mb", "student_mb", "files", "student_files", "nesting"});
  const auto limit = [&](std::string_view key) -> uint64_t {
    return archive.at(key).integer(1, kLargestSetting);
  };
  return {.total_mb = limit("total_mb"),
          .student_mb = limit("student_mb"),
          .files = limit("files"),
          .student_files = limit("student_files"),
          .nesting = static_cast<int>(archive.at("nesting").integer(0, 20))};
}

}  // namespace

Reveal reveal_named(const std::string& name) {
  return static_cast<Reveal>(std::ranges::find(kRevealLevels, name) - kRevealLevels.begin());
}

GradingSettings grading_settings(const Yaml& config, const std::vector<GroupScoring>& built_in) {
  const Yaml& grading = config.at("grading");
  grading.allow_keys({"groups", "other_groups", "max_score", "overruns", "search_cases",
                      "minimise_runs", "fix_edits", "penalties", "reveal", "hidden_cases",
                      "archive"});
  GradingSettings settings;
  for (const Yaml& group : grading.at("groups").entries()) {
    settings.groups.push_back(configured_group(group, built_in));
  }
  settings.other_groups = configured_group(grading.at("other_groups"));
  settings.max_score = grading.at("max_score").number(0.01, kLargestSetting);
  settings.most_overruns = static_cast<int>(grading.at("overruns").integer(1, kLargestSetting));
  settings.search_cases = grading.at("search_cases").integer(0, kLargestSetting);
  settings.minimise_runs = grading.at("minimise_runs").integer(0, kLargestSetting);
  settings.fix_edits = grading.at("fix_edits").integer(1, kLargestSetting);
  settings.survival_cases = config.at("fix").at("survival_cases").integer(1, kLargestSetting);
  grading.at("penalties")
      .allow_keys({"needs-input-txt", "needs-output-txt", "class-not-main", "debug-output",
                   "layout", "wording", "exit-status"});
  for (const Yaml& penalty : grading.at("penalties").entries()) {
    settings.penalties[penalty.key()] = penalty.number(0, 100);
  }
  settings.reveal = reveal_named(grading.at("reveal").one_of(kRevealLevels));
  settings.shows_hidden_cases = grading.at("hidden_cases").one_of({"hide", "show"}) == "show";
  settings.download = configured_download_limits(grading.at("archive"));
  return settings;
}

}  // namespace grader::course
