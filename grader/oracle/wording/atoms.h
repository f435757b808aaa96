#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace grader::oracle {

// A word, a number or a single mark of an output. It points into the text.
struct Atom {
  enum Kind { kWord, kNumber, kMark };

  Kind kind;
  std::string_view text;
  size_t line = 0;

  bool is_word() const { return kind == kWord; }
  bool is_number() const { return kind == kNumber; }
  bool operator==(const Atom& other) const { return text == other.text; }
};
using Atoms = std::vector<Atom>;
using Stretch = std::span<const Atom>;

Atoms atoms_of(std::string_view text);

// With a space between each two.
std::string spelling_of(Stretch atoms);

// Whether two words differ only in capitals or by a slip of the keyboard. "valid" and "invalid"
// differ by more, as do any two single letters.
bool is_slip(std::string_view word, std::string_view meant);

// Within atoms[from, to), which has results on either side unless it starts or ends the text: the
// place of the first number that stands as a result would, with no words to make it a part of.
std::optional<size_t> bare_number_in(Stretch atoms, size_t from, size_t to);

// Whether a minus sign ends the stretch and applies to the number after it, as in "-$5".
bool ends_with_sign(Stretch atoms, size_t from, size_t to);

}  // namespace grader::oracle
