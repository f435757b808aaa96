#include "grader/course/placing/file_names.h"

#include <algorithm>
#include <regex>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/course/intake/archive.h"
#include "grader/course/intake/found_code.h"
#include "grader/course/intake/names.h"

namespace grader::course {
namespace {

std::string problem_in_readme(const fs::path& readme) {
  static const std::regex heading(R"(# \[.*\] .* - (\d+) *)");
  constexpr size_t kLongestHeading = 300;
  if (!fs::is_regular_file(readme)) return "";
  const std::string text = decode_text(read_file(readme));
  const std::string line = text.substr(0, std::min(text.find('\n'), kLongestHeading));
  std::smatch parts;
  return std::regex_match(line, parts, heading) ? parts.str(1) : "";
}

std::optional<int64_t> last_number_in(const std::string& name) {
  std::optional<int64_t> last;
  for (const std::string& word : name_words(name)) {
    if (const auto number = parse_integer(word)) last = number;
  }
  return last;
}

}  // namespace

std::string problem_of(const HandedFile& file, const FileKinds& kinds) {
  std::string problem = problem_in_readme(file.copy.parent_path() / "README.md");
  if (!problem.empty()) return problem;
  bool in_hub = false;
  for (const fs::path& step : file.name) {
    const std::string part = step.string();
    std::string number = part.substr(0, part.find(". "));
    if (in_hub && parse_integer(number)) return number;
    in_hub |= part == "백준" || part == "프로그래머스";
    if (std::string id = kinds.problem_named(part); !id.empty()) problem = std::move(id);
  }
  return problem;
}

std::optional<size_t> problem_numbered(const fs::path& name, const std::vector<std::string>& ids) {
  const std::optional<int64_t> number = last_number_in(fs::path(name).replace_extension());
  if (!number) return std::nullopt;
  if (std::ranges::count(ids, number, last_number_in) == 1)
    return std::ranges::find(ids, number, last_number_in) - ids.begin();
  if (*number < 1 || *number > std::ssize(ids)) return std::nullopt;
  return *number - 1;
}

bool looks_set_aside(const fs::path& name) {
  return std::ranges::any_of(name_words(name.string()), [](const std::string& word) {
    return contains(
        {"test", "tests", "old", "backup", "bak", "copy", "draft", "template", "복사본"}, word);
  });
}

std::weak_ordering compare_versions(const HandedFile& a, const HandedFile& b) {
  const auto by_name = [](const HandedFile& file) {
    const fs::path& name = file.name;
    const std::string stem = name.stem();
    return std::tuple(!may_wrap_code(name), !looks_set_aside(name),
                      name_contains(stem, "final") || name_contains(stem, "최종"), file.upload,
                      name_key(stem) == "main" || name_key(stem) == "solution",
                      -std::distance(name.begin(), name.end()));
  };
  if (by_name(a) != by_name(b)) return by_name(a) <=> by_name(b);
  if (differ_only_in_numbers(a.name.stem().string(), b.name.stem().string()))
    return natural_key(a.name.stem().string()) <=> natural_key(b.name.stem().string());
  // Files that were copied or unpacked together are moments apart.
  constexpr int64_t kMinute = 60 * kNanosecondsInSecond;
  if (a.modified > 0 && b.modified > 0 && std::abs(a.modified - b.modified) > kMinute)
    return a.modified <=> b.modified;
  return std::weak_ordering::equivalent;
}

bool is_plainly_no_program(const fs::path& name) {
  static const std::vector<std::string> extensions{
      ".in",   ".out",    ".ans",  ".csv",    ".dat",    ".log",    ".o",         ".obj",
      ".pyc",  ".class",  ".exe",  ".pdb",    ".gch",    ".sln",    ".vcxproj",   ".filters",
      ".iml",  ".xml",    ".json", ".yaml",   ".yml",    ".toml",   ".lock",      ".mod",
      ".user", ".csproj", ".cbp",  ".layout", ".depend", ".gradle", ".properties"};
  static const std::vector<std::string> stems{"makefile", "cmakelists", "license",     "readme",
                                              "input",    "output",     "requirements"};
  return contains(extensions, lower_case(name.extension().string())) ||
         contains(stems, lower_case(name.stem().string()));
}

std::string name_list(std::vector<std::string> names) {
  constexpr size_t kMostNamed = 5;
  if (names.size() > kMostNamed) {
    names.resize(kMostNamed);
    names.emplace_back("…");
  }
  return join(names, ", ");
}

}  // namespace grader::course
