#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/problem/problem.h"

namespace grader::inline problem {

// What a case or a group came to.
struct Score {
  // As a package's grader reads it: AC, WA, TLE or RTE.
  std::string verdict = "AC";
  double points = 0;

  bool accepted() const { return verdict == "AC"; }
};

// How one group turns the scores of its cases and inner groups into its own.
struct GroupRule {
  enum class Points { kSum, kAverage, kLowest, kHighest };
  enum class Accepts { kIfAll, kIfAny, kAlways };

  Points points = Points::kSum;
  Accepts accepts = Accepts::kIfAll;
  // If set, it decides in place of those two. It may throw HarnessError.
  std::function<Score(const std::vector<Score>&)> grader;
  bool stops_at_failure = false;
  // Groups whose cases must all pass, or this one is not run.
  std::vector<std::string> requires_groups;
  // For a case with a credit of 1, and for one that fails.
  double case_points = 1;
  double failure_points = 0;
  // Nothing limits what a case can earn.
  bool unbounded = false;
  // A limit on the group's points that the above do not show.
  double most_points = std::numeric_limits<double>::infinity();
};

// A problem's own scoring. The groups form a tree by their names: "" holds "samples" and "secret",
// and that holds "secret/easy".
struct ScoringScheme {
  std::map<std::string, GroupRule> groups;
  bool ignores_samples = false;
  // Changes with anything that a score depends on.
  std::string fingerprint;

  static bool covers(const std::string& group);
};

// One program's way through a scheme. Cases of groups that the scheme does not cover are passed by.
class ScoreSheet {
 public:
  // The scheme must outlive it.
  ScoreSheet(const ScoringScheme& scheme, const Suite& suite);

  // False once earlier results show that the case cannot count.
  bool is_due(size_t index);
  // Whether the case was accepted, and what share of its points it earns if so.
  void add(size_t index, const std::string& verdict, double credit);

  // The names of the groups, outer ones first.
  std::vector<std::string> groups() const;
  // Ends the run: a case that is still due counts as a time-out. A rejected group has no points.
  Score score(const std::string& group = "");
  // Whether the group's points reach the total: no group round it is rejected or ignores it.
  bool counts(const std::string& group);
  // Infinite if nothing limits it.
  double most_points(const std::string& group = "") const;
  // For the groups that have cases.
  std::vector<GroupScoring> summary() const;

 private:
  struct Node {
    std::string name;  // Of its group, for a case.
    size_t parent = 0;
    bool is_case = false;
    std::vector<size_t> children;
    std::optional<Score> score;
    bool flawless = false;
    bool being_settled = false;
  };

  size_t add_group(const std::string& name);
  const GroupRule& rule_of(const Node& node) const;
  bool is_ignored(const Node& node) const;
  bool settle(Node& node, bool at_end);
  bool settle_group(Node& node, bool at_end);
  double most_points(const Node& node) const;
  std::vector<std::string> prerequisites(size_t group) const;

  const ScoringScheme* scheme_;
  std::vector<Node> nodes_;
  std::map<std::string, size_t> groups_;
  // 0, the root's place, for a case that is not covered.
  std::vector<size_t> cases_;
};

}  // namespace grader::inline problem
