#include "grader/course/intake/roll_call.h"

#include <algorithm>

#include "grader/course/intake/names.h"

namespace grader::course {
namespace {

using Evidence = RollCall::Evidence;
using Clue = RollCall::Clue;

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
  for (const std::string& order : name_orders(student.name)) {
    clues.emplace(Evidence::kWholeName, order);
    clues.emplace(Evidence::kNameInName, order);
  }
  return clues;
}

std::set<Clue> hand_in_clues(const Student& student) {
  std::set<Clue> clues = platform_clues(student);
  for (const std::string& id : {student.name, student.id, student.login, student.email}) {
    clues.emplace(Evidence::kWholeId, id_key(id));
  }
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

// Settles the claims to a single free row that no other claim as sure contests.
bool settle_surest(std::vector<RollCall::Claim>& claims, std::set<size_t>& taken) {
  std::map<size_t, std::multimap<Evidence, RollCall::Claim*>> claimants;
  for (RollCall::Claim& claim : claims) {
    std::vector<size_t> free;
    std::ranges::copy_if(claim.rows, std::back_inserter(free),
                         [&](size_t row) { return !taken.contains(row); });
    if (!claim.row && free.size() == 1) claimants[free[0]].emplace(claim.evidence, &claim);
  }
  const size_t before = taken.size();
  for (const auto& [row, rivals] : claimants) {
    const auto [evidence, claim] = *rivals.begin();
    if (rivals.count(evidence) > 1) continue;
    claim->row = row;
    taken.insert(row);
  }
  return taken.size() > before;
}

}  // namespace

RollCall::RollCall(const std::vector<Student>& roster) : roster_(roster) {
  for (size_t row = 0; row < roster.size(); ++row) {
    for (const auto& [evidence, key] : roster_clues(roster[row])) {
      rows_[{evidence, key}].insert(row);
      if (evidence == Evidence::kIdInName) rows_[{Evidence::kNameInName, key}].insert(row);
    }
  }
}

RollCall::Claim RollCall::claim_of(const Student& person) const {
  Claim claim;
  for (const Clue& clue : hand_in_clues(person)) {
    if (!claim.rows.empty() && clue.first != claim.evidence) break;
    const auto found = rows_.find(clue);
    if (found == rows_.end()) continue;
    claim.evidence = clue.first;
    for (const size_t row : found->second) {
      if (!ids_disagree(person, roster_[row])) claim.rows.insert(row);
    }
  }
  return claim;
}

std::vector<RollCall::Claim> RollCall::match(const std::vector<Student>& people) const {
  std::vector<Claim> claims;
  claims.reserve(people.size());
  for (const Student& person : people) claims.push_back(claim_of(person));
  std::set<size_t> taken;
  while (settle_surest(claims, taken)) {
  }
  return claims;
}

std::optional<size_t> RollCall::row_by_platform_id(const Student& person) const {
  for (const Clue& clue : platform_clues(person)) {
    if (const auto found = rows_.find(clue); found != rows_.end()) return *found->second.begin();
  }
  return std::nullopt;
}

bool RollCall::knows(const std::string& name) const {
  const Claim claim = claim_of({.name = name});
  return !claim.rows.empty() && claim.evidence != Evidence::kNameInName;
}

}  // namespace grader::course
