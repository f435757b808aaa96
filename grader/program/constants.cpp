#include "grader/program/constants.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "grader/base/text.h"

namespace grader::program {
namespace {

bool is_name_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }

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

class ConstantScanner {
 public:
  ConstantScanner(std::string_view source, bool hash_starts_comment)
      : rest_(source), hash_starts_comment_(hash_starts_comment) {}

  Hints scan() {
    while (!rest_.empty()) step();
    Hints hints{{numbers_.begin(), numbers_.end()}, std::move(words_)};
    std::ranges::stable_sort(hints.numbers, std::greater(), [](int64_t value) {
      return std::pair(unusualness(value), std::abs(value));
    });
    return hints;
  }

 private:
  static constexpr int kDeepest = 6;

  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  void skip_past(std::string_view end) {
    rest_.remove_prefix(std::min(rest_.find(end), rest_.size()));
    take(end);
  }

  void skip_spaces() {
    while (take(" ")) {
    }
  }

  void step() {
    const char first = rest_[0];
    if (take(hash_starts_comment_ ? "#" : "//") || take("#include") || take("#pragma")) {
      skip_past("\n");
    } else if (!hash_starts_comment_ && take("/*")) {
      skip_past("*/");
    } else if (take("\"\"\"") || take("'''")) {
      skip_past(std::string(3, first));
    } else if (first == '"' || first == '\'') {
      quoted();
    } else if (is_name_character(first) && !is_decimal_digit(first)) {
      while (!rest_.empty() && is_name_character(rest_[0])) rest_.remove_prefix(1);
      after_operand_ = true;
    } else if (!(first == '-' && after_operand_) && expression(0, 0)) {
      after_operand_ = true;
    } else {
      if (first != ' ') after_operand_ = first == ')' || first == ']';
      rest_.remove_prefix(1);
    }
  }

  void quoted() {
    constexpr size_t kLongestWord = 32;
    constexpr size_t kMostWords = 256;
    size_t end = 1;
    while (end < rest_.size() && rest_[end] != rest_[0] && rest_[end] != '\n') {
      end += rest_[end] == '\\' ? 2 : 1;
    }
    // A lone quote, as in one of Rust's lifetimes.
    if (end >= rest_.size() || rest_[end] == '\n') return rest_.remove_prefix(1);
    const std::string text = with_replaced(rest_.substr(1, end - 1), "\\n", "");
    rest_.remove_prefix(end + 1);
    const std::string_view word = trim(text);
    const bool format = word.size() > 1 && word.find_first_of("%\\") != word.npos;
    if (word.empty() || word.size() > kLongestWord || format || word == "__main__") return;
    if (words_.size() < kMostWords && !contains(words_, word)) words_.emplace_back(word);
  }

  std::optional<Wide> literal() {
    if (rest_.empty() || !is_decimal_digit(rest_[0])) return std::nullopt;
    size_t end = 1;
    for (; end < rest_.size(); ++end) {
      const char c = rest_[end];
      const bool before_digit = end + 1 < rest_.size() && is_decimal_digit(rest_[end + 1]);
      const bool sign = (c == '+' || c == '-') && (rest_[end - 1] | ' ') == 'e' && rest_[1] != 'x';
      if (!is_name_character(c) && !(before_digit && (c == '.' || c == '\'' || sign))) break;
    }
    const std::string text = lower_case(rest_.substr(0, end));
    rest_.remove_prefix(end);
    return literal_value(text).value_or(NAN);
  }

  // Like expression(), it takes nothing unless it gives a value.
  std::optional<Wide> operand(int depth) {
    const std::string_view start = rest_;
    std::optional<Wide> value;
    if (take("-")) {
      if ((value = expression(3, depth + 1))) value = -*value;
    } else if (take("(")) {
      value = expression(0, depth + 1);
      skip_spaces();
      if (!take(")")) value.reset();
    } else {
      value = literal();
    }
    if (!value) rest_ = start;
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
      if (is_int64(*value)) numbers_.insert(static_cast<int64_t>(*value));
      const std::string_view before = rest_;
      skip_spaces();
      const Operator* found =
          std::ranges::find_if(kOperators, [&](const Operator& each) { return take(each.sign); });
      skip_spaces();
      const bool binds = found != std::end(kOperators) && found->binding >= least_binding;
      const auto right = binds ? expression(found->binding + 1, depth + 1) : std::nullopt;
      if (!right) {
        rest_ = before;
        break;
      }
      value = found->apply(*value, *right);
    }
    return value;
  }

  std::string_view rest_;
  const bool hash_starts_comment_;
  bool after_operand_ = false;
  std::set<int64_t> numbers_;
  std::vector<std::string> words_;
};

}  // namespace

Hints constants_in(std::string_view source, bool hash_starts_comment) {
  return ConstantScanner(source, hash_starts_comment).scan();
}

}  // namespace grader::program
