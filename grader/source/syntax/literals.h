#pragma once

#include <string>
#include <vector>

#include "grader/source/syntax/code.h"

namespace grader::source {

// A string or character literal, taken apart. Its texts are as the source spells them.
struct Literal {
  size_t token = 0;
  std::string opener;  // With any prefix.
  std::string closer;
  // The fixed stretches, which are one more than the fields (`%d`, `{x}`) between them.
  std::vector<std::string> stretches;
  std::vector<std::string> fields;

  std::string spelling() const;
  // Plain text as it is written inside these quotes.
  std::string escaped(std::string_view text) const;
};

// One with no stretches if the token is no literal, or is too long or odd to edit.
Literal literal_at(const Code& code, size_t token);
// Those in code that may run.
std::vector<Literal> literals_of(const Code& code);

}  // namespace grader::source
