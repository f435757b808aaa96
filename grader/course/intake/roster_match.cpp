#include "grader/course/intake/roster_match.h"

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/text.h"
#include "grader/course/intake/names.h"

namespace grader::course {
namespace {

// From the surest way of recognising someone to the least sure.
enum class Evidence { kPlatformId, kWholeId, kIdInName, kWholeName, kNameInName };
using Clue = std::pair<Evidence, std::string>;

// Spreadsheets drop the leading zeros of a student number.
std::string id_key(std::string_view id) {
  const std::string key = name_key(id);
  return key.substr(std::min(key.find_first_not_of('0'), key.size()));
}

std::set<Clue> platform_clues(const Student& student) {
  std::set<Clue> clues;
  if (!student.moodle_id.empty()) clues.emplace(Evidence::kPlatformId, "m" + student.moodle_id);
  if (!student.canvas_id.empty()) clues.emplace(Evidence::kPlatformId, "c" + student.canvas_id);
  return clues;
}

std::set<Clue> roster_clues(const Student& student) {
  // A shorter id could be the number of an assignment or of a version.
  constexpr size_t kShortestIdInName = 4;
  std::set<Clue> clues = platform_clues(student);
  const std::string mailbox = student.email.substr(0, student.email.find('@'));
  for (const std::string& id : {student.id, student.login, student.email, mailbox}) {
    if (id_key(id).empty()) continue;
    clues.emplace(Evidence::kWholeId, id_key(id));
    if (id.size() >= kShortestIdInName) clues.emplace(Evidence::kIdInName, id_key(id));
  }
  // Systems disagree on whether the family name comes first.
  std::vector<std::string> words = name_words(student.name);
  for (size_t turn = 0; turn < words.size(); ++turn) {
    clues.emplace(Evidence::kWholeName, join(words, ""));
    clues.emplace(Evidence::kNameInName, join(words, ""));
    std::rotate(words.begin(), words.begin() + 1, words.end());
  }
  return clues;
}

std::set<Clue> hand_in_clues(const Student& student) {
  std::set<Clue> clues = platform_clues(student);
  clues.emplace(Evidence::kWholeId, id_key(student.name));
  clues.emplace(Evidence::kWholeName, name_key(student.name));
  const std::vector<std::string> words = name_words(student.name);
  for (size_t first = 0; first < words.size(); ++first) {
    std::string run;
    for (size_t last = first; last < words.size(); ++last) {
      run += words[last];
      // Only a number is safe from being a part of someone else's name.
      const bool numbered = run.find_first_of("0123456789") != std::string::npos;
      clues.emplace(numbered ? Evidence::kIdInName : Evidence::kNameInName, id_key(run));
    }
  }
  return clues;
}

bool ids_disagree(const Student& a, const Student& b) {
  const auto differ = [](const std::string& x, const std::string& y) {
    return !x.empty() && !y.empty() && x != y;
  };
  return differ(a.moodle_id, b.moodle_id) || differ(a.canvas_id, b.canvas_id);
}

class RollCall {
 public:
  RollCall(const std::vector<Student>& roster, std::vector<HandIn>& hand_ins)
      : roster_(roster), hand_ins_(hand_ins) {
    for (size_t row = 0; row < roster.size(); ++row) {
      for (const auto& [evidence, key] : roster_clues(roster[row])) {
        rows_[{evidence, key}].insert(row);
        if (evidence == Evidence::kIdInName) rows_[{Evidence::kNameInName, key}].insert(row);
      }
    }
  }

  void run() {
    std::map<size_t, Claim> claims;
    for (size_t i = 0; i < hand_ins_.size(); ++i) claims[i] = claim_of(hand_ins_[i].student);
    while (settle_surest(claims)) {
    }
    std::set<size_t> doubtful;
    for (const auto& [index, claim] : claims) {
      hand_ins_[index].remarks.push_back(unmatched_remark(claim));
      doubtful.insert(claim.rows.begin(), claim.rows.end());
    }
    for (size_t row = 0; row < roster_.size(); ++row) {
      if (!taken_.contains(row)) hand_ins_.push_back(absentee(row, doubtful.contains(row)));
    }
  }

 private:
  // The rows that the surest evidence about a hand-in points to.
  struct Claim {
    Evidence evidence = Evidence::kNameInName;
    std::set<size_t> rows;
  };

  Claim claim_of(const Student& student) const {
    Claim claim;
    for (const Clue& clue : hand_in_clues(student)) {
      if (!claim.rows.empty() && clue.first != claim.evidence) break;
      const auto found = rows_.find(clue);
      if (found == rows_.end()) continue;
      claim.evidence = clue.first;
      for (const size_t row : found->second) {
        if (!ids_disagree(student, roster_[row])) claim.rows.insert(row);
      }
    }
    return claim;
  }

  // Settles the claims to a single free row that no other claim as sure contests.
  bool settle_surest(std::map<size_t, Claim>& claims) {
    std::map<size_t, std::multimap<Evidence, size_t>> claimants;
    for (const auto& [index, claim] : claims) {
      std::vector<size_t> free;
      std::ranges::set_difference(claim.rows, taken_, std::back_inserter(free));
      if (free.size() == 1) claimants[free[0]].emplace(claim.evidence, index);
    }
    const size_t before = claims.size();
    for (const auto& [row, rivals] : claimants) {
      const auto [evidence, index] = *rivals.begin();
      if (rivals.count(evidence) > 1) continue;
      adopt(row, hand_ins_[index].student);
      claims.erase(index);
    }
    return claims.size() < before;
  }

  void adopt(size_t row, Student& student) {
    Student known = roster_[row];
    if (known.moodle_id.empty()) known.moodle_id = student.moodle_id;
    if (known.canvas_id.empty()) known.canvas_id = student.canvas_id;
    student = known;
    taken_.insert(row);
  }

  static Note unmatched_remark(const Claim& claim) {
    if (claim.rows.empty()) {
      return {"not-on-roster", phrase("This name is not on the roster.")};
    }
    return {
        "ambiguous-name",
        phrase("This name does not pair with exactly one student on the roster. Put the student "
               "number in the name of the file or folder, and keep one for each student.")};
  }

  HandIn absentee(size_t row, bool doubtful) const {
    const Note absent{"absent", phrase("Nothing was handed in.")};
    const Note unmatched{
        "unmatched",
        phrase("Work under a matching name may be this student's, so there is no score.")};
    return {.student = roster_[row],
            .status = doubtful ? Status::kUnmatched : Status::kAbsent,
            .remarks = {doubtful ? unmatched : absent}};
  }

  const std::vector<Student>& roster_;
  std::vector<HandIn>& hand_ins_;
  std::map<Clue, std::set<size_t>> rows_;
  std::set<size_t> taken_;
};

std::string telling_id(const Student& student) {
  for (const std::string& id : {student.id, student.login, student.moodle_id, student.canvas_id}) {
    if (!id.empty()) return id;
  }
  return student.email;
}

}  // namespace

void match_roster(const std::vector<Student>& roster, std::vector<HandIn>& hand_ins) {
  RollCall(roster, hand_ins).run();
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
