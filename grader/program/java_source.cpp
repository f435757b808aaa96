#include "grader/program/java_source.h"

#include <algorithm>
#include <cctype>
#include <utility>
#include <vector>

namespace grader::program {
namespace {

bool in_java_name(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return std::isalnum(byte) != 0 || letter == '_' || letter == '$' || byte >= 0x80;
}

// The length of the comment or literal that `text` starts with, or 0.
size_t skipped_length(std::string_view text) {
  using Marks = std::pair<std::string_view, std::string_view>;
  for (const auto& [open, close] : {Marks{"//", "\n"}, Marks{"/*", "*/"}, Marks{R"(""")", R"(""")"},
                                    Marks{"\"", "\""}, Marks{"'", "'"}}) {
    if (!text.starts_with(open)) continue;
    size_t at = open.size();
    while (at < text.size() && !text.substr(at).starts_with(close)) {
      at += text[at] == '\\' && open[0] != '/' ? 2 : 1;
    }
    return std::min(at + close.size(), text.size());
  }
  return 0;
}

// Names and single punctuation marks.
std::vector<std::string_view> java_tokens(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    size_t length = skipped_length(text);
    if (length == 0) {
      const auto name_end = std::find_if_not(text.begin(), text.end(), in_java_name);
      length = std::max<size_t>(name_end - text.begin(), 1);
      if (std::isspace(static_cast<unsigned char>(text[0])) == 0) {
        tokens.push_back(text.substr(0, length));
      }
    }
    text.remove_prefix(length);
  }
  return tokens;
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
  std::string package;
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
      while (++at < tokens.size() && tokens[at] != ";") package += tokens[at];
      package += '.';
    } else if (token == "public" && blocks.empty()) {
      is_public = true;
    } else if (declares_type(token) && in_java_name(tokens[at + 1][0])) {
      declared = (blocks.empty() ? "" : blocks.back() + "$") + std::string(tokens[at + 1]);
      if (std::exchange(is_public, false)) layout.file_stem = declared;
    } else if (token == "void" && tokens[at + 1] == "main" && tokens[at + 2] == "(") {
      const std::string owner = blocks.empty() ? layout.file_stem : blocks.back();
      const int rank = (takes_strings(tokens, at) ? 4 : 0) + (owner == "Main" ? 2 : 0) +
                       (owner == layout.file_stem ? 1 : 0);
      if (rank > best_rank) layout.main_class = package + owner;
      best_rank = std::max(rank, best_rank);
    }
  }
  return layout;
}

}  // namespace grader::program
