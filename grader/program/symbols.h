#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grader/base/files.h"
#include "grader/source/tokens.h"

// What a file offers to the other files of a program and what it wants of them, read from its
// tokens. Any text is accepted, and macros are not expanded.
namespace grader::program {

using Names = std::set<std::string, std::less<>>;

enum class Syntax { kOther, kC, kCpp, kPython, kJava, kKotlin, kCSharp, kGo, kJavaScript, kRust };

// By the extension. A header is read as C++.
Syntax syntax_of(const fs::path& file);
inline bool is_native(Syntax syntax) { return syntax == Syntax::kC || syntax == Syntax::kCpp; }
bool is_header(const fs::path& file);

// A file that a source asks for by name.
struct Import {
  // What it may be called, in the order that the language tries.
  std::vector<std::string> paths;
  // The paths start at the program's folder, and not at the importer's.
  bool from_root = false;
  // It is more likely a library's, so a file elsewhere with the same name is not meant.
  bool strict = false;
  // In Python, what is used of the module.
  Names members;
};

struct Symbols {
  std::vector<Import> imports;
  // In Java and its kin, these three are qualified by package.
  Names defines;   // For other files to use.
  Names declares;  // Known to exist, here or elsewhere.
  Names uses;
  // What no other file of the program may define too. Overloads differ.
  Names exports;
  // Defined, but not for a linker.
  Names internals;
  // Plain names, at any depth.
  Names functions;
  Names types;
  Names calls;
  Names words;
  std::string package;
  // The other packages that it names.
  Names packages;
  // It has a main function or, as a script, reads or prints.
  bool starts = false;
  // In Python, importing it may read or print.
  bool runs_on_import = false;
};

Symbols read_symbols(std::string_view text, Syntax syntax);

std::string qualified(std::string_view package, std::string_view name);
bool overlap(const Names& some, const Names& others);

// The readers that read_symbols chooses from.
Symbols native_symbols(std::string_view text, Syntax syntax);
Symbols python_symbols(std::string_view text);
Symbols packaged_symbols(std::string_view text, Syntax syntax);

// Tokens that can be read past either end, where they are empty.
class TokenRow {
 public:
  explicit TokenRow(std::vector<source::Token> tokens) : tokens_(std::move(tokens)) {}

  const source::Token& operator[](size_t at) const { return at < size() ? tokens_[at] : none_; }
  size_t size() const { return tokens_.size(); }
  bool is_name(size_t at) const { return (*this)[at].kind == source::Token::Kind::kName; }
  std::string word(size_t at) const { return std::string((*this)[at].text); }
  // The bracket that closes the one at `at`, or else `at`.
  size_t closer(size_t at) const {
    const size_t partner = (*this)[at].partner;
    return partner != source::kNone && partner > at ? partner : at;
  }
  // Reads a.b.c, and leaves `at` just after it.
  std::string dotted(size_t& at) const;

 private:
  std::vector<source::Token> tokens_;
  source::Token none_;
};

}  // namespace grader::program
