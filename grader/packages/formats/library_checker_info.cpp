#include "grader/packages/formats/library_checker_info.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::packages {
namespace {

[[noreturn]] void refuse_at(const toml::source_region& place, std::string_view cause) {
  throw UsageError(fmt::format("{}:{}:{}: {}", place.path ? *place.path : "info.toml",
                               place.begin.line, place.begin.column, cause));
}

template <typename Value>
Value setting(const toml::table& table, const char* key, const char* wanted,
              const std::optional<Value>& otherwise = std::nullopt) {
  const toml::node* node = table.get(key);
  const std::optional<Value> value = node == nullptr ? otherwise : node->value<Value>();
  if (!value)
    refuse_at((node == nullptr ? table : *node).source(),
              fmt::format("{} must be {}", key, wanted));
  return *value;
}

std::string file_setting(const toml::table& table, const char* key,
                         const std::optional<std::string>& otherwise = std::nullopt) {
  const fs::path name =
      fs::path(setting(table, key, "a file's name", otherwise)).lexically_normal();
  if (name.empty() || name.is_absolute() || *name.begin() == "..")
    refuse_at(table.source(), fmt::format("{} must be a file within the problem's folder", key));
  return name;
}

std::vector<const toml::table*> tables_at(const toml::table& all, const char* key) {
  std::vector<const toml::table*> tables;
  const toml::node* list = all.get(key);
  if (list == nullptr) return tables;
  if (!list->is_array_of_tables()) refuse_at(list->source(), fmt::format("expected [[{}]]", key));
  for (const toml::node& each : *list->as_array()) tables.push_back(each.as_table());
  return tables;
}

LibraryCheckerInfo::Solution solution_in(const toml::table& table) {
  const auto is_set = [&](const char* key) {
    return setting<bool>(table, key, "true or false", false);
  };
  LibraryCheckerInfo::Solution solution{
      file_setting(table, "name"),
      setting<std::string>(table, "expect", "a verdict", is_set("wrong") ? "WA" : ""),
      {"AC"},
      is_set("function")};
  if (!contains({"", "AC", "WA", "RE", "TLE"}, solution.expected))
    refuse_at(table.get("expect")->source(), "expect must be AC, WA, RE or TLE");
  if (solution.expected == "AC") solution.expected.clear();
  for (const auto& [key, code] :
       {std::pair("allow_wa", "WA"), {"allow_re", "RE"}, {"allow_tle", "TLE"}}) {
    if (is_set(key) || solution.expected == code) solution.allowed.emplace_back(code);
  }
  return solution;
}

LibraryCheckerInfo::Parameter parameter_in(const toml::node& value) {
  if (const auto* whole = value.as_integer())
    return {std::to_string(whole->get()), fmt::format("(long long){}", whole->get())};
  if (const auto* real = value.as_floating_point())
    return {fmt::format("{}", real->get()), fmt::format("{:#}", real->get())};
  if (!value.is_string()) refuse_at(value.source(), "a parameter must be a number or a string");
  return {value.as_string()->get(), '"' + value.as_string()->get() + '"'};
}

LibraryCheckerInfo info_in(const toml::table& all) {
  constexpr double kLongestLimit = 3600;
  constexpr int64_t kMostCases = 10'000;
  LibraryCheckerInfo info{setting<std::string>(all, "title", "a string", ""),
                          setting<double>(all, "timelimit", "a number of seconds"),
                          file_setting(all, "checker", "checker.cpp"),
                          file_setting(all, "verifier", "verifier.cpp")};
  if (!(info.time_limit > 0 && info.time_limit <= kLongestLimit))
    refuse_at(all.get("timelimit")->source(), "timelimit must be above 0 and at most 3600");
  for (const toml::table* tests : tables_at(all, "tests")) {
    info.tests.push_back(
        {file_setting(*tests, "name"), setting<int64_t>(*tests, "number", "a whole number")});
    if (info.tests.back().count < 0 || info.tests.back().count > kMostCases)
      refuse_at(tests->source(), "number must be from 0 to 10000");
  }
  for (const toml::table* solution : tables_at(all, "solutions"))
    info.solutions.push_back(solution_in(*solution));
  if (const toml::node* parameters = all.get("params")) {
    if (!parameters->is_table()) refuse_at(parameters->source(), "expected [params]");
    for (const auto& [name, value] : *parameters->as_table())
      info.parameters[std::string(name.str())] = parameter_in(value);
  }
  for (const auto& entry : all) {
    if (!contains(
            {"title", "timelimit", "forum", "checker", "verifier", "tests", "solutions", "params"},
            entry.first.str()))
      info.unknown_keys.emplace_back(entry.first.str());
  }
  return info;
}

}  // namespace

LibraryCheckerInfo read_library_checker_info(const fs::path& file) {
  try {
    return info_in(toml::parse(decode_text(read_file(file)), file.string()));
  } catch (const toml::parse_error& error) {
    refuse_at(error.source(), error.description());
  }
}

}  // namespace grader::packages
