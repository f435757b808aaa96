#include "grader/course/intake/found_code.h"

#include <algorithm>
#include <nlohmann/json.hpp>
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

// Without the lines that are for Jupyter itself. A cell under %%bash or the like is all Jupyter's.
std::string cell_code(const nlohmann::json& source) {
  std::string text = source.is_string() ? source.get<std::string>()
                                        : join(source.get<std::vector<std::string>>(), "");
  if (text.starts_with("%%") && !text.starts_with("%%time") && !text.starts_with("%%writefile"))
    return "";
  std::string code;
  for (const std::string_view line : split_lines(text)) {
    if (!line.starts_with('%') && !line.starts_with('!')) code += fmt::format("{}\n", line);
  }
  return code;
}

FoundCode notebook_code(const std::string& text) {
  using nlohmann::json;
  try {
    const json notebook = json::parse(text);
    FoundCode found{
        notebook.value(json::json_pointer("/metadata/language_info/file_extension"), ".py")};
    for (const json& cell : notebook.at("cells")) {
      if (cell.at("cell_type") == "code") found.text += cell_code(cell.at("source"));
    }
    return found;
  } catch (const json::exception&) {
    return {};
  }
}

}  // namespace

bool is_notebook(const fs::path& name) { return lower_case(name.extension().string()) == ".ipynb"; }

bool may_wrap_code(const fs::path& name) {
  static const std::set<std::string> data{"input",      "output",       "readme",
                                          "cmakelists", "requirements", "license"};
  return is_notebook(name) || (lower_case(name.extension().string()) == ".txt" &&
                               !data.contains(lower_case(name.stem().string())));
}

std::optional<FoundCode> find_code(const fs::path& name, std::string_view bytes,
                                   const FileKinds& kinds) {
  FoundCode found{name.stem().extension(), decode_pasted_text(bytes)};
  if (is_notebook(name)) {
    found = notebook_code(found.text);
  } else if (!kinds.is_source(name.stem())) {
    found.extension = extension_by_content(found.text);
  }
  // The extension may be a notebook's own word, and becomes a part of a path.
  const bool plain = fs::path("a" + found.extension).extension() == found.extension;
  if (!plain || trim(found.text).empty() || !kinds.is_source("a" + found.extension))
    return std::nullopt;
  return found;
}

}  // namespace grader::course
