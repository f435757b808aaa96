#include "grader/program/opening_header.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/base/text.h"
#include "grader/program/staging.h"

namespace grader::program {
namespace {

constexpr std::string_view kCommonParts =
    "algorithm array bit bitset cassert cctype cerrno cfenv cfloat cinttypes climits cmath csignal "
    "cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque functional iomanip iostream "
    "iterator limits list map numeric queue set sstream stack stdexcept string tuple "
    "unordered_map unordered_set utility vector";

// The other parts, each with pieces of the names that it declares.
constexpr std::pair<std::string_view, std::string_view> kRareParts[] = {
    {"any", "any_cast"},
    {"atomic", "atomic"},
    {"charconv", "_chars"},
    {"chrono", "chrono"},
    {"complex", "complex"},
    {"forward_list", "forward_list"},
    {"fstream", "fstream filebuf"},
    {"future", "future async"},
    {"memory", "_ptr make_unique make_shared"},
    {"mutex", "mutex"},
    {"numbers", "numbers::"},
    {"optional", "optional nullopt"},
    {"random", "mt19937 random_device _distribution _engine minstd_rand ranlux"},
    {"ranges", "views ranges"},
    {"regex", "regex"},
    {"span", "span"},
    {"thread", "thread"},
    {"valarray", "valarray"},
    {"variant", "variant"}};

constexpr std::string_view kAtCoderLibrary = "atcoder/all";

// Such as "vector", from a line that includes <vector>. Empty for any other line.
std::string_view header_included_by(std::string_view line) {
  line = trim(line);
  if (!line.starts_with('#') || !trim(line.substr(1)).starts_with("include")) return {};
  const size_t open = line.find('<');
  const size_t close = line.find('>');
  return open < close && close != line.npos ? line.substr(open + 1, close - open - 1) : "";
}

// The directives that no condition can leave out, but for a test of whether a header exists.
std::vector<std::string_view> sure_directives(std::string_view source) {
  std::vector<std::string_view> directives;
  int depth = 0;
  for (const std::string_view line : split_lines(source)) {
    const std::string_view code = trim(line);
    if (code.starts_with("#if")) depth += mentions(code, {"__has_include"}) && depth == 0 ? 0 : 1;
    if (code.starts_with("#endif")) depth = std::max(depth - 1, 0);
    if (depth == 0 && code.starts_with('#')) directives.push_back(code);
  }
  return directives;
}

std::string guarded_include(std::string_view header) {
  return fmt::format("#if __has_include(<{0}>)\n#include <{0}>\n#endif\n", header);
}

}  // namespace

std::optional<OpeningHeader> exact_header(std::string_view source) {
  const std::string_view rest = source.substr(std::min(source.find("#include"), source.size()));
  const std::string_view line = rest.substr(0, rest.find('\n'));
  if (!mentions(line, {kCatchAllHeader, "iostream"})) return std::nullopt;
  OpeningHeader header{mentions(line, {kCatchAllHeader}) ? kCatchAllHeader : "iostream"};
  header.text = fmt::format("#include <{}>\n", header.name);
  // The AtCoder Library is as slow again. It goes along if nothing before it can change its
  // meaning.
  const size_t place = std::min(source.find("\n#include <atcoder/all>"),
                                source.find("\n#if __has_include(<atcoder/all>)"));
  if (place != source.npos && !mentions(source.substr(0, place), {"define", "pragma", "#if"}))
    header.text += guarded_include(kAtCoderLibrary);
  return header;
}

std::optional<OpeningHeader> lean_header(std::string_view source) {
  std::set<std::string_view> headers;
  for (const std::string_view directive : sure_directives(source)) {
    // These macros choose what the headers declare.
    if (mentions(directive, {"_GLIBCXX", "_LIBCPP", "NDEBUG"})) return std::nullopt;
    const std::string_view header = header_included_by(directive);
    const bool is_standard = !header.empty() && header.find_first_of("./") == header.npos;
    if (is_standard || header == kCatchAllHeader || header == kAtCoderLibrary)
      headers.insert(header);
  }
  if (headers.erase(kCatchAllHeader) > 0) {
    for (const std::string_view part : split_tokens(kCommonParts)) headers.insert(part);
    const auto is_used = [&](std::string_view piece) { return mentions(source, {piece}); };
    for (const auto& [part, pieces] : kRareParts) {
      if (std::ranges::any_of(split_tokens(pieces), is_used)) headers.insert(part);
    }
  } else if (!headers.contains("iostream") || mentions(source, {kCatchAllHeader})) {
    return std::nullopt;
  }
  OpeningHeader lean{"grader.lean.h"};
  for (const std::string_view header : headers) lean.text += guarded_include(header);
  return lean;
}

}  // namespace grader::program
