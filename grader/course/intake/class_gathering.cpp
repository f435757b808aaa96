// Makes a ClassList's students: their hand-ins in order, and what is in doubt about those.

#include <algorithm>
#include <numeric>

#include "grader/base/text.h"
#include "grader/course/intake/class_list.h"
#include "grader/course/intake/history.h"

namespace grader::course {
namespace {

constexpr size_t kMostChoices = 3;
constexpr size_t kMostReadings = 12;

// Tells namesakes apart by an id or a number in brackets.
void name_apart(std::vector<Student>& people, const std::vector<bool>& present) {
  std::map<std::string, int> bearers;
  for (size_t i = 0; i < people.size(); ++i) bearers[people[i].name] += present[i] ? 1 : 0;
  std::vector<Student*> without_id;
  for (size_t i = 0; i < people.size(); ++i) {
    Student& student = people[i];
    if (!present[i] || bearers[student.name] == 1) continue;
    const std::string id = telling_id(student);
    if (id.empty()) {
      without_id.push_back(&student);
    } else {
      student.name += " (" + id + ")";
      bearers.emplace(student.name, 1);
    }
  }
  std::map<std::string, int> numbered;
  for (Student* student : without_id) {
    const std::string name = student->name;
    while (bearers.contains(student->name))
      student->name = fmt::format("{} ({})", name, ++numbered[name]);
  }
}

Phrase work_named(const HandIn& hand_in) {
  return phrase("'{0}' in {1}", hand_in.student.name, hand_in.origin.filename().string());
}

Choice counts_as(const std::string& student, const HandIn& hand_in, Phrase meaning) {
  return {std::move(meaning), {{"student", student}, {"work", hand_in_label(hand_in)}}};
}

Choice scores_nothing(const std::string& student, Phrase meaning) {
  return {std::move(meaning), {{"student", student}, {"score", "0"}}};
}

}  // namespace

class ClassList::Gathering {
 public:
  explicit Gathering(const ClassList& list)
      : list_(list), people_(list.people_), own_(people_.size()), likely_(people_.size()) {
    for (size_t i = 0; i < list.claims_.size(); ++i) {
      const Claim& claim = list.claims_[i];
      for (const size_t person : claim.owners) own_[person].push_back(i);
      for (const size_t person : claim.likely) likely_[person].push_back(i);
      if (claim.unexplained) unexplained_.push_back(i);
    }
    for (size_t person = 0; person < people_.size(); ++person) {
      present_.push_back(person < list.listed_ || !own_[person].empty());
      if (present_.back() && own_[person].empty()) absent_.push_back(person);
      adopt_ids(person);
    }
    name_apart(people_, present_);
  }

  const std::vector<Student>& people() const { return people_; }

  std::vector<StudentWork> students() const {
    std::vector<size_t> order(people_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](size_t person) {
      return std::pair(lower_case(list_.people_[person].name), telling_id(people_[person]));
    });
    std::vector<StudentWork> all;
    for (const size_t person : order) {
      if (present_[person]) all.push_back(work_of(person));
    }
    return all;
  }

 private:
  // A gradebook knows a student by the platform's id, which a plain roster lacks.
  void adopt_ids(size_t person) {
    Student& student = people_[person];
    for (const size_t i : own_[person]) {
      const Student& sender = list_.hand_ins_[i].student;
      if (list_.claims_[i].by_team || list_.claims_[i].owners.size() > 1) continue;
      if (student.moodle_id.empty()) student.moodle_id = sender.moodle_id;
      if (student.canvas_id.empty()) student.canvas_id = sender.canvas_id;
    }
  }

  const WorksheetEntry* entry_of(size_t person) const {
    const auto entry = list_.entries_.find(people_[person].moodle_id);
    return entry == list_.entries_.end() ? nullptr : &entry->second;
  }

  HandIn as_work_of(size_t person, size_t index) const {
    const Claim& claim = list_.claims_[index];
    const std::string& student = people_[person].name;
    HandIn hand_in = list_.hand_ins_[index];
    hand_in.timing = timing_of(hand_in, entry_of(person));
    if (claim.by_team && !claim.unexplained) {
      const std::string& team = people_[person].team;
      hand_in.remarks.push_back(
          {"team", phrase("Handed in by team {}.", team.empty() ? hand_in.student.name : team)});
    } else if (claim.by_team) {
      hand_in.remarks.push_back(
          {"unknown-team",
           phrase("{} seems to be a team, whose members are not known. List them with --teams.",
                  hand_in.student.name)});
    } else if (list_.listed_ > 0 && person >= list_.listed_) {
      hand_in.remarks.push_back({"not-on-roster", phrase("This name is not on the roster.")});
    }
    if (hand_in.draft && !claim.decided) {
      hand_in.doubts.push_back(
          {"draft",
           phrase("Moodle has this work as a draft, which was never submitted."),
           {counts_as(student, hand_in, phrase("It counts")),
            scores_nothing(student, phrase("It does not count"))}});
    }
    return hand_in;
  }

  Doubt whose_work(size_t index, const std::vector<size_t>& candidates) const {
    const HandIn& hand_in = list_.hand_ins_[index];
    Doubt doubt{"whose-work",
                phrase("No id, login, email or whole name says for certain whose work {} is.",
                       work_named(hand_in))};
    for (size_t i = 0; i < std::min(candidates.size(), kMostChoices); ++i) {
      const std::string& name = people_[candidates[i]].name;
      doubt.choices.push_back(counts_as(name, hand_in, phrase("It is by {}", name)));
    }
    const size_t owner = *list_.claims_[index].owners.begin();
    doubt.choices.push_back(counts_as(owner < list_.listed_ ? people_[owner].name : kNobody,
                                      hand_in, phrase("It is by nobody else")));
    return doubt;
  }

  void add_own(size_t person, StudentWork& work) const {
    for (const size_t i : own_[person]) {
      work.hand_ins.push_back(as_work_of(person, i));
      const Claim& claim = list_.claims_[i];
      std::vector<size_t> candidates(claim.likely.begin(), claim.likely.end());
      if (candidates.empty() && claim.unexplained) candidates = absent_;
      if (list_.listed_ > 0 && person >= list_.listed_ && !candidates.empty())
        work.doubts.push_back(whose_work(i, candidates));
    }
    sort_latest_first(work.hand_ins, std::identity());
    // Work that only comes again, as in every later download, is the earlier hand-in.
    for (size_t i = work.hand_ins.size(); i-- > 1;) {
      HandIn& later = work.hand_ins[i - 1];
      if (content_key(later) != content_key(work.hand_ins[i]) ||
          (work.hand_ins.size() > 2 && is_later(later, work.hand_ins[i]) != true))
        continue;
      work.hand_ins[i].seen = std::max(work.hand_ins[i].seen, later.seen);
      work.hand_ins.erase(work.hand_ins.begin() + static_cast<ptrdiff_t>(i) - 1);
    }
    work.own = work.hand_ins.size();
  }

  static void add_other_orders(StudentWork& work) {
    std::vector<size_t> usual(work.own);
    std::iota(usual.begin(), usual.end(), 0);
    for (size_t later = 0; later < work.own; ++later) {
      for (size_t earlier = later + 1; earlier < work.own; ++earlier) {
        const HandIn& first = work.hand_ins[later];
        const HandIn& second = work.hand_ins[earlier];
        if (is_later(first, second) == true || work.readings.size() == kMostReadings) continue;
        std::vector<size_t> order = usual;
        std::rotate(order.begin() + later, order.begin() + earlier, order.begin() + earlier + 1);
        work.readings.push_back(
            {{"which-hand-in", phrase("Nothing shows which is the later of {0} and {1}.",
                                      work_named(first), work_named(second))},
             order});
      }
    }
  }

  void add_likely(size_t person, StudentWork& work) const {
    for (const size_t i : likely_[person]) {
      if (work.own == 0) {
        if (work.doubts.size() < kMostChoices) work.doubts.push_back(whose_work(i, {person}));
        continue;
      }
      work.hand_ins.push_back(as_work_of(person, i));
      std::vector<size_t> order(work.own);
      std::iota(order.begin(), order.end(), 0);
      const auto place = std::ranges::find_if(order, [&](size_t own) {
        return is_later(work.hand_ins[own], work.hand_ins.back()) != true;
      });
      order.insert(place, work.hand_ins.size() - 1);
      work.readings.push_back({whose_work(i, {person}), order});
    }
    for (const size_t i : unexplained_) {
      if (work.doubts_if_no_code.size() == kMostChoices) break;
      if (!list_.claims_[i].owners.contains(person))
        work.doubts_if_no_code.push_back(whose_work(i, {person}));
    }
  }

  void add_missing_work(size_t person, StudentWork& work) const {
    const WorksheetEntry* entry = entry_of(person);
    if (entry == nullptr || !entry->has_work) return;
    const std::string& student = people_[person].name;
    const auto is_decided = [&](size_t i) { return list_.claims_[i].decided; };
    if (work.own == 0) {
      work.doubts.push_back(
          {"missing-work",
           phrase("The worksheet says that work was handed in, but no download has it."),
           {scores_nothing(student, phrase("There is none"))}});
    } else if (const HandIn& latest = work.hand_ins.front();
               latest.platform == Platform::kMoodle && tells_of_later_work(*entry, latest) &&
               std::ranges::none_of(own_[person], is_decided)) {
      work.doubts.push_back(
          {"missing-work",
           phrase("The worksheet tells of later work than {}. Download the work again.",
                  work_named(latest)),
           {counts_as(student, latest, phrase("This work counts"))}});
    }
  }

  StudentWork work_of(size_t person) const {
    StudentWork work{people_[person]};
    add_own(person, work);
    add_other_orders(work);
    add_likely(person, work);
    add_missing_work(person, work);
    return work;
  }

  const ClassList& list_;
  std::vector<Student> people_;
  std::vector<bool> present_;
  // Hand-ins by the person.
  std::vector<std::vector<size_t>> own_;
  std::vector<std::vector<size_t>> likely_;
  std::vector<size_t> unexplained_;
  std::vector<size_t> absent_;
};

std::vector<Student> ClassList::people() const { return Gathering(*this).people(); }

std::vector<StudentWork> ClassList::students() const { return Gathering(*this).students(); }

}  // namespace grader::course
