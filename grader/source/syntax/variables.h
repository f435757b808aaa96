#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "grader/source/syntax/words.h"

namespace grader::source {

struct Type {
  // The numbers are in order of width. Python's whole numbers are kLong.
  enum Sort { kUnknown, kChar, kInt, kLong, kReal, kBool, kText, kObject };

  Sort sort = kUnknown;
  int rank = 0;           // How many indices lead to the sort.
  std::string_view name;  // Of an object's type.

  bool operator==(const Type&) const = default;
  bool is(Sort other) const { return sort == other && rank == 0; }
  bool number() const { return rank == 0 && kChar <= sort && sort <= kReal; }
  bool collection() const { return rank > 0 || sort == kText || sort == kObject; }
};

// A variable, or a function with the type of its result.
struct Variable {
  std::string_view name;
  Type type;
  size_t token = 0;       // Where it is declared or first bound.
  size_t type_first = 0;  // The tokens that spell its type.
  size_t type_last = 0;
  size_t scope_first = 0;  // The tokens that can use it.
  size_t scope_last = 0;
  bool function = false;

  bool visible_at(size_t at) const { return scope_first <= at && at < scope_last; }
};

struct Declarations {
  std::vector<Variable> variables;
  std::vector<bool> in_type;   // For each token, whether it spells a type.
  std::vector<bool> declares;  // For each token, whether it is a name being declared or bound.
  std::map<std::string_view, Type> aliases;
};

// The type that the tokens [first, last) spell.
Type type_spelled(const Words& words, const Declarations& known, size_t first, size_t last);

// For C, C++ and Java.
Declarations read_declarations(const Words& words);
// For Python, with types guessed from first values and from uses.
Declarations read_bindings(const Words& words);

}  // namespace grader::source
