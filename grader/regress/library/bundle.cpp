#include "grader/regress/library/bundle.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"

namespace grader::regress {
namespace {

constexpr size_t kLongestBundle = 8 << 20;

// For each line, what follows its #. Empty if it is no directive, or lies in a comment.
std::vector<std::string_view> directives_of(const std::vector<std::string_view>& lines) {
  std::vector<std::string_view> directives;
  bool in_comment = false;
  for (const std::string_view line : lines) {
    directives.push_back(!in_comment && trim(line).starts_with('#') ? trim(trim(line).substr(1))
                                                                    : "");
    bool in_string = false;
    for (size_t at = 0; at < line.size(); ++at) {
      const std::string_view pair = line.substr(at, 2);
      if (in_string) {
        in_string = line[at] != '"';
        at += line[at] == '\\' ? 1 : 0;
      } else if (pair == (in_comment ? "*/" : "/*")) {
        in_comment = !in_comment;
        ++at;
      } else if (!in_comment) {
        if (pair == "//") break;
        in_string = line[at] == '"';
      }
    }
  }
  return directives;
}

bool is_pragma_once(std::string_view directive) {
  return take_token(directive) == "pragma" && take_token(directive) == "once";
}

// Whether the first two directives test and define a macro, and the last ends that test.
bool has_include_guard(std::vector<std::string_view> directives) {
  std::erase_if(directives,
                [](std::string_view each) { return each.empty() || is_pragma_once(each); });
  if (directives.size() < 3) return false;
  int depth = 0;
  for (size_t i = 0; i + 1 < directives.size(); ++i) {
    depth += directives[i].starts_with("if") ? 1 : directives[i].starts_with("endif") ? -1 : 0;
    if (depth == 0) return false;
  }
  return take_token(directives[0]) == "ifndef" && take_token(directives[1]) == "define" &&
         take_token(directives[0]) == take_token(directives[1]);
}

}  // namespace

Bundle::Bundle(const fs::path& test, fs::path root) : root_(std::move(root)), files_{{test}} {
  add_file(0, false);
}

void Bundle::add_line(std::string_view text, size_t file, int line) {
  text_.append(text) += '\n';
  places_.emplace_back(file, line);
  if (text_.size() > kLongestBundle)
    throw UsageError(files_.front().file.string() + ": with its headers, it has over 8 MB");
}

std::optional<size_t> Bundle::header_named_in(std::string_view directive,
                                              const fs::path& includer) {
  if (!directive.starts_with("include")) return std::nullopt;
  directive = trim(directive.substr(std::string_view("include").size()));
  const bool quoted = directive.starts_with('"');
  const size_t end = directive.find(quoted ? '"' : '>', 1);
  if ((!quoted && !directive.starts_with('<')) || end == directive.npos) return std::nullopt;
  std::error_code absent;
  for (const fs::path& base : {quoted ? includer.parent_path() : root_, root_}) {
    const fs::path file = base / directive.substr(1, end - 1);
    if (!fs::is_regular_file(file, absent)) continue;
    const auto known = std::ranges::find_if(
        files_, [&](const Header& each) { return fs::equivalent(each.file, file, absent); });
    if (known != files_.end()) return known - files_.begin();
    const bool is_plain = fs::equivalent(file.lexically_normal(), file, absent);
    files_.push_back({is_plain ? file.lexically_normal() : fs::proximate(file)});
    return files_.size() - 1;
  }
  return std::nullopt;
}

void Bundle::add_file(size_t index, bool is_conditional) {
  const fs::path file = files_[index].file;
  const std::string text = decode_text(read_file(file, kLongestBundle));
  const std::vector<std::string_view> lines = split_lines(text);
  const std::vector<std::string_view> directives = directives_of(lines);
  const bool is_once = std::ranges::any_of(directives, is_pragma_once);
  const bool is_guarded = has_include_guard(directives);
  // Once a header has had a guard of ours, it needs one wherever it comes again.
  const std::string guard = fmt::format("GRADER_ONCE_{}\n", index);
  const bool needs_guard = is_once && (is_conditional || text_.find(guard) != text_.npos);
  files_[index].is_open = true;
  files_[index].is_settled = (is_once || is_guarded) && !is_conditional;
  if (needs_guard) {
    for (const char* directive : {"#ifndef ", "#define "})
      add_line(directive + std::string(trim(guard)), index, 1);
  }
  int depth = is_guarded ? -1 : 0;
  for (size_t i = 0; i < lines.size(); ++i) {
    depth += directives[i].starts_with("if") ? 1 : directives[i].starts_with("endif") ? -1 : 0;
    const std::optional<size_t> header = header_named_in(directives[i], file);
    if (header && !files_[*header].is_open && !files_[*header].is_settled)
      add_file(*header, is_conditional || depth > 0);
    add_line(header || is_pragma_once(directives[i]) ? "" : lines[i], index,
             static_cast<int>(i) + 1);
  }
  if (needs_guard) add_line("#endif", index, static_cast<int>(lines.size()));
  files_[index].is_open = false;
}

Bundle::Place Bundle::place_of(int line) const {
  if (places_.empty()) return {files_.front().file, 1};
  const auto& [file, own] = places_[std::clamp<size_t>(line, 1, places_.size()) - 1];
  return {files_[file].file, own};
}

std::optional<Bundle::Place> Bundle::relocate(const std::string& name, std::string& message) const {
  std::optional<Place> first;
  for (size_t at = 0; (at = message.find(name + ":", at)) != message.npos;) {
    const size_t digits = at + name.size() + 1;
    const size_t end = std::min(message.find_first_not_of("0123456789", digits), message.size());
    const std::optional<int64_t> line = parse_integer(message.substr(digits, end - digits));
    if (!line || *line > std::ssize(places_)) {
      at = digits;
      continue;
    }
    const Place place = place_of(static_cast<int>(*line));
    if (!first) first = place;
    const std::string ours = fmt::format("{}:{}", place.file.string(), place.line);
    message.replace(at, end - at, ours);
    at += ours.size();
  }
  return first;
}

}  // namespace grader::regress
