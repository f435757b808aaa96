#include "grader/course/intake/teams.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/course/intake/names.h"

namespace grader::course {
namespace {

// Equal for "2", "Team 2" and "group_02".
std::string team_key(const std::string& name) {
  std::vector<std::string> words = name_words(name);
  for (std::string& word : words) {
    if (parse_integer(word)) word = number_key(word) + " ";
  }
  const std::string whole = join(words, "");
  std::erase_if(words, [](const std::string& word) {
    return contains({"team", "group", "팀", "그룹", "모둠", "조"}, word);
  });
  return words.empty() ? whole : join(words, "");
}

}  // namespace

void assign_teams(const std::vector<Student>& members, const std::string& origin,
                  std::vector<Student>& roster) {
  if (std::ranges::all_of(members, [](const Student& member) { return member.team.empty(); })) {
    throw UsageError(origin + ": it puts nobody in a team; head that column Group or Team");
  }
  if (roster.empty()) {
    roster = members;
    return;
  }
  const RollCall roll(roster);
  for (Student& student : roster) student.team.clear();
  for (size_t i = 0; i < members.size(); ++i) {
    if (const std::optional<size_t> row = roll.claim_of(members[i]).row) {
      roster[*row].team = members[i].team;
    } else if (!members[i].team.empty()) {
      throw UsageError(fmt::format("{}: {} does not pair with exactly one student on the roster",
                                   origin, members[i].name));
    }
  }
}

Teams::Teams(const Roster& roster, const RollCall& roll) : roster_(roster.students), roll_(roll) {
  if (roster.worksheet.size() > 1) {
    const std::string& identifier = roster.worksheet[1].at(0);
    anonymous_ = name_key(identifier.substr(0, identifier.find_first_of("0123456789")));
  }
  for (size_t row = 0; row < roster_.size(); ++row) {
    const std::string& team = roster_[row].team;
    if (!team.empty()) teams_[team_key(team)][team].insert(row);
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

Teams::Sender Teams::identify(const HandIn& hand_in) const {
  const Student& sender = hand_in.student;
  if (hand_in.old_result) return {};
  const std::optional<size_t> by_id = roll_.row_by_platform_id(sender);
  const bool on_platform = !sender.moodle_id.empty() || !sender.canvas_id.empty();
  // Moodle escapes an ampersand for HTML, and then drops it as unfit for a file's name.
  const std::string name = with_replaced(sender.name, "amp;", "&");
  auto named = teams_.find(team_key(name));
  // Canvas runs the words together, as in "redteam".
  if (by_id && name_key(roster_[*by_id].team) == name_key(name))
    named = teams_.find(team_key(roster_[*by_id].team));
  if (named == teams_.end() && !teams_.empty())
    named = teams_.find(team_key(SenderName(name, {}).stages.back()));
  const bool person = by_id ? contains(name_orders(roster_[*by_id].name), name_key(sender.name))
                            : !on_platform && named != teams_.end() && roll_.knows(sender.name);
  if (person) return {};
  Sender found{Sender::Kind::kUnknownTeam};
  if (by_id && hand_in.platform == Platform::kCanvas) found.members = {*by_id};
  if (named == teams_.end())
    return by_id && !bears_name(sender, roster_[*by_id]) ? found : Sender{};

  // In a table that was typed by hand, "red" is "Red". On a platform they are two groups.
  const auto is_meant = [&](const std::string& spelling) {
    if (!found.members.empty()) return spelling == roster_[*by_id].team;
    if (named->second.size() == 1) return true;
    return on_platform ? spelling == name : lower_case(spelling) == lower_case(name);
  };
  std::set<size_t> members;
  for (const auto& [spelling, rows] : named->second)
    (is_meant(spelling) ? members : found.likely).insert(rows.begin(), rows.end());
  if (members.empty()) return found;
  return {Sender::Kind::kTeam, members, on_platform ? std::set<size_t>() : found.likely};
}

}  // namespace grader::course
