#include "grader/program/symbols.h"

#include <algorithm>
#include <map>

#include "grader/base/text.h"

namespace grader::program {
namespace {

Import javascript_import(const std::string& path) {
  Import import;
  for (const char* end : {"", ".js", ".json", "/index.js"}) import.paths.push_back(path + end);
  return import;
}

Symbols javascript_symbols(std::string_view text) {
  const TokenRow tokens(source::tokenise(text, source::Dialect::kJava));
  Symbols symbols;
  for (size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view word = tokens[at].text;
    symbols.starts |= word == "console" || word == "process" || word == "readFileSync";
    if (word != "require" && word != "import" && word != "from") continue;
    const std::string_view path = tokens[at + (tokens[at + 1].is("(") ? 2 : 1)].text;
    if (path.size() < 4 || (path[0] != '"' && path[0] != '\'') || path[1] != '.') continue;
    symbols.imports.push_back(javascript_import(std::string(path.substr(1, path.size() - 2))));
    symbols.starts = true;  // What it imports may do the reading and printing.
  }
  return symbols;
}

Symbols rust_symbols(std::string_view text) {
  const TokenRow tokens(source::tokenise(text, source::Dialect::kC));
  Symbols symbols;
  for (size_t at = 0; at < tokens.size(); ++at) {
    const std::string name = tokens.word(at + 1);
    symbols.starts |= tokens[at].is("fn") && name == "main";
    if (tokens[at].is("mod") && tokens.is_name(at + 1) && tokens[at + 2].is(";"))
      symbols.imports.push_back({{name + ".rs", name + "/mod.rs"}});
  }
  return symbols;
}

}  // namespace

bool is_header(const fs::path& file) {
  return contains({".h", ".hpp", ".hh", ".hxx", ".h++", ".tpp", ".ipp", ".tcc", ".inl", ".inc"},
                  lower_case(file.extension().string()));
}

Syntax syntax_of(const fs::path& file) {
  using enum Syntax;
  static const std::map<std::string, Syntax> syntaxes{
      {".c", kC},           {".cpp", kCpp},        {".cc", kCpp},         {".cxx", kCpp},
      {".c++", kCpp},       {".cp", kCpp},         {".py", kPython},      {".py3", kPython},
      {".java", kJava},     {".kt", kKotlin},      {".cs", kCSharp},      {".go", kGo},
      {".js", kJavaScript}, {".cjs", kJavaScript}, {".mjs", kJavaScript}, {".rs", kRust}};
  const auto found = syntaxes.find(lower_case(file.extension().string()));
  if (found != syntaxes.end()) return found->second;
  return is_header(file) ? kCpp : kOther;
}

Symbols read_symbols(std::string_view text, Syntax syntax) {
  switch (syntax) {
    case Syntax::kOther:
      return {.starts = true};
    case Syntax::kC:
    case Syntax::kCpp:
      return native_symbols(text, syntax);
    case Syntax::kPython:
      return python_symbols(text);
    case Syntax::kJavaScript:
      return javascript_symbols(text);
    case Syntax::kRust:
      return rust_symbols(text);
    default:
      return packaged_symbols(text, syntax);
  }
}

std::string qualified(std::string_view package, std::string_view name) {
  return std::string(package).append(package.empty() ? "" : ".").append(name);
}

bool overlap(const Names& some, const Names& others) {
  if (some.size() > others.size()) return overlap(others, some);
  return std::ranges::any_of(some, [&](const std::string& name) { return others.contains(name); });
}

std::string TokenRow::dotted(size_t& at) const {
  std::string name = word(at++);
  for (; (*this)[at].is(".") && is_name(at + 1); at += 2) name += "." + word(at + 1);
  return name;
}

}  // namespace grader::program
