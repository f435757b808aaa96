#include "grader/regress/score_check.h"

#include <algorithm>
#include <cmath>

namespace grader::regress {
namespace {

constexpr double kScoreRounding = 1e-6;

bool is_below(double points, double bound) {
  return std::isinf(bound) || points < bound - kScoreRounding * std::max(1.0, std::abs(bound));
}

}  // namespace

ScoreTracker::ScoreTracker(const ProblemInfo& problem, const Suite& suite,
                           const std::vector<packages::VerdictRule>& rules)
    : problem_(problem), suite_(suite), rules_(rules) {
  start();
}

bool ScoreTracker::is_wanted() const {
  return std::ranges::any_of(rules_, [](const auto& rule) { return rule.partial || rule.score; });
}

void ScoreTracker::start() {
  if (problem_.scheme) sheet_.emplace(*problem_.scheme, suite_);
  earned_some_ = lost_some_ = false;
}

bool ScoreTracker::is_due(size_t index) {
  if (!sheet_) return !earned_some_ || !lost_some_;
  return ScoringScheme::covers(suite_[index].group) && sheet_->is_due(index);
}

void ScoreTracker::record(size_t index, const judge::Judgement& judgement) {
  if (sheet_)
    sheet_->add(index, std::string(judge::package_verdict(judgement.verdict)), judgement.credit);
  if (judgement.verdict == judge::Verdict::kUnchecked) return;
  earned_some_ = earned_some_ || judgement.credit > 0;
  lost_some_ = lost_some_ || judgement.credit < 1;
}

std::string ScoreTracker::broken_partial_rule() {
  if (!sheet_) {
    if (!earned_some_) return "passes no case";
    return lost_some_ ? "" : "passes every case";
  }
  const Score total = sheet_->score();
  if (!total.accepted()) return "gets " + total.verdict;
  return is_below(total.points, sheet_->most_points())
             ? ""
             : fmt::format("gets the full score of {:g}", total.points);
}

std::string ScoreTracker::broken_score_rule(const packages::VerdictRule& rule) {
  if (!sheet_) return "should get a score, but the problem is not of the type scoring";
  const auto [lowest, highest] = rule.score.value();
  const std::string wanted = lowest == highest ? fmt::format("{:g}", lowest)
                                               : fmt::format("{:g} to {:g}", lowest, highest);
  bool found = false;
  for (const std::string& group : sheet_->groups()) {
    if (!rule.covers_group(group)) continue;
    found = true;
    const double points = sheet_->score(group).points;
    if (!is_below(points, lowest) && !is_below(highest, points)) continue;
    return fmt::format("should score {}{}, but scores {:g}", wanted,
                       group.empty() ? "" : " in " + group, points);
  }
  return found
             ? ""
             : fmt::format("should score {} in {}, but there is no such group", wanted, rule.cases);
}

void ScoreTracker::conclude(RegressCheck& check) {
  if (sheet_) check.score = sheet_->score().points;
  for (const packages::VerdictRule& rule : rules_) {
    std::string cause = rule.partial ? broken_partial_rule() : "";
    if (!cause.empty()) return check.fail("should be partially accepted, but " + cause);
    if (rule.score && !(cause = broken_score_rule(rule)).empty()) return check.fail(cause);
  }
  if (!sheet_) return;
  const double most = sheet_->most_points();
  check.message = fmt::format("scores {:g}{}{}{}", sheet_->score().points,
                              std::isinf(most) ? "" : fmt::format(" of {:g}", most),
                              check.message.empty() ? "" : "; ", check.message);
}

}  // namespace grader::regress
