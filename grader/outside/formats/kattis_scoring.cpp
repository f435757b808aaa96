#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/outside/formats/kattis.h"

namespace grader::outside {
namespace {

using Rule = GroupScoring::Rule;

constexpr double kHighestScore = 1e12;

// The cases of one folder, which are scored together.
struct ScoredGroup {
  fs::path folder;
  GroupScoring scoring;
  std::vector<StoredCase*> cases;

  void set_most_score(double most) {
    for (StoredCase* stored : cases) stored->rules.most_score = most;
  }
};

// The samples, and then secret/ or each folder directly within it.
std::vector<ScoredGroup> scored_groups(const KattisPackage& package, ProblemSpec& spec) {
  const fs::path data = package.folder / "data";
  std::vector<ScoredGroup> groups;
  for (StoredCase& stored : spec.stored) {
    fs::path name = fs::path(stored.name).parent_path();
    while (name.parent_path().has_parent_path()) name = name.parent_path();
    if (!package.legacy && package.group_settings(data / name).is_null() &&
        name.has_parent_path() && !fs::exists(data / name / "test_group.yaml")) {
      name = name.parent_path();
    }
    if (stored.group != kSampleGroup) stored.group = name;
    auto group = std::ranges::find_if(
        groups, [&](const ScoredGroup& known) { return known.scoring.name == stored.group; });
    if (group == groups.end()) group = groups.insert(group, {data / name, {.name = stored.group}});
    group->cases.push_back(&stored);
  }
  return groups;
}

[[noreturn]] void refuse_scoring(const fs::path& folder, const std::string& feature) {
  throw UsageError(fmt::format("{}: scoring by {} is not supported", folder.string(), feature));
}

// The settings of the legacy format's default grader for one folder.
struct LegacyGrader {
  std::string aggregation = "sum";
  // It accepts, and so keeps the points earned, although some part fails.
  bool lenient = false;
  bool ignores_sample = false;
  bool breaks = true;
  double accept_score = 1;
  std::optional<double> highest;

  LegacyGrader(const KattisPackage& package, const fs::path& folder) {
    const auto setting = [&](const char* key) { return package.inherited(folder, key); };
    for (const std::string& flag : arguments_in(setting("grader_flags").value_or(Yaml()))) {
      if (flag == "sum" || flag == "avg" || flag == "min" || flag == "max") aggregation = flag;
      lenient |= flag == "always_accept" || flag == "accept_if_any_accepted";
      ignores_sample |= flag == "ignore_sample";
    }
    if (const auto choice = setting("on_reject"))
      breaks = choice->one_of({"break", "continue"}) == "break";
    if (const auto score = setting("accept_score")) accept_score = score->number(0, kHighestScore);
    if (const auto score = setting("reject_score"); score && parse_number(score->text()) != 0.0)
      refuse_unsupported(*score, "points for rejected cases");
    const Arguments range = arguments_in(setting("range").value_or(Yaml()));
    if (range.size() == 2) highest = parse_number(range[1]);
  }
};

void score_legacy_group(const KattisPackage& package, ScoredGroup& group) {
  const LegacyGrader grader(package, group.folder);
  const bool adds = grader.aggregation == "sum";
  const auto count = static_cast<double>(group.cases.size());
  if (grader.aggregation == "max") refuse_scoring(group.folder, "max");
  if (grader.aggregation == "avg" && grader.lenient && grader.breaks)
    refuse_scoring(group.folder, "avg with on_reject: break");
  for (const StoredCase* stored : group.cases) {
    if (stored->input.parent_path() != group.folder) refuse_scoring(group.folder, "nested groups");
  }
  GroupScoring& scoring = group.scoring;
  scoring.weight = grader.accept_score * (adds ? count : 1);
  scoring.rule = grader.aggregation == "min" ? Rule::kLowest
                 : grader.lenient            ? Rule::kProportional
                                             : Rule::kAllOrNothing;
  scoring.stops_at_failure = grader.breaks;
  if (!package.checker_scores) return;
  if (!grader.highest) refuse_scoring(group.folder, "a validator's scores with no finite range");
  scoring.weight = *grader.highest;
  group.set_most_score(scoring.weight / (adds ? count : 1));
  if (scoring.rule != Rule::kAllOrNothing) return;
  // The scores add up, but only if every case is accepted.
  scoring.rule = Rule::kProportional;
  scoring.requires_groups.push_back(scoring.name);
}

// A folder of groups must add up their points. Its other settings make them depend on each other.
void link_legacy_groups(const LegacyGrader& grader, const fs::path& folder,
                        const std::vector<ScoredGroup*>& groups) {
  if (grader.aggregation != "sum") refuse_scoring(folder, grader.aggregation + " over groups");
  for (size_t i = 0; i < groups.size(); ++i) {
    const size_t needed = !grader.lenient ? groups.size() : grader.breaks ? i : 0;
    for (size_t j = 0; j < needed; ++j) {
      if (j != i) groups[i]->scoring.requires_groups.push_back(groups[j]->scoring.name);
    }
  }
}

void score_legacy(const KattisPackage& package, std::vector<ScoredGroup>& groups) {
  for (const char* key : {"scoring", "grading"}) {
    const Yaml* section = package.settings.find(key);
    const Yaml* objective = section == nullptr ? nullptr : section->find("objective");
    if (objective != nullptr && objective->text() != "max")
      refuse_unsupported(*objective, "scores to minimise");
  }
  const fs::path data = package.folder / "data";
  const LegacyGrader root(package, data);
  std::vector<ScoredGroup*> secret;
  for (ScoredGroup& group : groups) {
    const bool sample = group.scoring.name == kSampleGroup;
    if (!sample || !root.ignores_sample) score_legacy_group(package, group);
    if (!sample) secret.push_back(&group);
  }
  if (secret.size() > 1) link_legacy_groups({package, data / "secret"}, data / "secret", secret);
  if (root.ignores_sample || secret.size() == groups.size()) return;
  if (root.aggregation != "sum") refuse_scoring(data, root.aggregation + " over sample and secret");
  if (root.lenient && !root.breaks) return;
  for (ScoredGroup* group : secret) group->scoring.requires_groups.emplace_back(kSampleGroup);
}

// The drafts kept these keys under `scoring`, by shorter names.
const Yaml* score_setting(const Yaml& settings, std::string_view key, std::string_view draft_key) {
  const Yaml* draft = settings.find("scoring");
  return draft != nullptr ? draft->find(draft_key) : settings.find(key);
}

std::string aggregation_of(const Yaml& settings, const char* otherwise) {
  const Yaml* setting = score_setting(settings, "score_aggregation", "aggregation");
  return setting == nullptr ? otherwise : setting->one_of({"pass-fail", "sum", "min"});
}

void add_requirements(const Yaml& settings, const std::vector<ScoredGroup>& groups,
                      GroupScoring& scoring) {
  const Yaml* required = score_setting(settings, "require_pass", "require_pass");
  if (required == nullptr) return;
  Arguments known{"sample"};
  for (const ScoredGroup& group : groups) known.push_back(group.scoring.name);
  for (const std::string& name : arguments_in(*required)) {
    if (!contains(known, name))
      required->fail(fmt::format("there is no group '{}'{}", name, suggestion(name, known)));
    if (name != "sample") {
      scoring.requires_groups.push_back(name);
    } else if (groups.front().scoring.name == kSampleGroup) {
      scoring.requires_groups.emplace_back(kSampleGroup);
    }
  }
}

void score_modern(const KattisPackage& package, std::vector<ScoredGroup>& groups) {
  const fs::path secret = package.folder / "data/secret";
  const Yaml& overall = package.group_settings(secret);
  for (ScoredGroup& group : groups) {
    if (group.scoring.name == kSampleGroup) continue;
    const bool whole = group.folder == secret;
    const Yaml& settings = package.group_settings(group.folder);
    if (!whole && aggregation_of(overall, "sum") != "sum")
      refuse_scoring(secret, aggregation_of(overall, "sum") + " over groups");
    const Yaml* most = score_setting(settings, "max_score", "score");
    if (most == nullptr ? !whole : most->text() == "unbounded")
      refuse_scoring(group.folder, "an unbounded max_score");
    GroupScoring& scoring = group.scoring;
    scoring.weight = most == nullptr ? 100 : most->number(0, kHighestScore);
    const std::string aggregation = aggregation_of(settings, whole ? "sum" : "pass-fail");
    if (aggregation == "sum") {
      scoring.rule = Rule::kProportional;
      group.set_most_score(scoring.weight / static_cast<double>(group.cases.size()));
    } else if (aggregation == "min") {
      scoring.rule = Rule::kLowest;
      group.set_most_score(scoring.weight);
    }
    add_requirements(settings, groups, scoring);
    if (!whole) add_requirements(overall, groups, scoring);
  }
}

}  // namespace

void read_kattis_scoring(const KattisPackage& package, ProblemSpec& spec) {
  std::vector<ScoredGroup> groups = scored_groups(package, spec);
  const auto loose = [](const ScoredGroup& group) { return group.scoring.name == "secret"; };
  const auto inner = [](const ScoredGroup& group) {
    return group.scoring.name.starts_with("secret/");
  };
  if (std::ranges::any_of(groups, loose) && std::ranges::any_of(groups, inner)) {
    refuse_scoring(package.folder / "data/secret", "both groups and cases outside them");
  }
  // Some packages name a draft version and keep the legacy keys.
  const bool legacy = package.legacy || package.inherited(groups.back().folder, "grader_flags");
  (legacy ? score_legacy : score_modern)(package, groups);
  for (const ScoredGroup& group : groups) spec.info.scoring.push_back(group.scoring);
}

}  // namespace grader::outside
