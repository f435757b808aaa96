#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::source {

// Lines of a source, without their ends, that give way to others.
struct LineChange {
  // The first that is removed, counted from 1. With none, the one that `added` goes before.
  int line = 0;
  std::vector<std::string> removed;
  std::vector<std::string> added;

  bool operator==(const LineChange&) const = default;
};

// The fewest changes that turn one text into the other, in order.
std::vector<LineChange> line_changes(std::string_view before, std::string_view after);

// A unified diff that `patch -p1` applies to the file `name`, whose bytes are `saved`. The changes
// are to decode_text(saved). The file keeps its encoding and its line ends, unless those cannot
// hold the new text; then it becomes UTF-8 with LF.
std::string unified_diff(const std::string& name, std::string_view saved,
                         const std::vector<LineChange>& changes);

}  // namespace grader::source
