#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace grader::source {

// The languages whose sources can be edited.
enum class Dialect { kC, kCpp, kPython, kJava };

inline constexpr size_t kNone = static_cast<size_t>(-1);

struct Token {
  // Words such as `int` and `if` are keywords; library names such as `max` are not.
  enum class Kind { kName, kKeyword, kNumber, kString, kCharacter, kOperator };

  Kind kind = Kind::kOperator;
  std::string_view text;
  size_t begin = 0;  // In bytes.
  int line = 1;
  // No token is before it on its line, and that line does not continue another with a backslash.
  bool starts_line = false;
  // For one of ([{ and }]), the index of the other.
  size_t partner = kNone;

  size_t end() const { return begin + text.size(); }
  bool is(std::string_view word) const { return text == word; }
};

// Leaves out white space and comments. It accepts any text, and the tokens point into it.
std::vector<Token> tokenise(std::string_view text, Dialect dialect);
// The index after the token, or after the brackets that it opens.
inline size_t after_brackets(const std::vector<Token>& tokens, size_t at) {
  const bool opens = at < tokens.size() && tokens[at].partner != kNone && tokens[at].partner > at;
  return (opens ? tokens[at].partner : at) + 1;
}

}  // namespace grader::source
