// Mends the literals that printed text other than what was expected. No number is ever copied
// from the expected output.

#include <fmt/format.h>

#include "grader/base/text.h"
#include "grader/source/edits/differences.h"
#include "grader/source/edits/offers.h"

namespace grader::source::editing {
namespace {

bool has_digit(std::string_view text) { return text.find_first_of("0123456789") != text.npos; }

// Whether a place in a stretch comes after, or before, this piece of the output.
bool follows(const Literal& literal, size_t index, size_t at, const std::string& piece) {
  const std::string_view text = std::string_view(literal.stretches[index]).substr(0, at);
  if (text.empty()) return index > 0 && !trim(piece).empty();
  return !piece.empty() && text.ends_with(literal.escaped(piece));
}

bool precedes(const Literal& literal, size_t index, size_t at, const std::string& piece) {
  const std::string_view text = std::string_view(literal.stretches[index]).substr(at);
  if (text.empty()) return index < literal.fields.size() && !trim(piece).empty();
  return !piece.empty() && text.starts_with(literal.escaped(piece));
}

// Makes the change where the literal fits it best, and returns how well: 0 if nowhere.
int mend(Literal& literal, const Difference& difference) {
  const std::string printed = literal.escaped(difference.printed);
  int best = 0;
  std::pair<size_t, size_t> place;
  for (size_t index = 0; index < literal.stretches.size(); ++index) {
    const std::string& stretch = literal.stretches[index];
    for (size_t at = stretch.find(printed); at != stretch.npos;
         at = stretch.find(printed, at + 1)) {
      const size_t end = at + printed.size();
      const bool left = follows(literal, index, at, difference.before);
      const bool right = precedes(literal, index, end, difference.after);
      const bool starts = index == 0 && at == 0;
      const bool ends = index == literal.fields.size() && end == stretch.size();
      if (!(left || starts) || !(right || ends)) continue;
      const int fit = (printed.empty() ? 0 : 2) + (left ? 1 : 0) + (right ? 1 : 0);
      if (fit > best) std::tie(best, place) = std::pair(fit, std::pair(index, at));
    }
  }
  if (best > 0)
    literal.stretches[place.first].replace(place.second, printed.size(),
                                           literal.escaped(difference.wanted));
  return best;
}

// Whether all its fixed text is in some output.
bool was_printed(const Literal& literal, const Hints& hints) {
  return std::ranges::any_of(hints.symptoms, [&](const Symptom& symptom) {
    const std::string output = literal.escaped(symptom.output + "\n");
    return std::ranges::all_of(literal.stretches, [&](const std::string& stretch) {
      return output.find(stretch) != output.npos;
    });
  });
}

void mend_differences(const Code& code, const std::vector<Literal>& literals, Offers& offers) {
  constexpr size_t kMost = 12;
  std::vector<Difference> all;
  for (const Symptom& symptom : offers.hints.symptoms) {
    for (Difference& each : differences(symptom.output, symptom.expected)) {
      if (all.size() < kMost && !has_digit(each.wanted) && std::ranges::count(all, each) == 0)
        all.push_back(std::move(each));
    }
  }
  Parts everywhere;
  size_t home = kNone;
  for (const Literal& literal : literals) {
    const bool prints = code.prints_at(literal.token);
    if (code.is(literal.token, Token::Kind::kCharacter) || !was_printed(literal, offers.hints))
      continue;
    Literal fully = literal;
    std::vector<std::string> done;
    for (const Difference& difference : all) {
      Literal once = literal;
      if (mend(once, difference) == 0 || contains(done, once.spelling())) continue;
      done.push_back(once.spelling());
      // A whole answer exchanged for another more often comes from a wrong condition.
      const bool other_answer = contains(offers.hints.words, difference.wanted) &&
                                lower_case(difference.wanted) != lower_case(difference.printed);
      offers.replace(literal.token, done.back(),
                     {kText, (prints ? weight::kMendPrinted : weight::kMendText) +
                                 (other_answer ? weight::kIfOtherAnswer : 0)});
      if (!other_answer) mend(fully, difference);
    }
    if (!prints || fully.spelling() == code.word(literal.token)) continue;
    offers.respell(fully, weight::kMendFully);
    everywhere.push_back(offers.over(literal.token, fully.spelling()));
    home = literal.token;
  }
  offers.add(std::move(everywhere), home, {kText, weight::kMendEverywhere});
}

// The field that shows a number as this one is shown.
std::string field_for(const std::string& field, std::string_view number, bool padded) {
  const size_t point = number.find('.');
  const std::string format = point != number.npos ? fmt::format(".{}f", number.size() - point - 1)
                             : padded             ? fmt::format("0{}", number.size())
                                                  : "";
  if (field[0] == '{')
    return format.empty()
               ? field
               : fmt::format("{}:{}}}", field.substr(0, field.find_first_of(":}")), format);
  if (field.back() == 'f') return point == number.npos ? "%.0f" : "%" + format;
  if (!padded || point != number.npos) return field;
  return fmt::format("%{}{}", format, field.substr(field.find_first_not_of("%0123456789.")));
}

// Gives a format the words and the layout of some expected lines that have as many numbers.
void copy_layout(const Literal& literal, std::string_view lines, Offers& offers) {
  const std::vector<std::string_view> pieces = pieces_of(lines);
  if (static_cast<size_t>(std::ranges::count_if(pieces, is_numeral)) != literal.fields.size())
    return;
  const bool padded = std::ranges::any_of(pieces, [](std::string_view piece) {
    return piece.size() > 1 && piece[0] == '0' && piece[1] != '.';
  });
  Literal other = literal;
  other.stretches = {""};
  for (const std::string_view piece : pieces) {
    if (is_numeral(piece)) {
      std::string& field = other.fields[other.stretches.size() - 1];
      field = field_for(field, piece, padded);
      other.stretches.emplace_back();
    } else {
      other.stretches.back() += literal.escaped(piece);
    }
  }
  offers.respell(other, weight::kCopyFormat);
  other.stretches = literal.stretches;
  offers.respell(other, weight::kCopyFields);
}

void copy_layouts(const Code& code, const Literal& literal, Offers& offers) {
  constexpr size_t kMostLines = 4;
  const bool ends_line =
      code.python() ||
      code.mentions("println", code.statement_at(literal.token).first, literal.token);
  for (const Symptom& symptom : offers.hints.symptoms) {
    std::vector<std::string_view> lines = split_lines(symptom.expected);
    if (lines.size() > 1 && lines.size() <= kMostLines) lines.push_back(trim(symptom.expected));
    for (size_t i = 0; i < std::min(lines.size(), kMostLines + 1); ++i)
      copy_layout(literal, fmt::format("{}{}", lines[i], ends_line ? "" : "\n"), offers);
  }
}

}  // namespace

void offer_expected_text(const Code& code, Offers& offers) {
  std::vector<Literal> literals = literals_of(code);
  std::erase_if(literals, [&](const Literal& literal) {
    return code.is(literal.token, Token::Kind::kCharacter) || code.is(literal.token - 2, "scanf");
  });
  mend_differences(code, literals, offers);
  for (const Literal& literal : literals) {
    const bool prints = code.prints_at(literal.token);
    if (!literal.fields.empty()) {
      if (prints) copy_layouts(code, literal, offers);
      continue;
    }
    const std::string& body = literal.stretches[0];
    if (body.size() < 2 || body == "\\n") continue;
    for (const std::string& word : offers.hints.words) {
      Literal other = literal;
      other.stretches[0] = literal.escaped(word) + (body.ends_with("\\n") ? "\\n" : "");
      offers.respell(other, prints ? weight::kPrintExpectedWord : weight::kExpectedWord);
    }
  }
}

}  // namespace grader::source::editing
