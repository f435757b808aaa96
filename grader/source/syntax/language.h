#pragma once

#include <string_view>

#include "grader/source/tokens.h"

namespace grader::source {

// Whether a word is in a list that single spaces separate.
bool one_of(std::string_view word, std::string_view list);

// What differs between languages, but for their grammars. The defaults are C++'s. Lists of words
// are separated by spaces.
struct Language {
  bool indented = false;  // Its blocks have no braces.
  bool dynamic = false;   // It declares no types, and is not compiled.
  bool strict = false;    // It refuses narrowing, numbers as tests, dead code and hidden locals.
  bool overflows = true;
  bool signed_remainder = true;
  bool unset_locals = true;
  enum MinMax { kNoMinMax, kOfOneType, kOfAnyTypes } min_max = kOfOneType;

  std::string_view yes = "true";
  std::string_view no = "false";
  std::string_view both = "&&";
  std::string_view either = "||";
  std::string_view negation = "!";
  std::string_view terminator = ";";
  std::string_view whole_division = "/";
  std::string_view else_if = "else if";
  std::string_view otherwise = "else";
  std::string_view empty_body = "{}";
  std::string_view conditional = "{0} ? {1} : {2}";
  // A statement that sorts the list `{0}`, if the name is enough.
  std::string_view sort = "sort({0}.begin(), {0}.end());";
  std::string_view wide_type = "long long";
  std::string_view wide_suffix = "LL";
  std::string_view library;  // What comes before `min` and `max`.
  std::string_view new_line = R"(printf("\n");)";
  // Statements that print the number `{}`, and the plain text `{}`, on a line.
  std::string_view print_number = "std::cout << {} << std::endl;";
  std::string_view print_text = R"(std::cout << "{}" << std::endl;)";
  std::string_view printers = "cout printf puts putchar";
  std::string_view readers = "cin scanf getchar getline sync_with_stdio";
};

const Language& language_of(Dialect dialect);

}  // namespace grader::source
