#pragma once

#include <string>
#include <vector>

#include "grader/program/symbols.h"

namespace grader::program {

// A function, variable or type that a C or C++ file declares outside any function.
struct NativeItem {
  enum class Kind { kFunction, kVariable, kType };

  Kind kind = Kind::kFunction;
  std::string name;
  // The class that it is in, or what qualifies its name.
  std::string owner;
  // Tells overloads, and the members of different namespaces, apart.
  std::string signature;
  bool is_definition = false;
  bool is_static = false;
  // Any number of files may define it, as they may a template.
  bool is_inline = false;
  // Its statement's first and last tokens.
  size_t first = 0;
  size_t last = 0;
};

// A C or C++ file's outermost declarations. The tokens point into the text.
struct NativeSource {
  // Without the preprocessor's lines, which are in `directives`.
  TokenRow code;
  std::vector<TokenRow> directives;
  std::vector<NativeItem> items;
};

NativeSource read_native_source(std::string_view text, Syntax syntax);

}  // namespace grader::program
