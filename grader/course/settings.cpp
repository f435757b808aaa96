#include "grader/course/settings.h"

namespace grader {
namespace {

constexpr int64_t kLargestSetting = 1'000'000'000;

GroupScoring configured_group(const Yaml& group) {
  group.allow_keys({"weight", "rule"});
  const bool proportional =
      group.at("rule").one_of({"all-or-nothing", "proportional"}) == "proportional";
  return {
      .name = group.key(),
      .weight = group.at("weight").number(0, kLargestSetting),
      .rule = proportional ? GroupScoring::Rule::kProportional : GroupScoring::Rule::kAllOrNothing};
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

GradingSettings grading_settings(const Yaml& config) {
  const Yaml& grading = config.at("grading");
  grading.allow_keys({"groups", "other_groups", "max_score", "overruns", "search_cases",
                      "minimise_runs", "penalties", "reveal", "archive"});
  GradingSettings settings;
  for (const Yaml& group : grading.at("groups").entries()) {
    settings.groups.push_back(configured_group(group));
  }
  settings.other_groups = configured_group(grading.at("other_groups"));
  settings.max_score = grading.at("max_score").number(0.01, kLargestSetting);
  settings.most_overruns = static_cast<int>(grading.at("overruns").integer(1, kLargestSetting));
  settings.search_cases = grading.at("search_cases").integer(0, kLargestSetting);
  settings.minimise_runs = grading.at("minimise_runs").integer(0, kLargestSetting);
  grading.at("penalties").allow_keys({"needs-input-txt", "class-not-main", "debug-output"});
  for (const Yaml& penalty : grading.at("penalties").entries()) {
    settings.penalties[penalty.key()] = penalty.number(0, 100);
  }
  settings.reveal = grading.at("reveal").one_of(kRevealLevels);
  settings.download = configured_download_limits(grading.at("archive"));
  return settings;
}

}  // namespace grader
