#include "grader/packages/formats/polygon_points.h"

#include <algorithm>
#include <set>

namespace grader::packages {
namespace {

pugi::xml_node polygon_group(const pugi::xml_node& testset, const std::string& name) {
  return testset.child("groups").find_child_by_attribute("group", "name", name.c_str());
}

bool counts_as_a_whole(const pugi::xml_node& group) {
  return std::string_view(group.attribute("points-policy").value()) == "complete-group";
}

}  // namespace

std::string read_polygon_points(const pugi::xml_node& testset,
                                const std::vector<pugi::xml_node>& tests, ProblemSpec& spec) {
  const auto group_of = [](const pugi::xml_node& test) {
    return std::string(test.attribute("group").value());
  };
  const auto points_of = [](const pugi::xml_node& test) {
    return test.attribute("points").as_double();
  };
  if (!testset.select_node(".//*[@points > 0]")) return "";
  std::map<std::string, std::set<double>> points_in;
  for (const pugi::xml_node& test : tests) points_in[group_of(test)].insert(points_of(test));

  // Our groups weigh their cases alike, so one of Polygon's may become several.
  std::vector<GroupScoring>& groups = spec.info.stated_groups = {{kSampleGroup}};
  std::vector<pugi::xml_node> origins(1);
  std::multimap<std::string, std::string> parts;
  const bool in_percent =
      testset.parent().attribute("treat-points-from-checker-as-percent").as_bool();
  for (size_t i = 0; i < tests.size(); ++i) {
    StoredCase& stored = spec.stored[i];
    const std::string theirs = group_of(tests[i]);
    const pugi::xml_node origin = polygon_group(testset, theirs);
    const double points = points_of(tests[i]);
    const bool whole = counts_as_a_whole(origin);
    if (points > 0) stored.rules.full_score = in_percent ? 100 : points;
    const bool counts =
        whole ? *points_in[theirs].rbegin() > 0 || points_of(origin) > 0 : points > 0;
    if (counts || stored.group != kSampleGroup) {
      stored.group = theirs.empty() ? "tests" : "group " + theirs;
      if (!whole && points_in[theirs].size() > 1)
        stored.group += fmt::format(", {:g} points each", points);
    }
    auto own = std::ranges::find(groups, stored.group, &GroupScoring::name);
    if (own == groups.end()) {
      own = groups.insert(
          own, {stored.group, 0,
                whole ? GroupScoring::Rule::kLowest : GroupScoring::Rule::kProportional});
      origins.push_back(origin);
    }
    own->weight = whole && points_of(origin) > 0 ? points_of(origin) : own->weight + points;
    parts.emplace(theirs, stored.group);
  }
  double total = 0;
  for (size_t i = 0; i < groups.size(); ++i) {
    total += groups[i].weight;
    std::set<std::string> required;
    for (const pugi::xml_node needed : origins[i].child("dependencies").children()) {
      const auto [first, last] = parts.equal_range(group_of(needed));
      if (first == last)
        return fmt::format("{} depends on the group '{}', which has no tests", groups[i].name,
                           group_of(needed));
      for (auto part = first; part != last; ++part) required.insert(part->second);
    }
    groups[i].requires_groups.assign(required.begin(), required.end());
  }
  if (total <= 0) return "no test that is in the package has points";
  // The weight of saved cases is set for groups that weigh 100 in all.
  for (GroupScoring& group : groups) group.weight *= 100 / total;
  return "";
}

}  // namespace grader::packages
