#include "grader/program/constants.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "grader/base/text.h"
#include "grader/program/symbols.h"

namespace grader::program {
namespace {

// Exact for every int64_t, and too large rather than wrong beyond them.
using Wide = long double;

bool is_int64(Wide value) { return std::abs(value) < 0x1p63L && value == std::floor(value); }

std::optional<Wide> literal_value(std::string text) {
  std::erase_if(text, [](char c) { return c == '_' || c == '\''; });
  const int base = text.starts_with("0x")   ? 16
                   : text.starts_with("0b") ? 2
                   : text.starts_with("0o") ? 8
                                            : 10;
  if (base == 10) return std::strtold(text.c_str(), nullptr);
  uint64_t value = 0;
  const auto read = std::from_chars(text.data() + 2, text.data() + text.size(), value, base);
  return read.ec == std::errc() ? std::optional<Wide>(value) : std::nullopt;
}

// Small numbers are tried anyway, and round ones are mostly bounds and sizes.
int unusualness(int64_t value) {
  const int64_t size = std::abs(value);
  if (size <= 10) return size <= 2 ? 0 : 1;
  return size < 100 ? 2 : size % 100 == 0 ? 3 : 4;
}

// Other languages are read as if they were Python or C++, whose literals are much like theirs.
class ConstantScanner {
 public:
  ConstantScanner(std::string_view text, bool hash_starts_comment)
      : tokens_(source::tokenise(
            text, hash_starts_comment ? source::Dialect::kPython : source::Dialect::kCpp)) {}

  Hints scan() {
    while (at_ < tokens_.size()) step();
    Hints hints{{numbers_.begin(), numbers_.end()}, std::move(words_)};
    std::ranges::stable_sort(hints.numbers, std::greater(), [](int64_t value) {
      return std::pair(unusualness(value), std::abs(value));
    });
    return hints;
  }

 private:
  using Kind = source::Token::Kind;
  static constexpr int kDeepest = 6;

  bool take(std::string_view sign) {
    // To C++, a power is two stars.
    const size_t count = sign == "**" && tokens_[at_].is("*") ? 2 : 1;
    if (!tokens_[at_ + count - 1].is(count == 2 ? "*" : sign)) return false;
    at_ += count;
    return true;
  }

  void step() {
    const source::Token& token = tokens_[at_];
    const source::Token& before = tokens_[at_ - 1];
    const bool subtracts = token.is("-") && !token.starts_line &&
                           (before.kind != Kind::kOperator || before.is(")") || before.is("]"));
    if (take("#") && (take("include") || take("pragma"))) {
      while (at_ < tokens_.size() && !tokens_[at_].starts_line) ++at_;
    } else if (!token.is("#") && (subtracts || !expression(0, 0))) {
      if (token.kind == Kind::kString || token.kind == Kind::kCharacter) quoted(token.text);
      ++at_;
    }
  }

  void quoted(std::string_view literal) {
    constexpr size_t kLongestWord = 32;
    constexpr size_t kMostWords = 256;
    literal.remove_prefix(literal.find_first_of("\"'"));
    // A lone quote, as in one of Rust's lifetimes, or a long text between three.
    if (literal.size() < 3 || literal.back() != literal[0] || literal[1] == literal[0]) return;
    const std::string text = with_replaced(literal.substr(1, literal.size() - 2), "\\n", "");
    const std::string_view word = trim(text);
    const bool format = word.size() > 1 && word.find_first_of("%\\") != word.npos;
    if (word.empty() || word.size() > kLongestWord || format || word == "__main__") return;
    if (words_.size() < kMostWords && !contains(words_, word)) words_.emplace_back(word);
  }

  std::optional<Wide> literal() {
    if (tokens_[at_].kind != Kind::kNumber) return std::nullopt;
    std::string text = lower_case(tokens_[at_++].text);
    // A range, such as 1..500, is one token.
    if (const size_t dots = text.find(".."); dots != text.npos && dots + 2 < text.size()) {
      note(literal_value(text.substr(0, dots)).value_or(NAN));
      text.erase(0, dots + 2);
    }
    return literal_value(text).value_or(NAN);
  }

  void note(Wide value) {
    if (is_int64(value)) numbers_.insert(static_cast<int64_t>(value));
  }

  // Like expression(), it takes nothing unless it gives a value.
  std::optional<Wide> operand(int depth) {
    const size_t start = at_;
    std::optional<Wide> value;
    if (take("-")) {
      if ((value = expression(3, depth + 1))) value = -*value;
    } else if (take("(")) {
      value = expression(0, depth + 1);
      if (!take(")")) value.reset();
    } else {
      value = literal();
    }
    if (!value) at_ = start;
    return value;
  }

  // Notes the value of each part too, since a part may bind to a name beside it.
  std::optional<Wide> expression(int least_binding, int depth) {
    struct Operator {
      std::string_view sign;
      int binding;
      Wide (*apply)(Wide, Wide);
    };
    static constexpr Operator kOperators[] = {
        {"**", 3, [](Wide a, Wide b) { return std::pow(a, b); }},
        {"*", 2, [](Wide a, Wide b) { return a * b; }},
        {"+", 1, [](Wide a, Wide b) { return a + b; }},
        {"-", 1, [](Wide a, Wide b) { return a - b; }},
        {"<<", 0, [](Wide a, Wide b) { return a * std::pow(Wide{2}, b); }}};
    std::optional<Wide> value = depth > kDeepest ? std::nullopt : operand(depth);
    while (value) {
      note(*value);
      if (tokens_[at_].starts_line) break;
      const size_t before = at_;
      const Operator* found =
          std::ranges::find_if(kOperators, [&](const Operator& each) { return take(each.sign); });
      const bool binds = found != std::end(kOperators) && found->binding >= least_binding;
      const auto right = binds ? expression(found->binding + 1, depth + 1) : std::nullopt;
      if (!right) {
        at_ = before;
        break;
      }
      value = found->apply(*value, *right);
    }
    return value;
  }

  const TokenRow tokens_;
  size_t at_ = 0;
  std::set<int64_t> numbers_;
  std::vector<std::string> words_;
};

}  // namespace

Hints constants_in(std::string_view source, bool hash_starts_comment) {
  return ConstantScanner(source, hash_starts_comment).scan();
}

}  // namespace grader::program
