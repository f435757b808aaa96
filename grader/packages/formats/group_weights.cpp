#include "grader/packages/formats/group_weights.h"

#include "grader/base/text.h"

namespace grader::packages {
namespace {

// "easy" for the case tests/easy/1, and empty for tests/1.
std::string subfolder_of(const StoredCase& stored) {
  const fs::path name = stored.name;
  const std::vector<fs::path> parts(name.begin(), name.end());
  return stored.group != kSampleGroup && parts.size() > 2 ? parts[1].string() : "";
}

GroupScoring stated_group(const Yaml& given) {
  constexpr double kHeaviest = 1e9;
  bool proportional = given.key() != kSampleGroup && given.key() != kSavedGroup;
  if (given.is_map()) {
    given.allow_keys({"weight", "rule"});
    if (const Yaml* rule = given.find("rule"))
      proportional = rule->one_of({"all-or-nothing", "proportional"}) == "proportional";
  }
  return {given.key(), (given.is_map() ? given.at("weight") : given).number(0, kHeaviest),
          proportional ? GroupScoring::Rule::kProportional : GroupScoring::Rule::kAllOrNothing};
}

}  // namespace

void read_group_weights(const Yaml& groups, ProblemSpec& spec) {
  std::vector<std::string> present{kSavedGroup};
  if (!spec.description_file.empty() || !spec.generators.empty())
    present.insert(present.end(), {kGeneratedGroup, kLargestGroup});
  for (StoredCase& stored : spec.stored) {
    const std::string folder = subfolder_of(stored);
    if (!folder.empty() && groups.find(folder) != nullptr) stored.group = folder;
    if (!contains(present, stored.group)) present.push_back(stored.group);
    if (!folder.empty() && !contains(present, folder)) present.push_back(folder);
  }
  for (const Yaml& given : groups.entries()) {
    if (!contains(present, given.key())) {
      given.fail(fmt::format("no case is in such a group; there are {}{}", join(present, ", "),
                             suggestion(given.key(), present)));
    }
    spec.info.stated_groups.push_back(stated_group(given));
  }
}

}  // namespace grader::packages
