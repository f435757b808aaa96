#include "grader/course/intake/student_index.h"

#include <algorithm>

#include "grader/base/text.h"
#include "grader/course/intake/names.h"
#include "grader/course/intake/roster.h"

namespace grader::course {

StudentIndex::StudentIndex(const std::vector<Student>& students) {
  for (const Student& who : students) names_.push_back(who.name);
  const std::set<std::string> whole_names(names_.begin(), names_.end());
  for (const Student& who : students) {
    // Namesakes have an id in brackets, and which one may change as work is placed.
    const std::string name = who.name.substr(0, who.name.rfind(" ("));
    const std::string participant = who.moodle_id.empty() ? "" : "Participant " + who.moodle_id;
    for (const std::string& id :
         {who.name, who.id, who.email, who.login, who.moodle_id, who.canvas_id, participant}) {
      if (id.empty()) continue;
      for (const std::string& form : {id, fmt::format("{} ({})", name, id)}) {
        exact_[form].insert(who.name);
        loose_[key_of(form)].insert(who.name);
      }
    }
    if (!whole_names.contains(name)) exact_[name].insert(who.name);
    for (const std::string& order : name_orders(name)) loose_[key_of(order)].insert(who.name);
  }
  loose_.erase("");
}

std::string StudentIndex::find(const std::string& cell, const std::string& place) const {
  const std::string given = student_number(cell, place);
  // A plain 7 may have been 007 before a spreadsheet saved it.
  const bool intact = !all_digits(given) || given.starts_with('0');
  auto found = exact_.find(given);
  if (!intact || found == exact_.end()) {
    found = loose_.find(key_of(given));
    if (found == loose_.end()) {
      refuse_at(place, fmt::format("no student of this class has the name or id '{}'{}", given,
                                   suggestion(given, names_)));
    }
  }
  const std::vector<std::string> names(found->second.begin(), found->second.end());
  if (names.size() > 1) {
    refuse_at(place, fmt::format("'{}' could be {}; write one of those, or an address", given,
                                 clip(join(names, " or "), 300)));
  }
  return names.front();
}

std::string StudentIndex::key_of(const std::string& id) {
  const std::string key = name_key(id);
  // "1.5" is not 15.
  if (all_digits(key) && id.find_first_of(".,") != std::string::npos) return id;
  return all_digits(key) ? key.substr(std::min(key.find_first_not_of('0'), key.size() - 1)) : key;
}

}  // namespace grader::course
