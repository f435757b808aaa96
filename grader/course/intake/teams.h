#pragma once

#include <map>
#include <string>
#include <vector>

#include "grader/course/intake/roll_call.h"
#include "grader/course/intake/roster.h"

namespace grader::course {

// Gives the roster's students the teams that another table lists them in. Without a roster, that
// table is the roster. Throws a UsageError that starts with `origin`.
void assign_teams(const std::vector<Student>& members, const std::string& origin,
                  std::vector<Student>& roster);

// Tells a team's hand-in from a person's. Moodle names it after the group, with the group's id
// where a person's would be. Canvas names it after the group, with the id of one member.
class Teams {
 public:
  struct Sender {
    enum class Kind {
      kPerson,
      kTeam,
      // Its id is that of someone with another name, or its name could be that of several teams.
      kUnknownTeam,
    };
    Kind kind = Kind::kPerson;
    std::set<size_t> members;
    std::set<size_t> likely;  // Those who may be members.
  };

  // Both must outlive it.
  Teams(const Roster& roster, const RollCall& roll);

  Sender identify(const HandIn& hand_in) const;

 private:
  bool bears_name(const Student& sender, const Student& listed) const;

  const std::vector<Student>& roster_;
  const RollCall& roll_;
  std::string anonymous_;  // The word that Moodle puts in place of a name.
  // The rows of each team, by what its name comes to and then by the name itself.
  std::map<std::string, std::map<std::string, std::set<size_t>>> teams_;
};

}  // namespace grader::course
