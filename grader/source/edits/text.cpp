// Changes to strings, characters and formats that do not draw on the expected output.

#include "grader/base/text.h"

#include <fmt/format.h>

#include <cctype>

#include "grader/source/edits/offers.h"

namespace grader::source::editing {
namespace {

enum class Case { kLower, kUpper, kCapital };

Literal in_case(Literal literal, Case wanted) {
  bool first = true;
  for (std::string& stretch : literal.stretches) {
    for (size_t i = 0; i < stretch.size(); i += stretch[i] == '\\' ? 2 : 1) {
      const auto byte = static_cast<unsigned char>(stretch[i]);
      if (std::isalpha(byte) == 0) continue;
      const bool upper = wanted == Case::kUpper || (wanted == Case::kCapital && first);
      stretch[i] = static_cast<char>(upper ? std::toupper(byte) : std::tolower(byte));
      first = false;
    }
  }
  return literal;
}

// Other ways to show or to read the same value.
std::vector<std::string> variants_of_field(const std::string& field, bool reads) {
  if (field[0] == '{') {
    const std::string name = field.substr(0, field.find_first_of(":}"));
    return {name + ":02}", name + ":03}", name + ":.2f}", name + ":.10f}", name + "}"};
  }
  if (field.back() == 'c') return {reads ? " %c" : "%d"};
  if (field.back() == 's') return {};
  const bool whole = std::string_view("diuoxX").find(field.back()) != std::string_view::npos;
  if (reads) return {"%d", "%lld", "%f", "%lf"};
  if (whole) return {"%d", "%02d", "%03d", "%lld", "%c", "%.2f"};
  return {"%f", "%.0f", "%.1f", "%.2f", "%.3f", "%.10f"};
}

void change_format(const Code& code, const Literal& literal, Offers& offers) {
  const bool reads = code.is(literal.token - 2, "scanf");
  for (size_t i = 0; i < literal.fields.size(); ++i) {
    for (const std::string& field : variants_of_field(literal.fields[i], reads)) {
      Literal other = literal;
      other.fields[i] = field;
      offers.respell(other, reads ? weight::kReadField : weight::kPrintField);
      std::ranges::replace(other.fields, literal.fields[i], field);
      offers.respell(other, reads ? weight::kReadFields : weight::kPrintFields);
    }
  }
  if (!reads) return;
  Literal bare = literal;
  for (size_t i = 0; i < bare.stretches.size(); ++i)
    bare.stretches[i] = i == 0 || i == bare.fields.size() ? "" : " ";
  const bool stray = std::ranges::any_of(literal.stretches, [](const std::string& stretch) {
    return !one_of(stretch, "\\n") && !trim(stretch).empty();
  });
  if (!bare.fields.empty())
    offers.respell(bare, stray ? weight::kDropStrayText : weight::kBareFormat);
}

void change_ends(const Code& code, const Literal& literal, Offers& offers) {
  if (!code.prints_at(literal.token)) return;
  for (const std::string_view blank : {"\\n", " ", "\\t"}) {
    const double cost = blank == "\\n" ? offers.weights.line_end : weight::kOtherBlank;
    Literal other = literal;
    std::string& end = other.stretches.back();
    if (end.ends_with(blank)) {
      end.resize(end.size() - blank.size());
    } else if (blank != "\\t") {
      end += blank;
    }
    offers.respell(other, cost);
    other = literal;
    if (other.stretches[0].starts_with(blank)) other.stretches[0].erase(0, blank.size());
    offers.respell(other, cost);
  }
}

void change_content(const Code& code, const Literal& literal, const std::vector<Literal>& peers,
                    Offers& offers) {
  const auto offer = [&](std::string body, double cost) {
    Literal other = literal;
    other.stretches[0] = std::move(body);
    offers.respell(other, cost);
  };
  const std::string& body = literal.stretches[0];
  const bool character = code.is(literal.token, Token::Kind::kCharacter);
  for (const Literal& peer : peers) {
    if (peer.closer == literal.closer ||
        (code.python() && peer.stretches[0].find_first_of("\"'") == body.npos))
      offer(peer.stretches[0],
            weight::kPeerLiteral + weight::kPerPeerLiteral * static_cast<double>(peers.size()));
  }
  for (const std::string_view run :
       {"abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"}) {
    const size_t place = run.find(body);
    if (body.size() == 1 && place != run.npos) {
      if (place > 0) offer(std::string(1, run[place - 1]), weight::kNextLetter);
      if (place + 1 < run.size()) offer(std::string(1, run[place + 1]), weight::kNextLetter);
    } else if (body.size() > 5 &&
               (body.starts_with(run.substr(0, 3)) || body.ends_with(run.substr(run.size() - 3)))) {
      offer(std::string(run), weight::kWholeAlphabet);
    }
  }
  if (character) return;
  const std::string stripped(trim(body));
  if (!stripped.empty()) offer(stripped, weight::kTrim);
  if (body.empty()) offer(" ", weight::kEmptyOrSpace);
  if (body == " ") offer("", weight::kEmptyOrSpace);
}

// Whether the two differ only in case, or in a letter or two.
bool is_misspelling(const std::string& one, const std::string& other) {
  const std::string left = lower_case(one);
  const std::string right = lower_case(other);
  const size_t shorter = std::min(left.size(), right.size());
  size_t kept = 0;
  while (kept < shorter && left[kept] == right[kept]) ++kept;
  for (size_t back = 1; kept < shorter && left[left.size() - back] == right[right.size() - back];
       ++back)
    ++kept;
  const size_t longer = std::max(left.size(), right.size());
  return longer >= 3 && longer - kept <= (longer > 3 ? 2 : 1);
}

// A word or a character that the input is compared with, and spells otherwise.
void spell_as_input(const Code& code, Literal literal, Offers& offers) {
  constexpr size_t kMostCharacters = 6;
  const std::string body = literal.stretches[0];
  const bool single =
      body.size() == 1 || (body.size() <= 3 && !body.empty() && (body[0] & 0x80) != 0);
  if (code.prints_at(literal.token) && !code.is(literal.token - 1, "== !=")) return;
  std::string characters;
  const auto offer = [&](std::string_view text, double cost) {
    literal.stretches[0] = literal.escaped(text);
    offers.respell(literal, cost);
  };
  for (const std::string& word : offers.hints.input_words) {
    if (!single && is_misspelling(body, word)) offer(word, weight::kInputWord);
    for (const char symbol : word) {
      if (!single || std::isgraph(static_cast<unsigned char>(symbol)) == 0 ||
          characters.size() == kMostCharacters || characters.find(symbol) != characters.npos)
        continue;
      characters += symbol;
      offer(std::string(1, symbol), weight::kInputCharacter);
    }
  }
}

// Two answers that are each printed in the other's place.
void exchange_answers(const Code& code, const std::vector<Literal>& literals, Offers& offers) {
  std::vector<size_t> places;
  std::vector<std::string> answers;
  for (const Literal& literal : literals) {
    const std::string text = lower_case(literal.stretches[0]);
    if (!one_of(with_replaced(text, "\\n", ""), "yes no")) continue;
    places.push_back(literal.token);
    if (!contains(answers, code.word(literal.token)))
      answers.emplace_back(code.word(literal.token));
  }
  if (answers.size() != 2) return;
  Parts parts;
  parts.reserve(places.size());
  for (const size_t at : places)
    parts.push_back(offers.over(at, answers[code.word(at) == answers[0] ? 1 : 0]));
  offers.add(std::move(parts), places[0], {kText, weight::kSwapAnswers});
}

}  // namespace

void offer_text(const Code& code, Offers& offers) {
  constexpr size_t kMostPeers = 8;
  const std::vector<Literal> literals = literals_of(code);
  std::vector<Literal> peers;
  for (const Literal& literal : literals) {
    const auto same = [&](const Literal& peer) { return peer.stretches == literal.stretches; };
    if (literal.fields.empty() && peers.size() < kMostPeers && std::ranges::none_of(peers, same))
      peers.push_back(literal);
  }
  for (const Case wanted : {Case::kCapital, Case::kLower, Case::kUpper}) {
    Parts everywhere;
    size_t home = kNone;
    for (const Literal& literal : literals) {
      const std::string text = in_case(literal, wanted).spelling();
      if (text == code.word(literal.token)) continue;
      const double cost =
          wanted == Case::kCapital && text.size() > 3 ? weight::kCapitalise : weight::kOtherCase;
      offers.replace(literal.token, text, {kText, cost});
      if (!code.prints_at(literal.token)) continue;
      everywhere.push_back(offers.over(literal.token, text));
      home = literal.token;
    }
    offers.add(
        std::move(everywhere), home,
        {kText, wanted == Case::kCapital ? weight::kCapitaliseAll : weight::kOtherCaseForAll});
  }
  for (const Literal& literal : literals) {
    if (literal.fields.empty()) {
      change_content(code, literal, peers, offers);
      spell_as_input(code, literal, offers);
    }
    if (code.is(literal.token, Token::Kind::kCharacter)) continue;
    change_format(code, literal, offers);
    change_ends(code, literal, offers);
  }
  exchange_answers(code, literals, offers);
}

}  // namespace grader::source::editing
