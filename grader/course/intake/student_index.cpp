#include "grader/course/intake/student_index.h"

#include <algorithm>

#include "grader/base/text.h"
#include "grader/course/intake/names.h"
#include "grader/course/intake/roster.h"

namespace grader::course {

StudentIndex::StudentIndex(const std::vector<Student>& students) {
  for (const Student& who : students) {
    const std::string participant = who.moodle_id.empty() ? "" : "Participant " + who.moodle_id;
    for (const std::string& id :
         {who.name, fmt::format("{} ({})", who.name, telling_id(who)), who.id, who.email, who.login,
          who.moodle_id, who.canvas_id, participant}) {
      if (id.empty()) continue;
      exact_[id].insert(who.name);
      loose_[key_of(id)].insert(who.name);
    }
    // Namesakes have an id in brackets, and the family name may come first.
    const std::string name = who.name.substr(0, who.name.rfind(" ("));
    exact_[name].insert(who.name);
    std::vector<std::string> words = name_words(name);
    for (size_t turn = 0; turn < words.size(); ++turn) {
      loose_[key_of(join(words, ""))].insert(who.name);
      std::rotate(words.begin(), words.begin() + 1, words.end());
    }
    names_.push_back(who.name);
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
