#include "grader/course/scoring/rubric.h"

#include <algorithm>
#include <cmath>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/problem/layout.h"

namespace grader::course {
namespace {

constexpr const char* kDebugOutput = "debug-output";

size_t index_of_group(const std::vector<GroupScoring>& groups, const std::string& name) {
  return std::ranges::find(groups, name, &GroupScoring::name) - groups.begin();
}

// In the order of a report, where the samples come first.
std::vector<GroupScoring> with_overrides(std::vector<GroupScoring> groups,
                                         const std::vector<GroupScoring>& configured) {
  for (const GroupScoring& group : configured) {
    if (const size_t own = index_of_group(groups, group.name); own < groups.size()) {
      groups[own] = group;
    } else {
      groups.insert(group.name == kSampleGroup ? groups.begin() : groups.end(), group);
    }
  }
  return groups;
}

// The groups that have cases, with weights that are still relative. `sheet` may be null.
std::vector<GroupScoring> groups_in_use(const ProblemInfo& problem, const ScoreSheet* sheet,
                                        const Suite& suite, const GradingSettings& settings) {
  const bool own_scoring = sheet != nullptr;
  std::vector<GroupScoring> groups =
      own_scoring ? sheet->summary()
                  : with_overrides(with_overrides(problem.default_groups, settings.groups),
                                   problem.stated_groups);
  std::erase_if(groups, [&](const GroupScoring& group) {
    return std::ranges::count(suite, group.name, &SuiteCase::group) == 0;
  });
  const size_t listed = groups.size();
  for (const SuiteCase& test : suite) {
    if (index_of_group(groups, test.group) < groups.size()) continue;
    groups.push_back({.name = test.group, .rule = settings.other_groups.rule});
  }
  const size_t saved = index_of_group(settings.groups, kSavedGroup);
  for (size_t i = listed; i < groups.size(); ++i) {
    if (!own_scoring) {
      groups[i].weight = settings.other_groups.weight / (groups.size() - listed);
    } else if (groups[i].name == kSavedGroup && saved < settings.groups.size()) {
      // The teacher's additions count as they would beside groups that weigh 100 in all.
      groups[i] = settings.groups[saved];
      groups[i].weight *= sheet->most_points() / 100;
    }
  }
  return groups;
}

}  // namespace

CaseOutcome CaseOutcome::of(const judge::Judgement& judgement,
                            const std::vector<Note>& build_notes) {
  const bool earns = !judgement.failed() || judgement.kind == kPartlyRight;
  CaseOutcome outcome{judgement.verdict, earns ? judgement.credit : 1};
  if (judgement.verdict == judge::Verdict::kWA && judgement.kind == kDebugOutput) {
    outcome.faults.emplace_back(kDebugOutput);
  }
  if (judgement.failed()) {
    const std::string way =
        judgement.verdict == judge::Verdict::kWA
            ? std::string(trim(judgement.conversation.value_or(judgement.output)))
            : judgement.kind;
    outcome.signature =
        fmt::format("{} {}", judge::verdict_code(judgement.verdict), content_name(way));
  }
  for (const auto* notes : {&judgement.notes, &build_notes}) {
    for (const Note& note : *notes) {
      const std::string fault = note.id == kPromptFault ? kDebugOutput : note.id;
      if (!contains(outcome.faults, fault)) outcome.faults.push_back(fault);
    }
  }
  return outcome;
}

bool CaseOutcome::is_near_miss() const {
  if (verdict == judge::Verdict::kRE) return contains(faults, kExitStatusFault);
  return verdict == judge::Verdict::kWA &&
         (contains(faults, kDebugOutput) || contains(faults, kLayoutFault) ||
          contains(faults, kWordingFault));
}

double in_hundredths(double score) { return std::round(score * 100) / 100; }

Rubric::Rubric(const ProblemInfo& problem, const Suite& suite, const GradingSettings& settings,
               std::optional<double> points)
    : scheme_(problem.scheme),
      penalties_(settings.penalties),
      most_overruns_(settings.most_overruns) {
  const ScoreSheet* sheet = scheme_ ? &blank_sheet_.emplace(*scheme_, suite) : nullptr;
  const double own_points = sheet == nullptr ? 0 : sheet->most_points();
  if (std::isinf(own_points)) {
    throw UsageError(
        fmt::format("problem {}: marks need a highest score, so unbounded scores and "
                    "scores to minimise are not supported",
                    problem.id));
  }
  groups_ = groups_in_use(problem, sheet, suite, settings);
  double weight = own_points;
  for (GroupScoring& group : groups_) {
    if (!is_in_scheme(group)) weight += group.weight;
    if (is_in_scheme(group)) group.weight = std::min(group.weight, own_points);
  }
  if (weight <= 0) {
    throw UsageError(fmt::format(
        "problem {}: no case is in a group that has a weight; see grading.groups", problem.id));
  }
  max_score_ = points.value_or(sheet == nullptr ? settings.max_score : own_points);
  scale_ = max_score_ / weight;
  for (GroupScoring& group : groups_) group.weight *= scale_;
  for (const SuiteCase& test : suite) group_of_case_.push_back(index_of_group(groups_, test.group));
}

double Rubric::kept_share(const CaseOutcome& outcome) const {
  double share = 1;
  for (const std::string& fault : outcome.faults) {
    if (penalties_.contains(fault)) share *= 1 - penalties_.at(fault) / 100;
  }
  return share;
}

bool Rubric::passes(const CaseOutcome& outcome) const {
  return (outcome.verdict == judge::Verdict::kAC || outcome.is_near_miss()) &&
         kept_share(outcome) > 0;
}

bool Rubric::is_in_scheme(const GroupScoring& group) const {
  return scheme_ && ScoringScheme::covers(group.name);
}

void Rubric::enter(ScoreSheet& sheet, size_t index, const CaseOutcome& outcome) const {
  const std::string_view failure = judge::package_verdict(outcome.verdict);
  sheet.add(index,
            std::string(passes(outcome)   ? "AC"
                        : failure == "AC" ? "WA"
                                          : failure),
            outcome.credit * kept_share(outcome));
}

bool Rubric::Walk::is_due(size_t index) {
  const GroupScoring& group = rubric_->groups_[rubric_->group_of_case_[index]];
  if (overruns_[group.name] >= rubric_->most_overruns_) return false;
  if (sheet_ && rubric_->is_in_scheme(group)) return sheet_->is_due(index);
  return group.rule == GroupScoring::Rule::kProportional || !failed_groups_.contains(group.name);
}

void Rubric::Walk::add(size_t index, const CaseOutcome& outcome) {
  const GroupScoring& group = rubric_->groups_[rubric_->group_of_case_[index]];
  if (sheet_) rubric_->enter(*sheet_, index, outcome);
  overruns_[group.name] += judge::is_overrun(outcome.verdict) ? 1 : 0;
  const bool earns_some = outcome.is_partly_right() && group.rule == GroupScoring::Rule::kLowest;
  if (!rubric_->passes(outcome) && !earns_some) failed_groups_.insert(group.name);
}

Outcomes Rubric::walk(const std::function<CaseOutcome(size_t)>& outcome_of) const {
  Outcomes outcomes(group_of_case_.size());
  Walk progress(*this);
  for (size_t i = 0; i < outcomes.size(); ++i) {
    if (progress.is_due(i)) progress.add(i, outcomes[i].emplace(outcome_of(i)));
  }
  return outcomes;
}

bool Rubric::was_cut_short(const Outcomes& outcomes) const {
  std::vector<int> overruns(groups_.size());
  for (size_t i = 0; i < outcomes.size(); ++i) {
    int& count = overruns[group_of_case_[i]];
    const std::optional<CaseOutcome>& outcome = outcomes[i];
    if (!outcome && count >= most_overruns_) return true;
    count += outcome && judge::is_overrun(outcome->verdict) ? 1 : 0;
  }
  return false;
}

double Rubric::earned_share(size_t group, const Outcomes& outcomes, judge::Tally& tally) const {
  const GroupScoring::Rule rule = groups_[group].rule;
  double sum = 0;
  double lowest = 1;
  for (size_t i = 0; i < group_of_case_.size(); ++i) {
    if (group_of_case_[i] != group) continue;
    const CaseOutcome* outcome = i < outcomes.size() && outcomes[i] ? &*outcomes[i] : nullptr;
    const bool passed = outcome != nullptr && passes(*outcome);
    ++tally.total;
    tally.run += outcome != nullptr;
    tally.passed += passed;
    const bool by_credit = rule != GroupScoring::Rule::kAllOrNothing;
    const bool earns = passed || (by_credit && outcome != nullptr && outcome->is_partly_right());
    const double share = earns ? kept_share(*outcome) * (by_credit ? outcome->credit : 1) : 0;
    sum += share;
    lowest = std::min(lowest, share);
  }
  return rule == GroupScoring::Rule::kProportional ? sum / tally.total : lowest;
}

Marks Rubric::mark(const Outcomes& outcomes) const {
  Marks marks;
  std::optional<ScoreSheet> sheet = outcomes.empty() ? std::nullopt : blank_sheet_;
  if (sheet) {
    for (size_t i = 0; i < outcomes.size(); ++i) {
      if (const auto& outcome = outcomes[i]) enter(*sheet, i, *outcome);
    }
    marks.score = scale_ * std::clamp(sheet->score().points, 0.0, sheet->most_points());
  }
  for (size_t i = 0; i < groups_.size(); ++i) {
    const GroupScoring& group = groups_[i];
    GroupResult result{.name = group.name, .max_score = in_hundredths(group.weight)};
    double score = group.weight * earned_share(i, outcomes, result.cases);
    if (sheet && is_in_scheme(group)) {
      score = sheet->counts(group.name) ? scale_ * sheet->score(group.name).points : 0;
    } else {
      const auto is_failed = [&](const std::string& name) {
        judge::Tally tally;
        if (const size_t other = index_of_group(groups_, name); other < groups_.size())
          earned_share(other, outcomes, tally);
        return tally.passed < tally.total;
      };
      if (std::ranges::any_of(group.requires_groups, is_failed)) score = 0;
      marks.score += score;
    }
    result.score = in_hundredths(score);
    marks.groups.push_back(result);
  }
  marks.score = in_hundredths(marks.score);
  for (const std::optional<CaseOutcome>& outcome : outcomes) {
    if (!outcome) continue;
    for (const std::string& fault : outcome->faults) {
      if (kept_share({.faults = {fault}}) < 1) marks.penalised.insert(fault);
    }
  }
  return marks;
}

std::string Rubric::fingerprint() const {
  std::string text = std::to_string(most_overruns_) + (scheme_ ? scheme_->fingerprint : "");
  for (const GroupScoring& group : groups_) {
    text += fmt::format("\n{} {} {} {} {}", group.name, group.weight, static_cast<int>(group.rule),
                        group.stops_at_failure, join(group.requires_groups, " "));
  }
  for (const auto& [fault, percent] : penalties_) text += fmt::format("\n{} {}", fault, percent);
  return content_name(text);
}

}  // namespace grader::course
