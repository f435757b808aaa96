#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "grader/course/intake/platforms/worksheet.h"
#include "grader/course/intake/roster.h"

namespace grader::course {

// Makes a class of all the hand-ins that a folder knows. Work joins a person only on exact
// evidence. Anything weaker becomes a doubt, for the work and for those whose it may be.
class ClassList {
 public:
  // The roster may be empty. `titles` are as for SenderName.
  ClassList(const Roster& roster, std::vector<HandIn> hand_ins, std::vector<std::string> titles);

  // The roster's students and then the other senders, each with a name of their own.
  std::vector<Student> people() const;

  // The teacher's word on the hand-ins that `work` names, by label or by sender: they count, and
  // are the work of this one of people(), or of nobody on the roster. False if it names none.
  bool decide(const std::string& work, std::optional<size_t> person);

  // In the order of their names.
  std::vector<StudentWork> students() const;

 private:
  struct Claim {
    std::set<size_t> owners;
    std::set<size_t> likely;  // Those whose it may be instead, or too.
    bool by_team = false;
    // It may be the work of anyone who seems to have handed in nothing.
    bool unexplained = false;
    bool decided = false;
  };
  using Sender = std::vector<size_t>;  // Its hand-ins.
  class Gathering;

  std::vector<Sender> claim_from_roster(const Roster& roster, const std::vector<Sender>& senders);
  void gather_unlisted(const std::vector<Sender>& senders);

  std::vector<HandIn> hand_ins_;
  std::vector<Claim> claims_;  // One for each of those.
  std::vector<Student> people_;
  size_t listed_;  // How many of them are the roster's.
  std::vector<std::string> titles_;
  std::map<std::string, WorksheetEntry> entries_;
};

// Records in each hand-in from Moodle the time that the roster's worksheet gives it, so that the
// time stays with that hand-in. `run` is as for record_time.
void record_worksheet_times(const Roster& roster, uint64_t run, std::vector<HandIn>& history);

// What tells namesakes apart. Empty if the student has no id of any kind.
std::string telling_id(const Student& student);

}  // namespace grader::course
