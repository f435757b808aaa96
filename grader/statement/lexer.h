#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Makes one notation of the many in which statements write formulas.
namespace grader::statement {

struct Lexeme {
  // A name is that of a value or a function; a literal is quoted text.
  enum Kind { kNumber, kName, kWord, kLiteral, kSign };

  Kind kind;
  // A number is plain digits, a word is in lower case, and a sign is ASCII where there is one.
  // TeX's own braces are "{" and "}", and those that it shows are "\{" and "\}".
  std::string text;
  // White space comes before it.
  bool spaced = false;
  // As it reads to a person.
  std::string shown;

  bool is(std::string_view sign) const { return kind == kSign && text == sign; }
};
using Lexemes = std::vector<Lexeme>;

// `text` is that of a Block, and valid UTF-8.
Lexemes lexemes_of(std::string_view text);

bool is_function(std::string_view name);
bool is_relation(const Lexeme& lexeme);

std::vector<Lexemes> sentences_of(const Lexemes& lexemes);
std::string shown(std::span<const Lexeme> lexemes);

// Reads a limit of 105 as 10^5, and the like. Adds each change to `changes`, as "105 → 10^5".
void restore_powers(Lexemes& lexemes, std::vector<std::string>& changes);

}  // namespace grader::statement
