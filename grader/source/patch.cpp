#include "grader/source/patch.h"

#include <fmt/core.h>

#include <algorithm>
#include <dtl/dtl.hpp>
#include <optional>
#include <span>

#include "grader/base/encoding.h"
#include "grader/base/text.h"

namespace grader::source {
namespace {

using LineViews = std::vector<std::string_view>;

std::vector<LineChange> changes_between(const LineViews& before, const LineViews& after) {
  dtl::Diff<std::string_view> diff(before, after);
  diff.compose();
  std::vector<LineChange> changes;
  int line = 1;
  bool changing = false;
  for (const auto& [text, step] : diff.getSes().getSequence()) {
    if (step.type != dtl::SES_COMMON) {
      if (!changing) changes.push_back({line, {}, {}});
      (step.type == dtl::SES_ADD ? changes.back().added : changes.back().removed)
          .emplace_back(text);
    }
    changing = step.type != dtl::SES_COMMON;
    if (step.type != dtl::SES_ADD) ++line;
  }
  return changes;
}

size_t first_index(const LineChange& change) { return change.line - 1; }
size_t end_index(const LineChange& change) { return first_index(change) + change.removed.size(); }

// A line of a file in its own encoding.
struct SavedLine {
  std::string text;
  std::string end;
};

std::vector<SavedLine> saved_lines(std::string_view bytes, const std::string& encoding) {
  const std::string cr = encode_text("\r", encoding).value_or("\r");
  const std::string lf = encode_text("\n", encoding).value_or("\n");
  const std::string ends[] = {cr + lf, cr, lf};
  std::vector<SavedLine> lines;
  while (!bytes.empty()) {
    if (lines.empty() || !lines.back().end.empty()) lines.emplace_back();
    const auto* end =
        std::ranges::find_if(ends, [&](const std::string& it) { return bytes.starts_with(it); });
    const bool ended = end != std::end(ends);
    const std::string_view piece = bytes.substr(0, ended ? end->size() : lf.size());
    (ended ? lines.back().end : lines.back().text) += piece;
    bytes.remove_prefix(piece.size());
  }
  return lines;
}

// Nothing if the encoding lacks a character. A new line ends as the one whose place it takes.
std::optional<std::string> with_changes(std::string_view saved, const std::string& encoding,
                                        const std::vector<LineChange>& changes) {
  std::string bytes = encode_text("\xef\xbb\xbf", encoding).value_or("");
  if (!saved.starts_with(bytes)) bytes.clear();
  std::vector<SavedLine> lines = saved_lines(saved.substr(bytes.size()), encoding);
  const bool ends_open = !lines.empty() && lines.back().end.empty();
  const std::string usual_end = lines.empty() || lines[0].end.empty()
                                    ? encode_text("\n", encoding).value_or("\n")
                                    : lines[0].end;
  if (ends_open) lines.back().end = usual_end;
  for (auto change = changes.rbegin(); change != changes.rend(); ++change) {
    const size_t first = first_index(*change);
    const std::string end = first < lines.size() ? lines[first].end : usual_end;
    auto place = lines.begin() + change->line - 1;
    place = lines.erase(place, place + std::ssize(change->removed));
    for (const std::string& added : change->added) {
      const auto text = encode_text(added, encoding);
      if (!text) return std::nullopt;
      place = lines.insert(place, {*text, end}) + 1;
    }
  }
  if (ends_open && !lines.empty() && !lines.back().text.empty()) lines.back().end.clear();
  for (const SavedLine& line : lines) bytes.append(line.text).append(line.end);
  return bytes;
}

std::string edited_bytes(std::string_view saved, const std::vector<LineChange>& changes) {
  const std::string text = with_changes(decode_text(saved), "UTF-8", changes).value_or("");
  const auto bytes = with_changes(saved, encoding_of(saved), changes);
  return bytes && decode_text(*bytes) == text ? *bytes : text;
}

// As `patch` sees them: only the byte LF ends one, and it is part of the line.
LineViews byte_lines(std::string_view bytes) {
  LineViews lines;
  while (!bytes.empty()) {
    lines.push_back(bytes.substr(0, std::min(bytes.find('\n'), bytes.size() - 1) + 1));
    bytes.remove_prefix(lines.back().size());
  }
  return lines;
}

std::string header_name(const std::string& path) {
  const bool readable = is_utf8(path);
  std::string escaped;
  for (const unsigned char byte : path) {
    if (byte < ' ' || byte == '"' || byte == '\\' || (byte > '~' && !readable)) {
      escaped += fmt::format("\\{:03o}", byte);
    } else {
      escaped += static_cast<char>(byte);
    }
  }
  return escaped == path && path.find(' ') == std::string::npos ? path : '"' + escaped + '"';
}

// `growth` is how many lines the hunks before it added, and is kept up to date.
std::string hunk(const LineViews& lines, std::span<const LineChange> changes, size_t context,
                 size_t& growth) {
  std::string body;
  const auto add = [&](char sign, std::string_view line) {
    body.append(1, sign).append(line);
    if (!line.ends_with('\n')) body += "\n\\ No newline at end of file\n";
  };
  const size_t first =
      first_index(changes.front()) - std::min(context, first_index(changes.front()));
  const size_t end = std::min(end_index(changes.back()) + context, lines.size());
  const size_t new_first = first + growth;
  size_t next = first;
  for (const LineChange& change : changes) {
    for (; next < first_index(change); ++next) add(' ', lines[next]);
    for (; next < end_index(change); ++next) add('-', lines[next]);
    for (const std::string& line : change.added) add('+', line);
    growth += change.added.size() - change.removed.size();
  }
  for (; next < end; ++next) add(' ', lines[next]);
  // An empty range is named by the line before it.
  const auto range = [](size_t from, size_t to) {
    return fmt::format("{},{}", to > from ? from + 1 : from, to - from);
  };
  return fmt::format("@@ -{} +{} @@\n{}", range(first, end), range(new_first, end + growth), body);
}

std::string hunks(const LineViews& lines, std::span<const LineChange> changes, size_t context) {
  std::string text;
  size_t growth = 0;
  while (!changes.empty()) {
    size_t count = 1;
    while (count < changes.size() &&
           first_index(changes[count]) <= end_index(changes[count - 1]) + 2 * context) {
      ++count;
    }
    text += hunk(lines, changes.first(count), context, growth);
    changes = changes.subspan(count);
  }
  return text;
}

}  // namespace

std::vector<LineChange> line_changes(std::string_view before, std::string_view after) {
  return changes_between(split_lines(before), split_lines(after));
}

std::string unified_diff(const std::string& name, std::string_view saved,
                         const std::vector<LineChange>& changes) {
  constexpr size_t kUsualContext = 3;
  const std::string edited = edited_bytes(saved, changes);
  const LineViews lines = byte_lines(saved);
  const std::vector<LineChange> byte_changes = changes_between(lines, byte_lines(edited));
  const std::string header =
      fmt::format("--- {}\n+++ {}\n", header_name("a/" + name), header_name("b/" + name));
  // Less context is worth it if the patch can then travel as text.
  for (size_t less = 0; less <= kUsualContext; ++less) {
    const std::string text = hunks(lines, byte_changes, kUsualContext - less);
    if (is_utf8(text)) return header + text;
  }
  return header + hunks(lines, byte_changes, kUsualContext);
}

}  // namespace grader::source
