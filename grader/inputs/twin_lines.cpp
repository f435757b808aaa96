#include "grader/inputs/twin_lines.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "grader/base/text.h"

namespace grader::inputs {
namespace {

struct LinePairs {
  // Of lines with as many words, which could have been the same.
  size_t alike = 0;
  bool has_twins = false;
};

// Single numbers and letters repeat as a matter of course.
LinePairs line_pairs_in(std::string_view input) {
  LinePairs pairs;
  std::unordered_set<std::string_view> seen;
  std::map<size_t, size_t> by_width;
  for (const std::string_view line : split_lines(input)) {
    if (line.size() < 3 || parse_number(line)) continue;
    pairs.alike += by_width[std::ranges::count(line, ' ')]++;
    pairs.has_twins |= !seen.insert(line).second;
  }
  return pairs;
}

}  // namespace

bool TwinLines::sets_aside(const std::string& input) const {
  constexpr size_t kFewestPairs = 3;
  const bool avoided = samples_avoid_them_.get([this] {
    size_t alike = 0;
    for (const std::string& sample : sample_inputs(spec_)) {
      const LinePairs pairs = line_pairs_in(sample);
      if (pairs.has_twins) return false;
      alike += pairs.alike;
    }
    return alike >= kFewestPairs;
  });
  if (!avoided || !line_pairs_in(input).has_twins) return false;
  const std::lock_guard lock(mutex_);
  if (shortest_.empty() || std::pair(input.size(), input) < std::pair(shortest_.size(), shortest_))
    shortest_ = input;
  return true;
}

std::optional<Note> TwinLines::note() const {
  const std::lock_guard lock(mutex_);
  if (shortest_.empty()) return std::nullopt;
  return Note{
      "twin-lines",
      phrase(
          "The program also fails or differs where two lines of the input are the same, as in no "
          "sample. That matters only if the problem allows it: {}",
          clip(with_replaced(trim(shortest_), "\n", " / "), 120))};
}

}  // namespace grader::inputs
