#include "grader/course/intake/roster_match.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "grader/base/text.h"
#include "grader/course/intake/history.h"
#include "grader/course/intake/names.h"
#include "grader/course/intake/teams.h"

namespace grader::course {
namespace {

// One download as one run saw it. Its senders are different people.
using Batch = std::pair<fs::path, uint64_t>;

Batch batch_of(const HandIn& hand_in) { return {hand_in.origin, hand_in.seen}; }

bool has_platform_id(const HandIn& hand_in) {
  return !hand_in.student.moodle_id.empty() || !hand_in.student.canvas_id.empty();
}

Note unmatched_remark(const RollCall::Claim& claim) {
  if (claim.rows.empty()) return {"not-on-roster", phrase("This name is not on the roster.")};
  return {"ambiguous-name",
          phrase("This name does not pair with exactly one student on the roster. Put the student "
                 "number in the name of the file or folder, and keep one for each student.")};
}

void remark_on_all(HandIn& hand_in, const Note& note) {
  hand_in.remarks.push_back(note);
  for (HandIn& version : hand_in.earlier) version.remarks.push_back(note);
}

// What one sender has had in one place is matched as one, as it was last seen.
std::map<Batch, std::vector<HandIn>> in_batches(std::vector<HandIn> hand_ins) {
  std::ranges::stable_sort(hand_ins, std::greater{}, &HandIn::seen);
  std::map<Batch, std::vector<HandIn>> batches;
  std::map<std::pair<std::string, fs::path>, std::pair<Batch, size_t>> places;
  for (HandIn& hand_in : hand_ins) {
    const Batch batch = batch_of(hand_in);
    const auto [place, is_new] = places.try_emplace({sender_key(hand_in.student), hand_in.origin},
                                                    batch, batches[batch].size());
    const auto& [last_batch, index] = place->second;
    (last_batch == batch ? batches[batch] : batches[last_batch][index].earlier)
        .push_back(std::move(hand_in));
  }
  return batches;
}

class ClassList {
 public:
  ClassList(const std::vector<Student>& roster, const std::string& anonymous)
      : roster_(roster), roll_(roster), teams_(roster, roll_, anonymous), work_(roster.size()) {}

  void add(std::vector<HandIn> batch) {
    // Two of Moodle's groups can have one name, and the worksheet gives only that.
    std::map<std::string, int> team_bearers;
    for (const HandIn& hand_in : batch) ++team_bearers[hand_in.student.name];
    std::vector<HandIn> own;
    std::vector<Student> people;
    for (HandIn& hand_in : batch) {
      const Teams::Sender sender =
          hand_in.old_result ? Teams::Sender{} : teams_.identify(hand_in.student);
      if (sender.kind == Teams::Sender::Kind::kPerson) {
        people.push_back(hand_in.student);
        own.push_back(std::move(hand_in));
      } else if (sender.kind == Teams::Sender::Kind::kTeam &&
                 (team_bearers[hand_in.student.name] == 1 || hand_in.student.moodle_id.empty())) {
        add_team(hand_in, sender.rows);
      } else {
        add_unknown_team(std::move(hand_in));
      }
    }
    const std::vector<RollCall::Claim> claims = roll_.match(people);
    for (size_t i = 0; i < own.size(); ++i) {
      if (const std::optional<size_t> row = claims[i].row) {
        work_[*row].push_back(std::move(own[i]));
        continue;
      }
      if (!roster_.empty()) remark_on_all(own[i], unmatched_remark(claims[i]));
      doubtful_.insert(claims[i].rows.begin(), claims[i].rows.end());
      unlisted_.push_back(std::move(own[i]));
    }
  }

  std::vector<HandIn> finish() {
    gather_unlisted();
    std::vector<HandIn> all;
    all.reserve(work_.size());
    for (size_t row = 0; row < work_.size(); ++row) {
      all.push_back(work_[row].empty() ? absentee(row) : counted(row));
    }
    return all;
  }

 private:
  void add_team(HandIn hand_in, const std::vector<size_t>& rows) {
    const std::string& team = roster_[rows.front()].team;
    hand_in.student = {.name = team, .team = team};
    remark_on_all(hand_in, {"team", phrase("Handed in by team {}.", team)});
    for (const size_t row : rows) work_[row].push_back(hand_in);
  }

  // Canvas's id is a member's, who can be marked. Moodle's is nobody's.
  void add_unknown_team(HandIn hand_in) {
    unknown_teams_ = true;
    remark_on_all(
        hand_in,
        {"unknown-team",
         phrase("{} seems to be a team, whose members are not known. List them with --teams.",
                hand_in.student.name)});
    hand_in.student.moodle_id.clear();
    const std::optional<size_t> row = roll_.row_by_platform_id(hand_in.student);
    (row ? work_[*row] : unlisted_).push_back(std::move(hand_in));
  }

  // Without a roster's help, a hand-in that has only a name joins the one person of that name.
  void gather_unlisted() {
    std::stable_partition(unlisted_.begin(), unlisted_.end(), has_platform_id);
    std::map<std::string, std::vector<HandIn>> senders;
    std::vector<std::string> keys;
    for (HandIn& hand_in : unlisted_) {
      // Namesakes within one download are different people, whatever they lack.
      std::string key = sender_key(hand_in.student);
      while (senders.contains(key) && batch_of(senders[key].back()) == batch_of(hand_in))
        key += '/';
      if (!senders.contains(key)) keys.push_back(key);
      senders[key].push_back(std::move(hand_in));
    }
    std::map<std::string, std::set<size_t>> bearers;
    for (const std::string& key : keys) {
      std::vector<HandIn>& own = senders[key];
      const Student& student = own.front().student;
      std::vector<std::string> clues = name_orders(student.name);
      const std::string id = join({"", student.moodle_id, student.canvas_id}, "/");
      std::set<size_t> rows;
      for (const std::string& clue : has_platform_id(own.front())
                                         ? std::vector{student.canvas_id.empty() ? key : id}
                                         : clues) {
        for (const size_t row : bearers[clue]) {
          if (!share_a_batch(own, work_[row])) rows.insert(row);
        }
      }
      const size_t row = rows.size() == 1 ? *rows.begin() : work_.size();
      if (row == work_.size()) work_.emplace_back();
      clues.push_back(id);
      for (const std::string& clue : clues) bearers[clue].insert(row);
      std::ranges::move(own, std::back_inserter(work_[row]));
    }
  }

  static bool share_a_batch(const std::vector<HandIn>& some, const std::vector<HandIn>& others) {
    return std::ranges::any_of(some, [&](const HandIn& one) {
      return std::ranges::count(others, batch_of(one), batch_of) > 0;
    });
  }

  HandIn counted(size_t row) {
    Student student = row < roster_.size() ? roster_[row] : work_[row].front().student;
    std::vector<HandIn> versions;
    for (HandIn& hand_in : work_[row]) {
      if (student.moodle_id.empty()) student.moodle_id = hand_in.student.moodle_id;
      if (student.canvas_id.empty()) student.canvas_id = hand_in.student.canvas_id;
      for (HandIn& version : std::exchange(hand_in.earlier, {})) {
        version.student = hand_in.student;
        versions.push_back(std::move(version));
      }
      versions.push_back(std::move(hand_in));
    }
    versions = latest_first(std::move(versions));
    for (HandIn& version : versions) version.student = student;
    HandIn latest = std::move(versions.front());
    std::move(versions.begin() + 1, versions.end(), std::back_inserter(latest.earlier));
    return latest;
  }

  HandIn absentee(size_t row) const {
    HandIn absent{.student = roster_[row], .status = Status::kUnmatched};
    if (doubtful_.contains(row)) {
      absent.remarks = {
          {"unmatched",
           phrase("Work under a matching name may be this student's, so there is no score.")}};
    } else if (unknown_teams_) {
      absent.remarks = {
          {"unmatched", phrase("A team's work may be this student's, so there is no score.")}};
    } else {
      absent.status = Status::kAbsent;
      absent.remarks = {{"absent", phrase("Nothing was handed in.")}};
    }
    return absent;
  }

  const std::vector<Student>& roster_;
  RollCall roll_;
  Teams teams_;
  // By the roster's row, and after those for each student who is not on it.
  std::vector<std::vector<HandIn>> work_;
  std::vector<HandIn> unlisted_;
  std::set<size_t> doubtful_;
  bool unknown_teams_ = false;
};

}  // namespace

std::string telling_id(const Student& student) {
  for (const std::string& id : {student.id, student.login, student.moodle_id, student.canvas_id}) {
    if (!id.empty()) return id;
  }
  return student.email;
}

void match_roster(const std::vector<Student>& roster, std::vector<HandIn>& hand_ins,
                  const std::string& anonymous) {
  ClassList list(roster, anonymous);
  for (auto& [key, batch] : in_batches(std::move(hand_ins))) list.add(std::move(batch));
  hand_ins = list.finish();
}

void order_class(std::vector<HandIn>& hand_ins) {
  std::ranges::stable_sort(hand_ins, {}, [](const HandIn& hand_in) {
    return std::pair(lower_case(hand_in.student.name), telling_id(hand_in.student));
  });
  std::map<std::string, int> bearers;
  for (const HandIn& hand_in : hand_ins) ++bearers[hand_in.student.name];
  std::map<std::string, int> numbered;
  for (HandIn& hand_in : hand_ins) {
    Student& student = hand_in.student;
    if (bearers[student.name] == 1) continue;
    const std::string id = telling_id(student);
    const std::string number = std::to_string(++numbered[student.name]);
    student.name += " (" + (id.empty() ? number : id) + ")";
  }
}

}  // namespace grader::course
