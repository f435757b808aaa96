#include "grader/course/intake/roll_call.h"

#include <algorithm>

#include "grader/base/text.h"
#include "grader/course/intake/names.h"

namespace grader::course {
namespace {

using RowSet = std::set<size_t>;

bool is_number(const std::string& id) {
  return !id.empty() && id.find_first_not_of("0123456789-") == std::string::npos;
}

// A login counts as it is spelt: "Bo Kim" is not the login bokim, whose owner may have a namesake.
std::string id_key(const std::string& id) {
  return is_number(id) ? number_key(id) : lower_case(id);
}

std::vector<std::string> platform_keys(const Student& student) {
  std::vector<std::string> keys;
  if (!student.moodle_id.empty()) keys.push_back("m" + student.moodle_id);
  if (!student.canvas_id.empty()) keys.push_back("c" + student.canvas_id);
  return keys;
}

void add_rows(const std::map<std::string, RowSet>& index, const std::string& key, RowSet& rows) {
  if (const auto found = index.find(key); found != index.end())
    rows.insert(found->second.begin(), found->second.end());
}

bool platform_ids_differ(const Student& a, const Student& b) {
  const auto differ = [](const std::string& x, const std::string& y) {
    return !x.empty() && !y.empty() && x != y;
  };
  return differ(a.moodle_id, b.moodle_id) || differ(a.canvas_id, b.canvas_id);
}

// For a row whose name alone is the person's.
bool has_other_id(const Student& person, const SenderName& name, const Student& listed) {
  constexpr size_t kDigitsOfAYear = 4;
  const auto differ = [](const std::string& x, const std::string& y) {
    return !x.empty() && !y.empty() && id_key(x) != id_key(y);
  };
  const auto could_be_an_id = [&](const std::string& number) {
    return number.size() != kDigitsOfAYear || number.size() == number_key(listed.id).size();
  };
  return platform_ids_differ(person, listed) || differ(person.id, listed.id) ||
         differ(person.login, listed.login) || differ(person.email, listed.email) ||
         (!listed.id.empty() && std::ranges::any_of(name.numbers, could_be_an_id));
}

}  // namespace

RollCall::RollCall(const std::vector<Student>& roster, std::vector<std::string> titles)
    : roster_(roster), titles_(std::move(titles)) {
  for (size_t row = 0; row < roster.size(); ++row) {
    const Student& student = roster[row];
    for (const std::string& key : platform_keys(student)) platform_ids_[key].insert(row);
    const std::string mailbox = student.email.substr(0, student.email.find('@'));
    for (const std::string& id : {student.id, student.login, student.email, mailbox})
      ids_[id_key(id)].insert(row);
    for (const std::string& order : name_orders(student.name)) names_[order].insert(row);
  }
  ids_.erase("");
}

RowSet RollCall::rows_by_id(const Student& person, const SenderName& name) const {
  Rows rows;
  for (const std::string& id : {person.id, person.login, person.email})
    add_rows(ids_, id_key(id), rows);
  for (size_t i = 0; i < name.stages.size() && rows.empty(); ++i)
    add_rows(ids_, id_key(name.stages[i]), rows);
  if (!rows.empty()) return rows;
  for (const std::string& number : name.numbers) add_rows(ids_, number, rows);
  // Only a word with a number in it is safe from being a part of someone else's name.
  const std::string spaced = with_replaced(person.name, "_", " ");
  for (const std::string_view word : split_tokens(spaced)) {
    if (word.size() >= 4 && word.find_first_of("0123456789") != word.npos)
      add_rows(ids_, id_key(std::string(word)), rows);
  }
  return rows;
}

RowSet RollCall::rows_by_name(const SenderName& name) const {
  Rows rows;
  for (size_t i = 0; i < name.stages.size() && rows.empty(); ++i)
    add_rows(names_, name_key(name.stages[i]), rows);
  if (rows.empty()) add_rows(names_, name_key(name.person), rows);
  // Ann Lee is not Lee Ann, nor Lê Le, if the roster has both.
  Rows verbatim = rows;
  std::erase_if(verbatim, [&](size_t row) { return roster_[row].name != name.stages.back(); });
  return verbatim.empty() ? rows : verbatim;
}

RowSet RollCall::rows_alike(const SenderName& name) const {
  constexpr size_t kShortestPart = 4;
  const std::vector<std::string> words = name_words(name.stages.front());
  const std::vector<std::string> own_words = name_words(name.person);
  const std::string key = name_key(name.person);
  const auto is_near = [&](const std::string& other) {
    const bool inside = std::min(key.size(), other.size()) >= kShortestPart &&
                        (key.find(other) != key.npos || other.find(key) != other.npos);
    return inside || (!key.empty() && !suggestion(key, {other}).empty());
  };
  Rows rows;
  for (size_t row = 0; row < roster_.size(); ++row) {
    const Student& listed = roster_[row];
    std::vector<std::string> forms = name_orders(listed.name);
    const std::vector<std::string> listed_words = name_words(listed.name);
    // An initial with the other name, as in "alee".
    if (listed_words.size() > 1) {
      forms.push_back(listed_words.front().substr(0, 1) + listed_words.back());
      forms.push_back(listed_words.back().substr(0, 1) + listed_words.front());
    }
    if (!listed.login.empty()) forms.push_back(name_key(listed.login));
    const auto starts_a_word = [&](const std::string& word) {
      return std::ranges::any_of(listed_words,
                                 [&](const std::string& whole) { return whole.starts_with(word); });
    };
    if ((!own_words.empty() && std::ranges::all_of(own_words, starts_a_word)) ||
        one_holds_the_other(words, listed_words) || std::ranges::any_of(forms, is_near))
      rows.insert(row);
  }
  // A number with one wrong digit.
  for (const std::string& number : name.numbers) {
    for (size_t at = 0; at < number.size() && rows.empty(); ++at) {
      for (const char digit : std::string_view("0123456789")) {
        std::string near = number;
        near[number.size() - 1 - at] = digit;
        add_rows(ids_, near, rows);
      }
    }
  }
  return rows;
}

RollCall::Claim RollCall::claim_of(const Student& person) const {
  if (const std::optional<size_t> row = row_by_platform_id(person)) return {row, true};
  const SenderName name(person.name, titles_);
  const Rows by_id = rows_by_id(person, name);
  // Where the name is the login, it is no second piece of evidence.
  const Rows by_name = person.name == person.login && !by_id.empty() ? Rows() : rows_by_name(name);
  Rows rows = by_id.empty() ? by_name : by_id;
  if (!by_id.empty() && !by_name.empty())
    std::erase_if(rows, [&](size_t row) { return !by_name.contains(row); });
  if (rows.size() == 1) {
    const Student& listed = roster_[*rows.begin()];
    const bool contradicted =
        by_id.empty() ? has_other_id(person, name, listed) : platform_ids_differ(person, listed);
    if (!contradicted) return {*rows.begin(), !by_id.empty()};
  }
  Claim claim{.likely = by_id};
  claim.likely.insert(by_name.begin(), by_name.end());
  if (claim.likely.empty()) claim.likely = rows_alike(name);
  return claim;
}

std::optional<size_t> RollCall::row_by_platform_id(const Student& person) const {
  Rows rows;
  for (const std::string& key : platform_keys(person)) add_rows(platform_ids_, key, rows);
  return rows.empty() ? std::nullopt : std::optional(*rows.begin());
}

bool RollCall::knows(const std::string& text) const {
  if (roster_.empty()) return false;
  const SenderName name(text, titles_);
  return !rows_by_id({.name = text}, name).empty() || !rows_by_name(name).empty();
}

}  // namespace grader::course
