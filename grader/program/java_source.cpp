#include "grader/program/java_source.h"

#include <algorithm>
#include <cctype>
#include <utility>
#include <vector>

#include "grader/program/symbols.h"
#include "grader/source/edit.h"

namespace grader::program {
namespace {

std::vector<std::string_view> java_tokens(std::string_view text) {
  const std::vector<source::Token> tokens = source::tokenise(text, source::Dialect::kJava);
  std::vector<std::string_view> words(tokens.size());
  std::ranges::transform(tokens, words.begin(), &source::Token::text);
  return words;
}

bool is_name(std::string_view word) {
  return word[0] == '_' || word[0] == '$' || std::ispunct(static_cast<unsigned char>(word[0])) == 0;
}

bool declares_type(std::string_view word) {
  return word == "class" || word == "enum" || word == "interface" || word == "record";
}

// Whether the parameters that start at `at` mention String.
bool takes_strings(const std::vector<std::string_view>& tokens, size_t at) {
  const auto first = tokens.begin() + static_cast<std::ptrdiff_t>(at);
  const auto last = std::find(first, tokens.end(), ")");
  return std::find(first, last, "String") != last;
}

}  // namespace

JavaLayout java_layout(std::string_view source) {
  const std::vector<std::string_view> tokens = java_tokens(source);
  JavaLayout layout;
  std::string declared;
  std::vector<std::string> blocks;  // For each open brace, the class that it begins, if any.
  bool is_public = false;
  int best_rank = -1;
  for (size_t at = 0; at + 2 < tokens.size(); ++at) {
    const std::string_view token = tokens[at];
    if (token == "{") {
      blocks.push_back(std::exchange(declared, ""));
    } else if (token == "}" && !blocks.empty()) {
      blocks.pop_back();
    } else if (token == "package" && blocks.empty()) {
      while (++at < tokens.size() && tokens[at] != ";") layout.package += tokens[at];
    } else if (token == "public" && blocks.empty()) {
      is_public = true;
    } else if (declares_type(token) && is_name(tokens[at + 1])) {
      declared = (blocks.empty() ? "" : blocks.back() + "$") + std::string(tokens[at + 1]);
      if (blocks.empty()) layout.classes.push_back(declared);
      if (std::exchange(is_public, false)) {
        layout.file_stem = declared;
        layout.has_public_class = true;
      }
    } else if (token == "void" && tokens[at + 1] == "main" && tokens[at + 2] == "(") {
      // A compact source file: all of it is one class, which is named after the file.
      if (blocks.empty()) return {.main_class = "Main", .classes = {"Main"}};
      const std::string& owner = blocks.back();
      const int rank = (takes_strings(tokens, at) ? 4 : 0) + (owner == "Main" ? 2 : 0) +
                       (owner == layout.file_stem ? 1 : 0);
      if (rank > best_rank) layout.main_class = qualified(layout.package, owner);
      best_rank = std::max(rank, best_rank);
    }
  }
  return layout;
}

std::string in_package(std::string_view source, const std::string& package) {
  const TokenRow tokens(source::tokenise(source, source::Dialect::kJava));
  const std::string line = package.empty() ? "" : "package " + package + ";";
  if (!tokens[0].is("package")) return line + std::string(source);
  size_t end = 1;
  tokens.dotted(end);
  if (!tokens[end].is(";")) return std::string(source);
  return source::applied(source, {{tokens[0].begin, tokens[end].end(), line}});
}

}  // namespace grader::program
