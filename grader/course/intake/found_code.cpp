#include "grader/course/intake/found_code.h"

#include <algorithm>
#include <set>

#include "grader/base/encoding.h"
#include "grader/base/text.h"

namespace grader::course {
namespace {

// A language shows by a line that starts in one of some ways, and by one of some words anywhere.
struct LanguageSigns {
  const char* extension;
  std::vector<std::string_view> starts;
  std::vector<std::string_view> words;
};

std::string extension_by_content(std::string_view text) {
  static const std::vector<LanguageSigns> languages{
      {".cpp",
       {"#include", "# include"},
       {"std::", "using namespace", "<iostream>", "<bits/", "<cstdio>"}},
      {".c", {"#include", "# include", "int main", "void main"}, {"{"}},
      {".cs", {"using System"}, {"Main("}},
      {".java", {"import java", "public class ", "class "}, {"static void main", "public static "}},
      {".go", {"package main"}, {"func main("}},
      {".rs", {"fn main("}, {"{"}},
      {".kt", {"fun main("}, {"{"}},
      {".js", {"const ", "let ", "var ", "console.log("}, {"console.log("}},
      {".py",
       {"print(", "print (", "def ", "import ", "sys.stdout.write("},
       {"print(", "print (", "stdout.write(", "):"}},
      {".py", {"for ", "if ", "while "}, {": print(", ":print("}}};
  const std::vector<std::string_view> lines = split_lines(text);
  const auto starts_a_line = [&](std::string_view start) {
    return std::ranges::any_of(
        lines, [&](std::string_view line) { return trim(line).starts_with(start); });
  };
  const auto occurs = [&](std::string_view word) {
    return text.find(word) != std::string_view::npos;
  };
  for (const auto& [extension, starts, words] : languages) {
    if (std::ranges::any_of(starts, starts_a_line) && std::ranges::any_of(words, occurs))
      return extension;
  }
  return "";
}

}  // namespace

bool is_notebook(const fs::path& name) { return lower_case(name.extension().string()) == ".ipynb"; }

bool may_wrap_code(const fs::path& name) {
  static const std::set<std::string> data{"input",        "output",  "readme",   "cmakelists",
                                          "requirements", "license", "makefile", "dockerfile"};
  const bool may_be_text = !name.has_extension() || lower_case(name.extension().string()) == ".txt";
  return is_notebook(name) || (may_be_text && !data.contains(lower_case(name.stem().string())));
}

FoundCode find_code(const fs::path& name, std::string_view bytes, const FileKinds& kinds,
                    const FileBeside& beside) {
  FoundCode found{name.stem().extension(), decode_pasted_text(bytes)};
  if (is_notebook(name)) {
    const auto is_code = [&](const fs::path& file) {
      return kinds.is_source(file) || is_header(file);
    };
    found = notebook_code(found.text, is_code, beside);
  } else if (!kinds.is_source(name.stem())) {
    // A compiled program can hold its source.
    const bool binary = found.text.find('\0') != std::string::npos;
    found.extension = binary ? "" : extension_by_content(found.text);
  }
  // The extension may be a notebook's own word, and becomes a part of a path.
  const bool plain = fs::path("a" + found.extension).extension() == found.extension;
  if (!plain || trim(found.text).empty() || !kinds.is_source("a" + found.extension))
    return {.written = std::move(found.written)};
  return found;
}

}  // namespace grader::course
