#pragma once

#include "grader/base/text.h"
#include "grader/source/patch.h"

namespace grader::source {

// Whether the changes are in order, show lines that `before` really has there, and give `after`.
inline bool changes_lead_to(std::string_view before, const std::vector<LineChange>& changes,
                            std::string_view after) {
  const std::vector<std::string_view> lines = split_lines(before);
  std::vector<std::string_view> made;
  size_t next = 0;
  for (const LineChange& change : changes) {
    if (change.line < 1 || change.removed == change.added) return false;
    const size_t first = change.line - 1;
    if (first < next || first + change.removed.size() > lines.size()) return false;
    while (next < first) made.push_back(lines[next++]);
    for (const std::string& removed : change.removed) {
      if (removed != lines[next++]) return false;
    }
    made.insert(made.end(), change.added.begin(), change.added.end());
  }
  while (next < lines.size()) made.push_back(lines[next++]);
  return made == split_lines(after);
}

}  // namespace grader::source
