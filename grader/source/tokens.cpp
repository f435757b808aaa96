#include "grader/source/tokens.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "grader/base/text.h"

namespace grader::source {
namespace {

constexpr std::string_view kCKeywords =
    "auto break case char const continue default do double else enum extern float for goto if "
    "inline int long register return short signed sizeof static struct switch typedef union "
    "unsigned void volatile while bool true false ";
constexpr std::string_view kCppKeywords =
    "and or not xor catch class constexpr decltype delete friend mutable namespace new noexcept "
    "nullptr operator private protected public template this throw try typename using virtual";
constexpr std::string_view kJavaKeywords =
    "abstract assert boolean break byte case catch char class continue default do double else enum "
    "extends false final finally float for if implements import instanceof int interface long new "
    "null package private protected public return short static super switch synchronized this "
    "throw throws true try var void volatile while";
constexpr std::string_view kPythonKeywords =
    "False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "
    "with yield";

// Longer ones come before those that they start with.
constexpr std::string_view kBraceOperators =
    ">>>= >>> <<= >>= ... <=> << >> <= >= == != && || ++ -- += -= *= /= %= &= |= ^= -> ::";
constexpr std::string_view kPythonOperators =
    "**= //= <<= >>= ... ** // << >> <= >= == != += -= *= /= %= &= |= ^= -> :=";

std::vector<std::string_view> keywords_of(Dialect dialect) {
  if (dialect == Dialect::kPython) return split_tokens(kPythonKeywords);
  if (dialect == Dialect::kJava) return split_tokens(kJavaKeywords);
  std::vector<std::string_view> words = split_tokens(kCKeywords);
  if (dialect == Dialect::kC) return words;
  const std::vector<std::string_view> more = split_tokens(kCppKeywords);
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

bool is_digit(char symbol) { return '0' <= symbol && symbol <= '9'; }

bool is_word_part(char symbol) {
  const auto byte = static_cast<unsigned char>(symbol);
  return std::isalnum(byte) != 0 || symbol == '_' || symbol == '$' || byte >= 0x80;
}

class Scanner {
 public:
  Scanner(std::string_view text, Dialect dialect)
      : text_(text),
        dialect_(dialect),
        keywords_(keywords_of(dialect)),
        operators_(split_tokens(python() ? kPythonOperators : kBraceOperators)) {}

  std::vector<Token> scan() {
    std::vector<Token> tokens;
    size_t counted = 0;
    int line = 1;
    for (bool starts_line = true;; starts_line = false) {
      starts_line = skip_blanks() || starts_line;
      if (at_ >= text_.size()) return tokens;
      const size_t begin = at_;
      line += static_cast<int>(std::count(text_.begin() + counted, text_.begin() + begin, '\n'));
      counted = begin;
      const Token::Kind kind = read_token();
      tokens.push_back({kind, text_.substr(begin, at_ - begin), begin, line, starts_line});
    }
  }

 private:
  bool python() const { return dialect_ == Dialect::kPython; }
  char peek(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : 0; }
  bool sees(std::string_view start) const { return text_.substr(at_).starts_with(start); }

  void skip_past(std::string_view end) {
    const size_t found = text_.find(end, at_);
    at_ = found == std::string_view::npos ? text_.size() : found + end.size();
  }

  // Returns whether a line ended.
  bool skip_blanks() {
    bool ended = false;
    while (at_ < text_.size()) {
      if (sees("\\\n")) {
        at_ += 2;
      } else if (sees(python() ? "#" : "//")) {
        skip_past("\n");
        ended = true;
      } else if (!python() && sees("/*")) {
        at_ += 2;
        skip_past("*/");
      } else if (std::isspace(static_cast<unsigned char>(peek())) != 0) {
        ended = text_[at_++] == '\n' || ended;
      } else {
        break;
      }
    }
    return ended;
  }

  Token::Kind read_token() {
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return read_number();
    if (peek() == '"' || peek() == '\'') return read_quoted();
    if (is_word_part(peek())) return read_word();
    const auto longest =
        std::ranges::find_if(operators_, [this](std::string_view each) { return sees(each); });
    at_ += longest == operators_.end() ? 1 : longest->size();
    return Token::Kind::kOperator;
  }

  Token::Kind read_number() {
    const std::string_view exponent = sees("0x") || sees("0X") ? "pP" : "eE";
    for (++at_; at_ < text_.size(); ++at_) {
      const bool sign =
          (peek() == '+' || peek() == '-') && exponent.find(text_[at_ - 1]) != exponent.npos;
      const bool separator = dialect_ == Dialect::kCpp && peek() == '\'' && is_word_part(peek(1));
      if (!is_word_part(peek()) && peek() != '.' && !sign && !separator) break;
    }
    return Token::Kind::kNumber;
  }

  Token::Kind read_word() {
    const size_t begin = at_;
    while (is_word_part(peek())) ++at_;
    const std::string_view word = text_.substr(begin, at_ - begin);
    if (dialect_ == Dialect::kCpp && word == "R" && peek() == '"') return read_raw_string();
    const bool prefix =
        word.size() <= 2 && word.find_first_not_of(python() ? "rRbBuUfF" : "LuU8") == word.npos;
    if (prefix && (peek() == '"' || peek() == '\'')) return read_quoted();
    return std::ranges::count(keywords_, word) > 0 ? Token::Kind::kKeyword : Token::Kind::kName;
  }

  Token::Kind read_raw_string() {
    const std::string_view rest = text_.substr(at_ + 1);
    skip_past(")" + std::string(rest.substr(0, rest.find('('))) + "\"");
    return Token::Kind::kString;
  }

  // One that is never closed ends with its line.
  Token::Kind read_quoted() {
    const char quote = peek();
    const bool triple = (python() || dialect_ == Dialect::kJava) && sees(std::string(3, quote));
    const std::string closer(triple ? 3 : 1, quote);
    at_ += closer.size();
    while (at_ < text_.size() && !sees(closer) && (triple || peek() != '\n')) {
      at_ = std::min(at_ + (peek() == '\\' ? 2 : 1), text_.size());
    }
    if (sees(closer)) at_ += closer.size();
    return quote == '\'' && !python() ? Token::Kind::kCharacter : Token::Kind::kString;
  }

  const std::string_view text_;
  const Dialect dialect_;
  const std::vector<std::string_view> keywords_;
  const std::vector<std::string_view> operators_;
  size_t at_ = 0;
};

void pair_brackets(std::vector<Token>& tokens) {
  constexpr std::string_view kOpeners = "([{";
  constexpr std::string_view kClosers = ")]}";
  std::vector<size_t> open;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].kind != Token::Kind::kOperator) continue;
    const char symbol = tokens[i].text.front();
    if (kOpeners.find(symbol) != kOpeners.npos) open.push_back(i);
    const size_t sort = kClosers.find(symbol);
    if (sort == kClosers.npos || open.empty() || tokens[open.back()].text[0] != kOpeners[sort])
      continue;
    tokens[i].partner = open.back();
    tokens[open.back()].partner = i;
    open.pop_back();
  }
}

}  // namespace

std::vector<Token> tokenise(std::string_view text, Dialect dialect) {
  std::vector<Token> tokens = Scanner(text, dialect).scan();
  pair_brackets(tokens);
  return tokens;
}

}  // namespace grader::source
