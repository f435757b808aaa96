#include <algorithm>
#include <array>
#include <cmath>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/packages/formats/kattis.h"
#include "grader/packages/outside_program.h"
#include "grader/problem/scoring.h"

namespace grader::packages {
namespace {

using Points = GroupRule::Points;
using Accepts = GroupRule::Accepts;

constexpr double kHighestScore = 1e12;

Score ask_grader(const OutsideProgram& grader, const Arguments& flags,
                 const std::vector<Score>& parts) {
  std::string input;
  for (const Score& part : parts) input += fmt::format("{} {}\n", part.verdict, part.points);
  const sandbox::Run run = grader.run_warm(
      {.input = input, .limits = kToolLimits, .arguments = flags}, &sandbox::Run::succeeded);
  const std::vector<std::string_view> words = split_tokens(run.output);
  const auto points = words.size() == 2 ? parse_number(words[1]) : std::nullopt;
  if (!run.succeeded() || !points ||
      !contains({"AC", "WA", "TLE", "RTE", "MLE", "OLE"}, words[0])) {
    grader.blame(
        run, fmt::format("and printed, in place of a verdict and a score:{}\nfor these results:{}",
                         quoted_input(run.output), quoted_input(input)));
  }
  return {std::string(words[0]), *points};
}

// The drafts kept these keys under `scoring`, by shorter names.
const Yaml* score_setting(const Yaml& settings, std::string_view key, std::string_view draft_key) {
  const Yaml* draft = settings.find("scoring");
  return draft != nullptr ? draft->find(draft_key) : settings.find(key);
}

class SchemeReader {
 public:
  SchemeReader(const KattisPackage& package, const program::Toolchain& toolchain, ProblemSpec& spec)
      : package_(package),
        toolchain_(toolchain),
        spec_(spec),
        // Some packages name a draft version and keep the legacy keys.
        legacy_(package.legacy ||
                package.inherited(spec.stored.back().input.parent_path(), "grader_flags")),
        checker_scores_(package.checker_scores && (spec.interactor || !spec.checkers.empty())) {}

  ScoringScheme read() {
    for (StoredCase& stored : spec_.stored) {
      if (stored.group != kSampleGroup) stored.group = group_of(stored);
      cases_[stored.group].push_back(&stored);
      for (fs::path name = stored.group; !name.empty(); name = name.parent_path())
        scheme_.groups[name];
    }
    scheme_.groups[""];
    scheme_.ignores_samples = !legacy_;
    // In this order a group comes before those within it.
    for (auto& [name, rule] : scheme_.groups) {
      if (legacy_) {
        read_legacy_rule(name, rule);
      } else if (name.starts_with("secret")) {
        read_modern_rule(name, rule);
      }
      description_ += fmt::format("{} {} {} {} {} {} {} {}\n", name, static_cast<int>(rule.points),
                                  static_cast<int>(rule.accepts), rule.stops_at_failure,
                                  join(rule.requires_groups, " "), rule.case_points,
                                  rule.failure_points, rule.most_points);
    }
    scheme_.fingerprint = sha256(fmt::format("{}{}", description_, scheme_.ignores_samples));
    return std::move(scheme_);
  }

 private:
  fs::path folder_of(const std::string& group) const {
    const fs::path data = package_.folder / "data";
    return group.empty() ? data : data / (group == kSampleGroup ? "sample" : group);
  }

  // In the legacy format every folder is a group. In the newer one it takes a file of settings.
  std::string group_of(const StoredCase& stored) const {
    fs::path name = fs::path(stored.name).parent_path();
    for (; !legacy_ && name.has_parent_path(); name = name.parent_path()) {
      const Yaml& settings = package_.group_settings(folder_of(name));
      const bool described = !settings.is_null() || fs::exists(folder_of(name) / "test_group.yaml");
      if (name.parent_path() == "secret" ? described
                                         : score_setting(settings, "max_score", "score") != nullptr)
        break;
    }
    return name;
  }

  bool minimises() const {
    return std::ranges::any_of(std::array{"scoring", "grading"}, [&](const char* key) {
      const Yaml* section = package_.settings.find(key);
      const Yaml* objective = section == nullptr ? nullptr : section->find("objective");
      return objective != nullptr && objective->one_of({"min", "max"}) == "min";
    });
  }

  void use_custom_grader(const Yaml& setting, const Arguments& flags, GroupRule& rule) {
    if (!grader_) {
      const std::vector<fs::path> paths = visible_entries(package_.folder / "graders");
      if (paths.size() != 1) setting.fail("graders/ must hold one program");
      program::Source source = required_program(paths.front(), toolchain_);
      source.rules = package_build_rules();
      description_ += sha256_of_file(source.file);
      for (const fs::path& file : source.companions) description_ += sha256_of_file(file);
      grader_ = std::make_shared<const OutsideProgram>("grader", std::move(source), toolchain_);
    }
    description_ += join(flags, " ");
    rule.grader = [grader = grader_, flags](const std::vector<Score>& parts) {
      return ask_grader(*grader, flags, parts);
    };
  }

  void read_default_grader(const std::string& name, const Arguments& flags, GroupRule& rule) {
    static const std::map<std::string, Points> kPoints{{"sum", Points::kSum},
                                                       {"avg", Points::kAverage},
                                                       {"min", Points::kLowest},
                                                       {"max", Points::kHighest}};
    bool always = false;
    for (const std::string& flag : flags) {
      if (kPoints.contains(flag)) rule.points = kPoints.at(flag);
      if (flag == "always_accept" || flag.ends_with("_error") || flag == "no_errors")
        always = flag == "always_accept";
    }
    if (contains(flags, "accept_if_any_accepted")) rule.accepts = Accepts::kIfAny;
    if (always) rule.accepts = Accepts::kAlways;
    if (name.empty()) scheme_.ignores_samples = contains(flags, "ignore_sample");
  }

  void read_legacy_rule(const std::string& name, GroupRule& rule) {
    const auto setting = [&](const char* key) { return package_.inherited(folder_of(name), key); };
    const auto points = [&](const char* key, double otherwise) {
      const std::optional<Yaml> stated = setting(key);
      return stated ? stated->number(-kHighestScore, kHighestScore) : otherwise;
    };
    const Arguments flags = arguments_in(setting("grader_flags").value_or(Yaml()));
    if (const auto grading = setting("grading");
        grading && grading->one_of({"default", "custom"}) == "custom") {
      use_custom_grader(*grading, flags, rule);
    } else {
      read_default_grader(name, flags, rule);
    }
    const std::optional<Yaml> on_reject = setting("on_reject");
    rule.stops_at_failure = !on_reject || on_reject->one_of({"break", "continue"}) == "break";
    rule.case_points = points("accept_score", 1);
    rule.failure_points = points("reject_score", 0);
    const Arguments range = arguments_in(setting("range").value_or(Yaml()));
    const double highest =
        range.size() == 2 && !minimises() ? parse_number(range[1]).value_or(INFINITY) : INFINITY;
    if (checker_scores_ || rule.grader) rule.most_points = highest;
    rule.unbounded = minimises() || (checker_scores_ && std::isinf(highest));
    if (!checker_scores_ || (name == kSampleGroup && scheme_.ignores_samples) ||
        !cases_.contains(name))
      return;
    // The cases need not be worth the same, so one of them may earn all the group's points.
    const bool adds = rule.points == Points::kSum && !rule.grader;
    const double share = adds ? highest / static_cast<double>(cases_[name].size()) : highest;
    const double usual = std::exchange(rule.case_points, rule.unbounded ? 1 : share);
    for (StoredCase* stored : cases_[name]) {
      stored->rules.full_score = rule.case_points;
      stored->rules.highest_score = adds ? highest : INFINITY;
      stored->rules.usual_score = usual;
    }
  }

  void read_requirements(const Yaml& settings, GroupRule& rule) const {
    const Yaml* required = score_setting(settings, "require_pass", "require_pass");
    if (required == nullptr) return;
    Arguments known{"sample"};
    for (const auto& group : scheme_.groups) known.push_back(group.first);
    for (const std::string& name : arguments_in(*required)) {
      if (!contains(known, name))
        required->fail(fmt::format("there is no group '{}'{}", name, suggestion(name, known)));
      rule.requires_groups.push_back(name == "sample" ? kSampleGroup : name);
    }
  }

  void read_modern_rule(const std::string& name, GroupRule& rule) {
    const Yaml& settings = package_.group_settings(folder_of(name));
    read_requirements(settings, rule);
    const Yaml* stated = score_setting(settings, "score_aggregation", "aggregation");
    std::string how = name == "secret" ? "sum" : "pass-fail";
    if (stated != nullptr) how = stated->one_of({"pass-fail", "sum", "min"});
    rule.points = how == "sum" ? Points::kSum : Points::kLowest;
    if (how == "sum") rule.accepts = Accepts::kIfAny;

    // The groups of one that passes or fails as a whole only hand on its points.
    const auto whole = all_or_nothing_.find(fs::path(name).parent_path());
    const Yaml* limit = score_setting(settings, "max_score", "score");
    double most = name == "secret" ? 100 : INFINITY;
    if (limit != nullptr)
      most = limit->text() == "unbounded" ? INFINITY : limit->number(0, kHighestScore);
    if (whole != all_or_nothing_.end()) most = whole->second;
    if (limit != nullptr) rule.most_points = most;
    if (how == "pass-fail" && std::isinf(most))
      throw UsageError(folder_of(name).string() + ": a pass-fail group needs a max_score");
    if (how == "pass-fail") all_or_nothing_[name] = most;
    if (cases_.contains(name)) score_modern_cases(name, how, most, rule);
  }

  void score_modern_cases(const std::string& name, const std::string& how, double most,
                          GroupRule& rule) {
    const auto inner = scheme_.groups.lower_bound(name + "/");
    if (inner != scheme_.groups.end() && inner->first.starts_with(name + "/"))
      throw UsageError(folder_of(name).string() +
                       ": a group holds either cases or groups, but this has both");
    rule.unbounded = std::isinf(most);
    rule.case_points = rule.unbounded ? 1 : most;
    if (how == "pass-fail") return;
    const bool shared = how == "sum" && !rule.unbounded;
    if (shared) rule.points = Points::kAverage;
    for (StoredCase* stored : cases_[name]) {
      stored->rules.full_score =
          shared ? most / static_cast<double>(cases_[name].size()) : rule.case_points;
      if (rule.unbounded) stored->rules.highest_score = INFINITY;
    }
  }

  const KattisPackage& package_;
  const program::Toolchain& toolchain_;
  ProblemSpec& spec_;
  const bool legacy_;
  const bool checker_scores_;
  ScoringScheme scheme_;
  std::string description_;
  std::map<std::string, std::vector<StoredCase*>> cases_;
  std::map<std::string, double> all_or_nothing_;
  std::shared_ptr<const OutsideProgram> grader_;
};

}  // namespace

void read_kattis_scoring(const KattisPackage& package, const program::Toolchain& toolchain,
                         ProblemSpec& spec) {
  spec.info.scheme = std::make_shared<ScoringScheme>(SchemeReader(package, toolchain, spec).read());
  Suite groups;
  for (const StoredCase& stored : spec.stored) groups.push_back({stored.group});
  spec.info.scoring = ScoreSheet(*spec.info.scheme, groups).summary();
  for (GroupScoring& group : spec.info.scoring) {
    if (std::isinf(group.weight)) group.weight = 0;
  }
}

}  // namespace grader::packages
