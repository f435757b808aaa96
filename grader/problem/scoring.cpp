#include "grader/problem/scoring.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace grader::inline problem {
namespace {

double combined(GroupRule::Points how, const std::vector<double>& points) {
  if (points.empty()) return 0;
  if (how == GroupRule::Points::kLowest) return std::ranges::min(points);
  if (how == GroupRule::Points::kHighest) return std::ranges::max(points);
  const double sum = std::accumulate(points.begin(), points.end(), 0.0);
  return how == GroupRule::Points::kSum ? sum : sum / static_cast<double>(points.size());
}

Score graded(const GroupRule& rule, const std::vector<Score>& parts) {
  if (rule.grader && !parts.empty()) return rule.grader(parts);
  std::vector<double> points(parts.size());
  std::ranges::transform(parts, points.begin(), &Score::points);
  const auto failure = std::ranges::find_if_not(parts, &Score::accepted);
  const bool accepted =
      failure == parts.end() || rule.accepts == GroupRule::Accepts::kAlways ||
      (rule.accepts == GroupRule::Accepts::kIfAny && std::ranges::any_of(parts, &Score::accepted));
  return {accepted ? "AC" : failure->verdict, combined(rule.points, points)};
}

bool is_strict(const GroupRule& rule) {
  return !rule.grader && rule.accepts == GroupRule::Accepts::kIfAll;
}

}  // namespace

bool ScoringScheme::covers(const std::string& group) {
  return group == kSampleGroup || group == "secret" || group.starts_with("secret/");
}

ScoreSheet::ScoreSheet(const ScoringScheme& scheme, const Suite& suite)
    : scheme_(&scheme), nodes_(1), groups_{{"", 0}} {
  for (const SuiteCase& test : suite) {
    cases_.push_back(0);
    if (!ScoringScheme::covers(test.group)) continue;
    const size_t group = add_group(test.group);
    nodes_[group].children.push_back(cases_.back() = nodes_.size());
    nodes_.push_back({.name = test.group, .parent = group, .is_case = true});
  }
}

size_t ScoreSheet::add_group(const std::string& name) {
  if (const auto known = groups_.find(name); known != groups_.end()) return known->second;
  const size_t slash = name.rfind('/');
  const size_t parent = add_group(slash == std::string::npos ? "" : name.substr(0, slash));
  nodes_[parent].children.push_back(nodes_.size());
  nodes_.push_back({.name = name, .parent = parent});
  return groups_[name] = nodes_.size() - 1;
}

const GroupRule& ScoreSheet::rule_of(const Node& node) const {
  static const GroupRule plain;
  const auto found = scheme_->groups.find(node.name);
  return found == scheme_->groups.end() ? plain : found->second;
}

bool ScoreSheet::is_ignored(const Node& node) const {
  return scheme_->ignores_samples && !node.is_case && node.name == kSampleGroup;
}

bool ScoreSheet::is_due(size_t index) {
  for (size_t place = nodes_[cases_[index]].parent; cases_[index] != 0;
       place = nodes_[place].parent) {
    if (settle(nodes_[place], false)) return false;
    if (place == 0 || is_ignored(nodes_[place])) break;
  }
  return true;
}

void ScoreSheet::add(size_t index, const std::string& verdict, double credit) {
  if (cases_[index] == 0) return;
  Node& node = nodes_[cases_[index]];
  const GroupRule& rule = rule_of(node);
  node.flawless = verdict == "AC";
  node.score = Score{verdict, node.flawless ? credit * rule.case_points : rule.failure_points};
}

// Returns whether the node's score is known.
bool ScoreSheet::settle(Node& node, bool at_end) {
  if (node.score) return true;
  if (node.is_case && at_end) node.score = Score{"TLE", rule_of(node).failure_points};
  if (node.is_case || node.being_settled) return node.score.has_value();
  node.being_settled = true;
  const bool settled = settle_group(node, at_end);
  node.being_settled = false;
  return settled;
}

bool ScoreSheet::settle_group(Node& node, bool at_end) {
  const GroupRule& rule = rule_of(node);
  for (const std::string& name : rule.requires_groups) {
    if (!groups_.contains(name)) continue;
    Node& required = nodes_[groups_.at(name)];
    if (required.being_settled) continue;
    if (!settle(required, at_end)) return false;
    if (required.flawless) continue;
    node.score = Score{"WA"};
    return true;
  }
  std::vector<Score> parts;
  bool flawless = true;
  for (const size_t place : node.children) {
    Node& child = nodes_[place];
    if (is_ignored(child)) continue;
    if (!settle(child, at_end)) return false;
    parts.push_back(child.score.value());
    flawless = flawless && child.flawless;
    if (!parts.back().accepted() && (rule.stops_at_failure || is_strict(rule))) break;
  }
  Score score = graded(rule, parts);
  if (!score.accepted()) score.points = 0;
  node.score = std::move(score);
  node.flawless = flawless;
  return true;
}

std::vector<std::string> ScoreSheet::groups() const {
  std::vector<std::string> names;
  for (const Node& node : nodes_) {
    if (!node.is_case) names.push_back(node.name);
  }
  return names;
}

Score ScoreSheet::score(const std::string& group) {
  Node& node = nodes_[groups_.at(group)];
  settle(node, true);
  return node.score.value();
}

bool ScoreSheet::counts(const std::string& group) {
  for (size_t place = groups_.at(group); place != 0;) {
    if (is_ignored(nodes_[place])) return false;
    place = nodes_[place].parent;
    if (!score(nodes_[place].name).accepted()) return false;
  }
  return true;
}

double ScoreSheet::most_points(const std::string& group) const {
  return most_points(nodes_[groups_.at(group)]);
}

double ScoreSheet::most_points(const Node& node) const {
  const GroupRule& rule = rule_of(node);
  if (is_ignored(node)) return 0;
  if (node.is_case) return rule.unbounded ? INFINITY : rule.case_points;
  if (rule.grader && std::isfinite(rule.most_points)) return rule.most_points;
  std::vector<Score> parts;
  for (const size_t place : node.children) {
    if (!is_ignored(nodes_[place])) parts.push_back({.points = most_points(nodes_[place])});
  }
  const auto endless = [](const Score& part) { return std::isinf(part.points); };
  if (rule.grader && std::ranges::any_of(parts, endless)) return INFINITY;
  return std::min(rule.most_points, graded(rule, parts).points);
}

// The groups beside it, or beside one that holds it, whose failure would cost it its points.
std::vector<std::string> ScoreSheet::prerequisites(size_t group) const {
  std::vector<std::string> names;
  for (size_t place = group; place != 0; place = nodes_[place].parent) {
    const std::vector<std::string>& stated = rule_of(nodes_[place]).requires_groups;
    names.insert(names.end(), stated.begin(), stated.end());
    const Node& parent = nodes_[nodes_[place].parent];
    for (const size_t other : parent.children) {
      const bool binds =
          is_strict(rule_of(parent)) || (other < place && rule_of(parent).stops_at_failure);
      if (binds && other != place && !nodes_[other].is_case && !is_ignored(nodes_[other]))
        names.push_back(nodes_[other].name);
    }
  }
  return names;
}

std::vector<GroupScoring> ScoreSheet::summary() const {
  using enum GroupScoring::Rule;
  std::vector<GroupScoring> listed;
  for (size_t place = 0; place < nodes_.size(); ++place) {
    const Node& node = nodes_[place];
    if (std::ranges::none_of(node.children, [&](size_t child) { return nodes_[child].is_case; }))
      continue;
    const GroupRule& rule = rule_of(node);
    const GroupScoring::Rule other = is_strict(rule) ? kAllOrNothing : kProportional;
    listed.push_back({node.name, most_points(node),
                      rule.points == GroupRule::Points::kLowest ? kLowest : other,
                      prerequisites(place), rule.stops_at_failure});
  }
  return listed;
}

}  // namespace grader::inline problem
