#pragma once

#include <string_view>
#include <vector>

#include "grader/source/tokens.h"

namespace grader::source::editing {

// Whether a word is in a list that single spaces separate.
bool one_of(std::string_view word, std::string_view list);

// What the edits need to know of a language. Lists of words are separated by spaces.
struct Language {
  // Any of the words `from` may become any of the words `to`.
  struct Swap {
    std::string_view from;
    std::string_view to;
    double cost;
  };
  // Something to put round an expression, which is at the `@`.
  struct Wrapper {
    enum Fits { kNumber, kDifference, kFraction, kCollection };

    std::string_view pattern;
    Fits fits;
    double cost;
  };

  std::string_view yes = "true";
  std::string_view no = "false";
  std::string_view both = "&&";
  std::string_view either = "||";
  std::string_view negation = "!";
  std::string_view terminator = ";";
  std::string_view wide_type;
  std::string_view wide_suffix;
  std::string_view library;   // What comes before `min` and `max`.
  std::string_view new_line;  // A statement that ends the line of output.
  std::string_view printers;
  std::string_view readers;
  std::vector<Swap> operators;
  std::vector<Swap> names;
  std::vector<Wrapper> wrappers;
};

const Language& language_of(Dialect dialect);

}  // namespace grader::source::editing
