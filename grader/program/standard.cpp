#include "grader/program/standard.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "grader/base/error.h"

namespace grader::program {
namespace {

constexpr std::string_view kStandardFlag = "-std=";

struct Standard {
  bool cpp = false;
  int year = 0;
};

std::optional<Standard> parse_standard(std::string_view name) {
  using Years = std::map<std::string_view, int>;
  static const Years c_years{{"89", 1989}, {"90", 1990}, {"99", 1999}, {"11", 2011},
                             {"17", 2017}, {"18", 2017}, {"2x", 2023}, {"23", 2023}};
  static const Years cpp_years{{"98", 1998}, {"03", 2003}, {"11", 2011}, {"14", 2014},
                               {"17", 2017}, {"2a", 2020}, {"20", 2020}, {"2b", 2023},
                               {"23", 2023}, {"2c", 2026}, {"26", 2026}};
  if (!name.starts_with("gnu") && !name.starts_with('c')) return std::nullopt;
  name.remove_prefix(name.starts_with('c') ? 1 : 3);
  const bool cpp = name.starts_with("++");
  const Years& years = cpp ? cpp_years : c_years;
  const auto found = years.find(name.substr(cpp ? 2 : 0));
  return found == years.end() ? std::nullopt : std::optional(Standard{cpp, found->second});
}

}  // namespace

void require_standard(const std::string& name) {
  if (parse_standard(name)) return;
  throw UsageError(
      fmt::format("expected a standard such as c++20, gnu++17, c11 or gnu99, not '{}'", name));
}

bool is_standard_of(const Language& language, const std::string& name) {
  const std::optional<Standard> standard = parse_standard(name);
  return standard &&
         language.family == (standard->cpp ? Language::Family::kCpp : Language::Family::kC);
}

void choose_standard(Language& language, const std::string& name) {
  require_standard(name);
  if (!is_standard_of(language, name)) return;
  // GCC knows C23 by that name only from version 14.
  const bool is_c23 = language.family == Language::Family::kC && name.ends_with("23");
  language.compile =
      with_standard(language.compile, is_c23 ? name.substr(0, name.size() - 1) + "x" : name);
}

std::string standard_in(const Words& command) {
  std::string name;
  for (const std::string& word : command) {
    if (word.starts_with(kStandardFlag)) name = word.substr(kStandardFlag.size());
  }
  return name;
}

Words with_standard(Words command, const std::string& name) {
  std::erase_if(command, [](const std::string& word) { return word.starts_with(kStandardFlag); });
  command.push_back(std::string(kStandardFlag) + name);
  return command;
}

Words fallback_standards(const Language& language) {
  const auto year = [](const std::string& name) {
    return parse_standard(name).value_or(Standard()).year;
  };
  const int own = year(standard_in(language.compile));
  Words names = language.newer_standards;
  std::erase_if(names, [&](const std::string& name) { return own == 0 || year(name) <= own; });
  return names;
}

std::string plain_standard(const std::string& name) {
  const auto standard = parse_standard(name);
  return standard ? fmt::format("c{}{:02}", standard->cpp ? "++" : "", standard->year % 100) : name;
}

}  // namespace grader::program
