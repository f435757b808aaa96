#include "grader/course/intake/teams.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/course/intake/names.h"

namespace grader::course {

void assign_teams(const std::vector<Student>& members, const std::string& origin,
                  std::vector<Student>& roster) {
  if (std::ranges::all_of(members, [](const Student& member) { return member.team.empty(); })) {
    throw UsageError(origin + ": it puts nobody in a team; head that column Group or Team");
  }
  if (roster.empty()) {
    roster = members;
    return;
  }
  const std::vector<RollCall::Claim> claims = RollCall(roster).match(members);
  for (Student& student : roster) student.team.clear();
  for (size_t i = 0; i < members.size(); ++i) {
    if (const std::optional<size_t> row = claims[i].row) {
      roster[*row].team = members[i].team;
    } else if (!members[i].team.empty()) {
      throw UsageError(fmt::format("{}: {} does not pair with exactly one student on the roster",
                                   origin, members[i].name));
    }
  }
}

Teams::Teams(const std::vector<Student>& roster, const RollCall& roll, const std::string& anonymous)
    : roster_(roster), roll_(roll), anonymous_(name_key(anonymous)) {
  for (size_t row = 0; row < roster.size(); ++row) {
    if (!roster[row].team.empty())
      teams_[name_key(roster[row].team)][roster[row].team].push_back(row);
  }
}

// One name may have words that the other lacks, such as a middle name, a login or a group.
bool Teams::bears_name(const Student& sender, const Student& listed) const {
  const auto holds_all = [](const std::string& name, const std::string& other) {
    const std::string key = name_key(name);
    return std::ranges::all_of(name_words(other), [&](const std::string& word) {
      return key.find(word) != std::string::npos;
    });
  };
  const std::string key = name_key(sender.name);
  const bool nameless =
      listed.name == listed.id || listed.name == listed.login || listed.name == listed.email;
  if (nameless || key == "participant" || (!anonymous_.empty() && key.ends_with(anonymous_)))
    return true;
  return holds_all(sender.name, listed.name) ||
         (name_words(sender.name).size() > 1 && holds_all(listed.name, sender.name));
}

Teams::Sender Teams::identify(const Student& sender) const {
  const std::optional<size_t> by_id = roll_.row_by_platform_id(sender);
  const bool on_platform = !sender.moodle_id.empty() || !sender.canvas_id.empty();
  // Moodle escapes an ampersand for HTML, and then drops it as unfit for a file's name.
  const auto named = teams_.find(name_key(with_replaced(sender.name, "amp;", "")));
  const bool person = by_id ? contains(name_orders(roster_[*by_id].name), name_key(sender.name))
                            : !on_platform && roll_.knows(sender.name);
  if (person) return {};
  if (named == teams_.end()) {
    return {by_id && !bears_name(sender, roster_[*by_id]) ? Sender::Kind::kUnknownTeam
                                                          : Sender::Kind::kPerson};
  }
  const auto& alike = named->second;
  auto team = alike.size() == 1 ? alike.begin() : alike.find(sender.name);
  if (by_id && !sender.canvas_id.empty()) team = alike.find(roster_[*by_id].team);
  if (team == alike.end()) return {Sender::Kind::kUnknownTeam};
  return {Sender::Kind::kTeam, team->second};
}

}  // namespace grader::course
