#include "grader/regress/library/marks.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::regress {
namespace {

using Attributes = std::map<std::string, std::string, std::less<>>;

std::string without_quotes(std::string_view value) {
  value = trim(value);
  if (value.starts_with('"')) return std::string(value.substr(1, value.find('"', 1) - 1));
  return std::string(take_token(value));
}

Attributes in_comments(std::string_view source) {
  Attributes found;
  for (std::string_view line : split_lines(source)) {
    for (const std::string_view tool :
         {"competitive-verifier:", "verification-helper:", "verify-helper:"}) {
      if (line.find(tool) == line.npos) continue;
      line.remove_prefix(line.find(tool) + tool.size());
      const std::string key(take_token(line));
      found[key] = without_quotes(line);
    }
  }
  return found;
}

// Under a condition, only a test for Clang is known not to hold.
Attributes in_macros(std::string_view source) {
  Attributes found;
  std::vector<bool> for_clang;
  const std::string joined = with_replaced(source, "\\\n", " ");
  for (std::string_view line : split_lines(joined)) {
    if (!trim(line).starts_with('#')) continue;
    line = trim(line).substr(1);
    const std::string_view directive = take_token(line);
    const bool is_negated = directive == "ifndef" || line.find('!') != line.npos;
    if (directive.starts_with("if"))
      for_clang.push_back(line.find("__clang__") != line.npos && !is_negated);
    if (directive.starts_with("el") && !for_clang.empty()) for_clang.back() = false;
    if (directive == "endif" && !for_clang.empty()) for_clang.pop_back();
    if (directive != "define" || std::ranges::count(for_clang, true) > 0) continue;
    const std::string key(take_token(line));
    if (contains({"PROBLEM", "ERROR", "IGNORE", "STANDALONE"}, key))
      found[key] = without_quotes(line);
  }
  // Any program may have a macro of one of the other names.
  return found.contains("PROBLEM") || found.contains("STANDALONE") ? found : Attributes();
}

std::optional<double> number_at(const Attributes& attributes, const char* key, double most) {
  const auto found = attributes.find(key);
  if (found == attributes.end()) return std::nullopt;
  const std::optional<double> number = parse_number(found->second);
  if (!number || *number <= 0 || *number > most)
    throw UsageError(fmt::format("{} must be a number above 0 and at most {}, not '{}'", key, most,
                                 clip(found->second, 40)));
  return number;
}

}  // namespace

TestMarks read_test_marks(std::string_view source, bool native) {
  Attributes attributes = in_comments(source);
  if (native) attributes.merge(in_macros(source));
  TestMarks marks{attributes["PROBLEM"], attributes["LOCALCASE"],
                  attributes.contains("STANDALONE")};
  if (attributes.contains("UNITTEST"))
    marks.skipped = "it is marked UNITTEST, for another tool to run";
  if (attributes.contains("IGNORE")) marks.skipped = "it is marked IGNORE";
  if (native && attributes.contains("IGNORE_IF_GCC")) marks.skipped = "it is marked IGNORE_IF_GCC";
  if (!marks.is_test() || !marks.skipped.empty()) return marks;
  marks.tolerance = number_at(attributes, "ERROR", 1e9);
  marks.time_limit = number_at(attributes, "TLE", 3600);
  if (const auto megabytes = number_at(attributes, "MLE", 1 << 20))
    marks.memory_limit_mb = std::llround(std::ceil(*megabytes));
  return marks;
}

ProblemAddress address_of(std::string_view url) {
  url = url.substr(0, url.find('#'));
  const bool has_host = url.find("://") != url.npos;
  if (has_host) url.remove_prefix(url.find("://") + 3);
  const std::string_view query = url.substr(std::min(url.find('?'), url.size()));
  const std::string spaced = with_replaced(url.substr(0, url.size() - query.size()), "/", " ");
  const std::vector<std::string_view> parts = split_tokens(spaced);
  if (parts.empty()) return {};
  ProblemAddress address{has_host ? lower_case(parts.front()) : "", std::string(parts.back())};
  if (const size_t id = std::min(query.find("?id="), query.find("&id=")); id != query.npos) {
    address.id = query.substr(id + 4, query.find('&', id + 4) - id - 4);
  } else if (address.id.size() <= 2 && !parse_integer(address.id)) {
    // A letter within a contest, as at Codeforces.
    const auto is_number = [](std::string_view part) { return parse_integer(part).has_value(); };
    if (const auto contest = std::find_if(parts.rbegin(), parts.rend(), is_number);
        contest != parts.rend())
      address.id.insert(0, *contest);
  }
  return address;
}

}  // namespace grader::regress
