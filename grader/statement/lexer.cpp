#include "grader/statement/lexer.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "grader/base/text.h"
#include "grader/statement/pattern.h"

namespace grader::statement {
namespace {

// Each key lists the spellings of a sign.
const std::map<std::string, std::string>& signs_by_spelling() {
  static const auto table = [] {
    const std::vector<std::pair<std::string_view, std::string_view>> spellings = {
        {R"(\le \leq \leqq \leqslant ≤ ≦ ⩽ =<)", "<="},
        {R"(\ge \geq \geqq \geqslant ≥ ≧ ⩾)", ">="},
        {R"(\lt)", "<"},
        {R"(\gt)", ">"},
        {R"(\ne \neq \not= ≠ <>)", "!="},
        {"==", "="},
        {R"(\times \cdot \ast × · ⋅ ∙ ∗ ・)", "*"},
        {"− – ‐ ‑", "-"},
        {"**", "^"},
        {R"(\dots \ldots \cdots \vdots \ddots \dotsc \dotsb ⋯ ⋮ ︙)", "..."},
        {R"(\lvert \rvert \vert \mid \| ∣)", "|"},
        {R"(\lbrace)", "\\{"},
        {R"(\rbrace)", "\\}"},
        {R"(\in ∈)", "in"},
        {R"(\sum \Sigma ∑ Σ)", "sum"},
        {R"(\frac \dfrac \tfrac \cfrac)", "frac"},
        {R"(\lfloor ⌊)", "floor"},
        {R"(\rfloor ⌋)", ")"},
        {R"(\bmod \mod \%)", "%"},
        {R"(\sim ∼ 〜)", "~"},
        {R"(\_)", "_"},
        {"、 ､", ","},
        {"。", "."}};
    std::map<std::string, std::string> all;
    for (const auto& [words, sign] : spellings) {
      for (const std::string_view word : split_tokens(words)) all.emplace(word, sign);
    }
    return all;
  }();
  return table;
}

std::string compatible_form(std::string_view text) {
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped,
      static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE));
  const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
  return size <= 0 ? "" : std::string(reinterpret_cast<char*>(mapped), size);
}

// Without what only sets the type, and with every kind of quotation between backticks.
std::string without_typography(std::string_view text) {
  static const Pattern split_number(R"((?<=\d)\$ \$(?=\d{3}\b))");
  static const Pattern raised("[⁰¹²³⁴-⁹⁻ⁿ]+");
  static const Pattern lowered("[₀-₉ᵢⱼₖₙₘ]+");
  static const Pattern typewriter(R"(\\(?:texttt|mathtt|tt|t)\s*\{((?:\\.|[^{}\\]){0,40})\})");
  static const Pattern prose(R"(\\(?:text|mathrm|mbox)\s*\{(\s[^{}]*|[^{}]*\s[^{}]*)\})");
  static const Pattern font(
      R"(\\(?:text(?:rm|it|bf|sf)?|math(?:rm|it|bf|sf|cal)|operatorname|emph|mbox|bm|boldsymbol))"
      R"(\s*\{([^{}]*)\}|\{\\(?:rm|it|bf)\s+([^{}]*)\}|\\rm\s*\{([^{}]*)\})");
  static const Pattern invisible(
      R"(\\(?:[hv]space\*?|[hv]?phantom|color)\{[^{}]*\}|\\(?:left|right)\.|\\!|)"
      R"(\\(?:left|right|[bB]igg?[lr]?|displaystyle|limits|rm|it|bf|noindent)(?![a-zA-Z]))");
  static const Pattern space(R"(\\[,;: \\]|\\q?quad\b|\\(?:thin|en)?space\b|(?<=[a-z.])~)");
  static const Pattern quoted(
      R"(``([^\n]{1,40}?)''|(?|["“«「]|(?<![\w}$])['‘’])`([^`]{1,40})`["”»」'’]|)"
      R"(`[^`\n]{1,60}`(*SKIP)(*FAIL)|["“«「]([^"”»」\n]{1,40})["”»」]|)"
      R"((?<![\w})])['‘’`](.[^'‘’\n]{0,23})['’](?![a-z]))");
  std::string plain = compatible_form(lowered.replace(raised.replace(text, "^{{0}}"), "_{{0}}"));
  // Markdown leaves entities alone in a formula and in code.
  for (const auto& [entity, sign] : {std::pair("&amp;", "&"), {"&lt;", "<"}, {"&gt;", ">"}})
    plain = with_replaced(plain, entity, sign);
  plain = prose.replace(typewriter.replace(split_number.replace(plain, " "), "`{1}`"), "$ {1} $");
  plain = invisible.replace(font.replace(plain, "\x01{1}{2}{3}\x01"), "\x01");
  plain = with_replaced(with_replaced(space.replace(plain, " "), "{,}", ","), "\\not =", "≠");
  return quoted.replace(plain, "`{1}{2}{3}{4}`");
}

class Lexer {
 public:
  explicit Lexer(std::string text) : text_(std::move(text)) {}

  Lexemes read() {
    static const Pattern dollar(R"(\\\$(*SKIP)(*FAIL)|`[^`]*`(*SKIP)(*FAIL)|\$)");
    heeds_dollars_ = dollar.find_all(text_).size() % 2 == 0;
    while (place_ < text_.size()) step();
    static const Pattern eastern("[가-힣ぁ-ん]");
    const bool english = !eastern.find(text_);
    for (const size_t i : doubtful_) {
      if (!english || stands_as_name(i)) lexemes_[i] = name_like(lexemes_[i]);
    }
    return std::move(lexemes_);
  }

 private:
  static Lexeme name_like(const Lexeme& word) {
    return {Lexeme::kName, word.shown, word.spaced, word.shown};
  }

  std::optional<Pattern::Match> take(const Pattern& pattern) {
    auto match = pattern.at(text_, place_);
    if (match) place_ += match->front().size();
    return match;
  }

  void add(Lexeme::Kind kind, std::string text, std::string_view as_shown) {
    lexemes_.push_back(
        {kind, std::move(text), std::exchange(spaced_, false), std::string(as_shown)});
  }

  bool follows_script_sign() const {
    return !lexemes_.empty() && (lexemes_.back().is("_") || lexemes_.back().is("^"));
  }

  void step() {
    static const Pattern blank(R"(\s+)");
    static const Pattern delimiter(R"(\x01|(\$|\\[()\[\]]))");
    static const Pattern literal("`([^`]{1,60})`");
    static const Pattern decoration(
        R"(\\(?=[^a-zA-Z])|\$(?=.)|(?<=.)\$|\x01|^['"](?=.+['"]$)|(?<=..)['"]$)");
    static const Pattern ordinal(R"(-\$?(th|st|nd|rd)\b|(?<=[\d$}])(th|st|nd|rd)\b)");
    static const Pattern other_word(R"([^\P{L}a-zA-ZΣ]+)");
    static const Pattern command(R"(\\(?!not=)([a-zA-Z]+))");
    static const Pattern sign(R"((?s)\\not=|\\.|\.(?: ?\.){1,5}|[<>!=]=|=<|<>|\*\*|.)");
    if (take(blank)) {
      spaced_ = true;
    } else if (const auto mark = take(delimiter)) {
      math_ ^= !(*mark)[1].empty() && (heeds_dollars_ || (*mark)[1] != "$");
    } else if (const auto quoted = take(literal)) {
      const std::string inner = decoration.replace((*quoted)[1], "");
      add(Lexeme::kLiteral, inner, "'" + inner + "'");
    } else if (const auto suffix = take(ordinal)) {
      add(Lexeme::kWord, "th", with_replaced((*suffix)[0], "$", ""));
    } else if (take_number() || take_letters()) {
      return;
    } else if (const auto word = take(other_word)) {
      add(Lexeme::kWord, std::string((*word)[0]), (*word)[0]);
    } else if (const auto named = take(command)) {
      if (!add_known_sign((*named)[0])) add(Lexeme::kName, std::string((*named)[1]), (*named)[1]);
    } else if (const std::string_view mark_text = take(sign).value()[0];
               !add_known_sign(mark_text)) {
      const bool dots = mark_text.starts_with('.') && mark_text.size() > 1;
      add(Lexeme::kSign, dots ? "..." : std::string(mark_text), mark_text);
    }
  }

  bool add_known_sign(std::string_view spelling) {
    static const std::map<std::string, std::string> drawn = {
        {"<=", "≤"}, {">=", "≥"}, {"!=", "≠"}, {"*", "×"}, {"in", "∈"}, {"sum", "Σ"}};
    const auto found = signs_by_spelling().find(std::string(spelling));
    if (found == signs_by_spelling().end()) return false;
    const std::string& sign = found->second;
    add(Lexeme::kSign, sign,
        !spelling.starts_with('\\') ? spelling
        : drawn.contains(sign)      ? drawn.at(sign)
                                    : sign);
    return true;
  }

  bool take_number() {
    static const Pattern script(R"(\d{1,3}(?:,000)+|\d+)");
    static const Pattern number(
        R"(([1-9]\d{0,2}(?:(?:(?:,| +|')\d{3}|, +0\d\d)(?!\d))+|\d+(?:_\d{3})*)(\.\d+)?)"
        R"((?:[eE]\+?(\d{1,2})\b|([십백천]?(?:만(?!큼|으로|이 )|억)|[천백万億]))?)");
    static const std::map<std::string_view, int> zeros = {
        {"십", 1}, {"백", 2}, {"천", 3}, {"만", 4}, {"万", 4}, {"억", 8}, {"億", 8}};
    const auto match = take(follows_script_sign() ? script : number);
    if (!match) return false;
    std::string digits(match->size() > 1 ? (*match)[1] : (*match)[0]);
    std::erase_if(digits, [](char c) { return c < '0' || c > '9'; });
    if (match->size() > 1) {
      int64_t power = parse_integer((*match)[3]).value_or(0);
      for (const auto& [unit, count] : zeros)
        power += (*match)[4].find(unit) != std::string::npos ? count : 0;
      std::string fraction((*match)[2].substr((*match)[2].empty() ? 0 : 1));
      fraction.resize(std::max<size_t>(fraction.size(), power), '0');
      digits += fraction.substr(0, power);
      if (std::ssize(fraction) > power) digits += "." + fraction.substr(power);
    }
    add(Lexeme::kNumber, digits, (*match)[0]);
    return true;
  }

  bool take_letters() {
    static const Pattern script(R"([a-zA-Z](?=[a-zA-Z]+\s*_)|[a-zA-Z][a-zA-Z0-9]*)");
    static const Pattern letters(R"([a-zA-Z][a-zA-Z0-9]*)");
    static const Pattern word(
        R"((?:[eE]\.g|[iI]\.e)\.|[a-zA-Z][a-z]+(?:[-'’][a-z]+)*(?![a-zA-Z0-9])|[aAI]\b)");
    if (const auto match = math_ || follows_script_sign() ? std::nullopt : take(word)) {
      doubtful_.push_back(lexemes_.size());
      add(Lexeme::kWord, lower_case((*match)[0]), (*match)[0]);
      return true;
    }
    const auto match = take(follows_script_sign() ? script : letters);
    if (match) add(Lexeme::kName, std::string((*match)[0]), (*match)[0]);
    return match.has_value();
  }

  // Whether a word of an English sentence is the name of a value or a function after all.
  bool stands_as_name(size_t i) const {
    static const Pattern lost_subscript(
        "(?i)(?!a[mnst]|b[ey]|do|go|he|i[fnst]|m[ey]|no|o[fhknr]|so|to|u[ps]|we|th|[cmk]m|ms)[a-z]{"
        "2}|[a-z]ij");
    static const Pattern verb("is|are|and|or|has|consists|contains|denotes|th|will|does");
    const Lexeme none{Lexeme::kSign, ""};
    const Lexeme& before = i > 0 ? lexemes_[i - 1] : none;
    const Lexeme& after = i + 1 < lexemes_.size() ? lexemes_[i + 1] : none;
    const std::string& text = lexemes_[i].text;
    if (is_function(text)) return after.is("(") && !after.spaced;
    if (after.is("_") || (after.is("[") && !after.spaced) || (before.is("|") && after.is("|")))
      return true;
    if (text.size() == 1)
      return after.kind == Lexeme::kWord ? verb.matches_whole(after.text) || is_relation(before)
                                         : after.kind == Lexeme::kSign || lexemes_.size() < 9;
    return lost_subscript.matches_whole(lexemes_[i].shown) ||
           (is_relation(after) && (is_relation(before) || before.kind == Lexeme::kSign)) ||
           (is_relation(before) && after.kind == Lexeme::kSign);
  }

  const std::string text_;
  size_t place_ = 0;
  bool heeds_dollars_ = true;
  bool math_ = false;
  bool spaced_ = false;
  Lexemes lexemes_;
  std::vector<size_t> doubtful_;
};

}  // namespace

Lexemes lexemes_of(std::string_view text) {
  return Lexer(without_typography(with_replaced(text, "$$$", "$"))).read();
}

bool is_function(std::string_view name) {
  static const Pattern functions("min|max|gcd|abs|len|sum|floor|distinct|prime");
  return functions.matches_whole(name);
}

bool is_relation(const Lexeme& lexeme) {
  return lexeme.kind == Lexeme::kSign &&
         contains({"<", "<=", ">", ">=", "=", "!=", "in"}, lexeme.text);
}

std::vector<Lexemes> sentences_of(const Lexemes& lexemes) {
  std::vector<Lexemes> sentences(1);
  int depth = 0;
  for (size_t i = 0; i < lexemes.size(); ++i) {
    const Lexeme& next = lexemes[i];
    depth = std::max(0, depth + (next.is("(") ? 1 : next.is(")") ? -1 : 0));
    sentences.back().push_back(next);
    const bool stands_alone = next.spaced && i + 1 < lexemes.size() &&
                              lexemes[i + 1].shown == lexemes[i + 1].text &&
                              lexemes[i + 1].kind != Lexeme::kName;
    if (next.is(".") && depth == 0 && !stands_alone) sentences.emplace_back();
  }
  if (sentences.back().empty()) sentences.pop_back();
  return sentences;
}

std::string shown(std::span<const Lexeme> lexemes) {
  static const Pattern braces(R"((?<=[_^]) ?\{ ?(\w+) ?\}|\\([{}]))");
  std::string text;
  for (const Lexeme& lexeme : lexemes) text += (lexeme.spaced ? " " : "") + lexeme.shown;
  return braces.replace(trim(text), "{1}{2}");
}

void restore_powers(Lexemes& lexemes, std::vector<std::string>& changes) {
  static const Pattern power("(?|(10)([3-9]|1[0-8])|(2)(3[0-2]|6[0-4]))");
  // Not 255 or 256.
  static const Pattern below("(2)(1[5-9]|[2-4][1-9]|[346]0|6[1-4])");
  static const Pattern factor("(10)([1-9]|1[0-8])");
  static const Pattern limit(
      "most|than|exceed(ing|s)?|and|to|이하.*|보다|을|를|以下.*|미만.*|이상");
  const auto is_limit = [&](size_t i) {
    return i < lexemes.size() && (is_relation(lexemes[i]) || limit.matches_whole(lexemes[i].text));
  };
  for (size_t i = lexemes.size(); i-- > 0;) {
    const std::string digits = lexemes[i].shown;
    const bool multiplied = i > 0 && lexemes[i - 1].is("*");
    const bool is_strict = i > 0 && lexemes[i - 1].is("<") && digits.starts_with('2');
    const Pattern& whole = multiplied ? factor : is_strict ? below : power;
    const auto match = whole.at(digits);
    if (lexemes[i].kind != Lexeme::kNumber || !whole.matches_whole(digits) ||
        !(multiplied || is_limit(i - 1) || is_limit(i + 1)))
      continue;
    const std::string base((*match)[1]);
    const std::string exponent = digits.substr(base.size());
    lexemes[i].text = lexemes[i].shown = base;
    lexemes.insert(lexemes.begin() + i + 1, {{Lexeme::kSign, "^", false, "^"},
                                             {Lexeme::kNumber, exponent, false, exponent}});
    const std::string change = fmt::format("{} → {}^{}", digits, base, exponent);
    if (!contains(changes, change)) changes.push_back(change);
  }
}

}  // namespace grader::statement
