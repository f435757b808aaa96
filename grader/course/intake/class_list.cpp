// Whose each hand-in is. class_gathering.cpp makes students of the result.

#include "grader/course/intake/class_list.h"

#include <algorithm>

#include "grader/base/text.h"
#include "grader/course/intake/history.h"
#include "grader/course/intake/names.h"
#include "grader/course/intake/teams.h"

namespace grader::course {
namespace {

// One download as one run saw it.
using Batch = std::pair<fs::path, uint64_t>;

// Someone who is on no roster, as their hand-ins name them.
struct Unlisted {
  Student student;
  SenderName name;
  std::vector<std::string> words;
  std::set<Batch> batches;
  std::vector<size_t> hand_ins;

  bool shares_a_batch(const Unlisted& other) const {
    return std::ranges::any_of(batches,
                               [&](const Batch& one) { return other.batches.contains(one); });
  }

  bool has_other_ids(const Unlisted& other) const {
    const auto differ = [](const auto& a, const auto& b) {
      return !a.empty() && !b.empty() && a != b;
    };
    return differ(student.moodle_id, other.student.moodle_id) ||
           differ(student.canvas_id, other.student.canvas_id) ||
           differ(student.id, other.student.id) || differ(name.numbers, other.name.numbers);
  }

  // Namesakes within one download are different people, unless one is "kim" and one "kim_v2".
  bool could_be(const Unlisted& other) const {
    return !has_other_ids(other) &&
           (!shares_a_batch(other) || name.is_decorated() || other.name.is_decorated());
  }

  // What others find it by, and what it looks for. A bare number finds whoever has it in their
  // name.
  std::vector<std::string> keys(bool looking) const {
    std::vector<std::string> all = name_orders(name.person);
    if (!student.canvas_id.empty()) all.push_back("/" + student.canvas_id);
    if (!student.login.empty()) all.push_back(name_key(student.login));
    if (!looking || all.empty()) {
      all.push_back("#" + join(name.numbers, " "));
      if (!student.id.empty()) all.push_back("#" + number_key(student.id));
    }
    return all;
  }
};

std::vector<std::vector<size_t>> by_sender(const std::vector<HandIn>& hand_ins) {
  std::map<std::pair<std::string, size_t>, std::vector<size_t>> senders;
  for (size_t i = 0; i < hand_ins.size(); ++i)
    senders[{sender_key(hand_ins[i].student), hand_ins[i].old_result ? i + 1 : 0}].push_back(i);
  std::vector<std::vector<size_t>> all;
  all.reserve(senders.size());
  for (auto& [key, own] : senders) all.push_back(std::move(own));
  return all;
}

// Whether these senders, who all have one student's name, carry the ids of several people.
bool have_several_ids(const std::vector<const Student*>& senders) {
  std::set<std::string> ids[3];
  for (const Student* sender : senders) {
    ids[0].insert(sender->moodle_id);
    ids[1].insert(sender->canvas_id);
    if (senders.size() > 1) ids[2].insert(join(SenderName(sender->name, {}).numbers, " "));
  }
  return std::ranges::any_of(ids,
                             [](const auto& kind) { return kind.size() - kind.count("") > 1; });
}

}  // namespace

ClassList::ClassList(const Roster& roster, std::vector<HandIn> hand_ins,
                     std::vector<std::string> titles)
    : hand_ins_(std::move(hand_ins)),
      claims_(hand_ins_.size()),
      people_(roster.students),
      listed_(people_.size()),
      titles_(std::move(titles)),
      entries_(worksheet_entries(roster.worksheet)) {
  const std::vector<Sender> senders = by_sender(hand_ins_);
  gather_unlisted(listed_ == 0 ? senders : claim_from_roster(roster, senders));
}

// Returns the senders who are nobody on it for certain.
std::vector<ClassList::Sender> ClassList::claim_from_roster(const Roster& roster,
                                                            const std::vector<Sender>& senders) {
  const RollCall roll(roster.students, titles_);
  const Teams teams(roster, roll);
  std::vector<Claim> claims(senders.size());
  std::vector<bool> by_id(senders.size());
  // The senders that each row or team has. Two of Moodle's groups can have one name.
  std::map<std::pair<std::set<size_t>, bool>, std::vector<const Student*>> claimants;
  const auto sender_of = [&](size_t i) -> const HandIn& { return hand_ins_[senders[i].front()]; };
  const auto has_canvas_id = [](const Student& student) { return !student.canvas_id.empty(); };
  const bool canvas_roster = std::ranges::all_of(roster.students, has_canvas_id);
  for (size_t i = 0; i < senders.size(); ++i) {
    const Student& sender = sender_of(i).student;
    const Teams::Sender team = teams.identify(sender_of(i));
    claims[i] = {team.members, team.likely, team.kind != Teams::Sender::Kind::kPerson,
                 team.kind == Teams::Sender::Kind::kUnknownTeam};
    by_id[i] = claims[i].by_team && has_canvas_id(sender);
    if (!claims[i].by_team) {
      const RollCall::Claim person = roll.claim_of(sender);
      // Canvas's ids are never a group's, so an unknown one is a newcomer's.
      const bool newcomer = canvas_roster && has_canvas_id(sender);
      claims[i] = {.likely = person.likely, .unexplained = !person.row && !newcomer};
      if (newcomer) claims[i].likely.clear();
      if (person.row) claims[i].owners = {*person.row};
      by_id[i] = person.by_id;
    }
    claimants[{claims[i].owners, claims[i].by_team}].push_back(&sender);
  }
  std::vector<Sender> unlisted;
  for (size_t i = 0; i < senders.size(); ++i) {
    Claim& claim = claims[i];
    if (!claim.owners.empty() && !by_id[i] &&
        have_several_ids(claimants[{claim.owners, claim.by_team}]))
      claim = {.likely = claim.owners, .by_team = claim.by_team, .unexplained = true};
    for (const size_t own : senders[i]) claims_[own] = claim;
    if (claim.owners.empty()) unlisted.push_back(senders[i]);
  }
  return unlisted;
}

void ClassList::gather_unlisted(const std::vector<Sender>& senders) {
  std::vector<Unlisted> waiting;
  for (const Sender& own : senders) {
    Student sender = hand_ins_[own.front()].student;
    Unlisted& one = waiting.emplace_back(Unlisted{sender, SenderName(sender.name, titles_)});
    one.words = name_words(one.name.person);
    one.hand_ins = own;
    for (const size_t i : own) one.batches.emplace(hand_ins_[i].origin, hand_ins_[i].seen);
  }
  // Those who say most about themselves come first, so that the others can find them.
  std::ranges::stable_sort(waiting, {}, [&](const Unlisted& one) {
    return std::tuple(telling_id(one.student).empty(), one.name.person.empty(),
                      one.name.numbers.empty(), one.name.is_decorated(),
                      hand_ins_[one.hand_ins.front()].first_seen);
  });
  std::vector<Unlisted> others;
  std::map<std::string, std::set<size_t>> bearers;
  for (Unlisted& one : waiting) {
    std::set<size_t> same;
    for (const std::string& key : one.keys(true)) {
      std::ranges::copy_if(bearers[key], std::inserter(same, same.end()),
                           [&](size_t other) { return one.could_be(others[other]); });
    }
    const size_t index = same.size() == 1 ? *same.begin() : others.size();
    for (const std::string& key : one.keys(false)) bearers[key].insert(index);
    for (const size_t own : one.hand_ins) {
      claims_[own].owners = {listed_ + index};
      for (const size_t other : same.size() > 1 ? same : std::set<size_t>())
        claims_[own].likely.insert(listed_ + other);
    }
    if (index == others.size()) {
      others.push_back(std::move(one));
      continue;
    }
    Unlisted& known = others[index];
    if (known.name.is_decorated()) known.student.name = known.name.stages.back();
    known.batches.merge(one.batches);
    known.hand_ins.insert(known.hand_ins.end(), one.hand_ins.begin(), one.hand_ins.end());
  }
  // A name that is a part of another's, in another download, may be the same person's.
  std::map<std::string, std::vector<size_t>> by_word;
  for (size_t i = 0; i < others.size(); ++i) {
    for (const std::string& word : others[i].words) by_word[word].push_back(i);
  }
  for (size_t i = 0; i < others.size(); ++i) {
    const Unlisted& one = others[i];
    const auto rarest = std::ranges::min_element(
        one.words, {}, [&](const std::string& word) { return by_word[word].size(); });
    for (const size_t j : rarest == one.words.end() ? std::vector<size_t>() : by_word[*rarest]) {
      const Unlisted& other = others[j];
      if (one.shares_a_batch(other) || one.has_other_ids(other) ||
          !one_holds_the_other(one.words, other.words))
        continue;
      for (const size_t own : one.hand_ins) claims_[own].likely.insert(listed_ + j);
      for (const size_t own : other.hand_ins) claims_[own].likely.insert(listed_ + i);
    }
    people_.push_back(one.student);
    // A group's id may be some participant's number too.
    if (claims_[one.hand_ins.front()].by_team) people_.back().moodle_id.clear();
  }
}

bool ClassList::decide(const std::string& work, std::optional<size_t> person) {
  bool found = false;
  for (size_t i = 0; i < hand_ins_.size(); ++i) {
    const std::string& sender = hand_ins_[i].student.name;
    if (work != sender && (!work.starts_with(sender) || work != hand_in_label(hand_ins_[i])))
      continue;
    found = true;
    Claim& claim = claims_[i];
    if (!person && !claim.owners.empty() && *claim.owners.begin() < listed_) {
      claim.owners = {people_.size()};
      people_.push_back({.name = sender});
    } else if (person) {
      // Further rows for the same work add its other authors.
      std::erase_if(claim.owners, [&](size_t owner) {
        return !claim.decided && (!claim.by_team || owner >= listed_);
      });
      claim.owners.insert(*person);
    }
    claim = {.owners = claim.owners, .by_team = claim.by_team, .decided = true};
  }
  return found;
}

void record_worksheet_times(const Roster& roster, uint64_t run, std::vector<HandIn>& history) {
  const std::map<std::string, WorksheetEntry> entries = worksheet_entries(roster.worksheet);
  if (entries.empty()) return;
  const RollCall roll(roster.students);
  const Teams teams(roster, roll);
  for (const std::vector<size_t>& own : by_sender(history)) {
    const HandIn& sender = history[own.front()];
    const Teams::Sender team = teams.identify(sender);
    if (sender.platform != Platform::kMoodle || team.kind == Teams::Sender::Kind::kUnknownTeam)
      continue;
    const auto entry =
        entries.find(team.members.empty() ? sender.student.moodle_id
                                          : roster.students[*team.members.begin()].moodle_id);
    if (entry == entries.end()) continue;
    std::vector<HandIn*> versions;
    versions.reserve(own.size());
    for (const size_t i : own) versions.push_back(&history[i]);
    sort_latest_first(versions, [](const HandIn* version) -> const HandIn& { return *version; });
    record_time(entry->second, versions, run);
  }
}

std::string telling_id(const Student& student) {
  for (const std::string& id : {student.id, student.login, student.moodle_id, student.canvas_id}) {
    if (!id.empty()) return id;
  }
  return student.email;
}

}  // namespace grader::course
