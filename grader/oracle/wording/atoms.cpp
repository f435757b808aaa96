#include "grader/oracle/wording/atoms.h"

#include <algorithm>
#include <cctype>

#include "grader/base/text.h"
#include "grader/oracle/numerals.h"

namespace grader::oracle {
namespace {

bool is_letter(unsigned char c) { return c >= 0x80 || std::isalpha(c) != 0; }

bool are_joined(const Atom& left, const Atom& right) {
  return left.text.end() == right.text.begin();
}

bool has_word_on_line(Stretch atoms, size_t at) {
  for (const int step : {-1, 1}) {
    for (size_t i = at; i < atoms.size() && atoms[i].line == atoms[at].line; i += step) {
      if (atoms[i].is_word()) return true;
    }
  }
  return false;
}

// As in "0 7" or "00:07", but not "(1-10): 7" or "between 1 and 10" at the end of a line.
bool leads_into_result(Stretch atoms, size_t at, size_t to) {
  if (to == atoms.size() || std::ranges::any_of(atoms.subspan(at, to - at), &Atom::is_word))
    return false;
  if (atoms[at].line != atoms[to].line)
    return at + 1 == to && (at == 0 || !atoms[at - 1].is_word());
  for (size_t i = at; at + 1 < to && i < to; ++i) {
    if (!are_joined(atoms[i], atoms[i + 1])) return false;
  }
  return true;
}

}  // namespace

Atoms atoms_of(std::string_view text) {
  const std::vector<std::string_view> numerals = numerals_in(text);
  auto numeral = numerals.begin();
  Atoms atoms;
  size_t line = 0;
  for (size_t at = 0; at < text.size();) {
    Atom atom{Atom::kMark, text.substr(at, 1), line};
    if (numeral != numerals.end() && numeral->data() == text.data() + at) {
      atom = {Atom::kNumber, *numeral++, line};
    } else if (is_letter(text[at])) {
      atom = {Atom::kWord,
              {text.begin() + at, std::find_if_not(text.begin() + at, text.end(), is_letter)},
              line};
    }
    line += text[at] == '\n' ? 1 : 0;
    if (!trim(atom.text).empty()) atoms.push_back(atom);
    at += atom.text.size();
  }
  return atoms;
}

std::string spelling_of(Stretch atoms) {
  std::string text;
  for (const Atom& atom : atoms) text.append(text.empty() ? "" : " ").append(atom.text);
  return text;
}

bool is_slip(std::string_view word, std::string_view meant) {
  constexpr size_t kLongWord = 8;
  constexpr size_t kLongestWord = 40;
  const std::string one = lower_case(word);
  const std::string other = lower_case(meant);
  const size_t length = std::max(one.size(), other.size());
  if (one == other || length < 2 || length > kLongestWord) return one == other;
  const bool may_have_two = length >= kLongWord && one.substr(0, 2) == other.substr(0, 2);
  return edit_distance(one, other) <= (may_have_two ? 2U : 1U);
}

std::optional<size_t> bare_number_in(Stretch atoms, size_t from, size_t to) {
  bool after_word = from == 0;
  for (size_t at = from; at < to; ++at) {
    after_word |= atoms[at].is_word();
    if (atoms[at].is_number() &&
        (!after_word || !has_word_on_line(atoms, at) || leads_into_result(atoms, at, to)))
      return at;
  }
  return std::nullopt;
}

bool ends_with_sign(Stretch atoms, size_t from, size_t to) {
  if (to == atoms.size() || !atoms[to].is_number()) return false;
  for (size_t at = to; at > from && at + 2 > to && are_joined(atoms[at - 1], atoms[at]); --at) {
    if (atoms[at - 1].text == ">") return false;
    if (atoms[at - 1].text == "-") return at == 1 || atoms[at - 2].text != "-";
  }
  return false;
}

}  // namespace grader::oracle
