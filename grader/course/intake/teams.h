#pragma once

#include <map>
#include <string>
#include <vector>

#include "grader/course/intake/roll_call.h"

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
      kUnknownTeam,  // Its id is that of someone with another name, and no team has its name.
    };
    Kind kind = Kind::kPerson;
    std::vector<size_t> rows;  // Of a team's members.
  };

  // `anonymous` is the word that Moodle puts in place of a name.
  Teams(const std::vector<Student>& roster, const RollCall& roll, const std::string& anonymous);

  Sender identify(const Student& sender) const;

 private:
  bool bears_name(const Student& sender, const Student& listed) const;

  const std::vector<Student>& roster_;
  const RollCall& roll_;
  std::string anonymous_;
  // The rows of each team, by the key of its name and then by the name itself.
  std::map<std::string, std::map<std::string, std::vector<size_t>>> teams_;
};

}  // namespace grader::course
