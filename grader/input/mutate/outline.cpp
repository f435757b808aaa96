#include "grader/input/mutate/outline.h"

#include "grader/base/text.h"
#include "grader/input/domain.h"

namespace grader::input {
namespace {

// One reading, from the top down.
class OutlineReader {
 public:
  OutlineReader(const TokenLines& lines, const std::vector<size_t>& alike, Random& random)
      : lines_(lines), alike_(alike), random_(random) {}

  Outline read() {
    for (size_t line = 0; line < lines_.size(); line += outline_.sections.back().lines) {
      const std::vector<Section> options = announced_at(line);
      const Section section = options.empty() || (lines_[line].size() < 4 && random_.chance(0.15))
                                  ? heading_at(line)
                                  : random_.pick(options);
      for (const int count : {section.down, section.across}) {
        if (count >= 0) outline_.counts[count].used = true;
      }
      outline_.sections.push_back(section);
    }
    find_tests();
    return std::move(outline_);
  }

 private:
  using Section = Outline::Section;

  static constexpr size_t kLongestHeading = 6;
  static constexpr int kCountsInSight = 8;

  Section heading_at(size_t line) {
    const auto& tokens = lines_[line];
    const auto add = [&](size_t token) {
      const int64_t value = parse_integer(tokens[token]).value_or(0);
      if (value > 0) outline_.counts.push_back({line, token, static_cast<size_t>(value)});
    };
    if (tokens.size() > 1 && parse_integer(tokens[0]) == std::ssize(tokens) - 1 &&
        (tokens.size() > 4 || (line + 1 == lines_.size() && random_.chance(0.3)))) {
      add(0);
      return {.first = line, .across = static_cast<int>(outline_.counts.size()) - 1, .led = true};
    }
    for (size_t token = 0; tokens.size() <= kLongestHeading && token < tokens.size(); ++token)
      add(token);
    return {line};
  }

  // The counts of the latest heading come first, and hide earlier ones of the same value.
  std::vector<int> counts_in_sight() const {
    const auto& counts = outline_.counts;
    std::vector<int> found;
    for (int i = static_cast<int>(counts.size()) - 1;
         i >= 0 && i + kCountsInSight >= std::ssize(counts); --i) {
      const auto hides = [&](int later) {
        return counts[later].value == counts[i].value && counts[later].line != counts[i].line;
      };
      if (std::ranges::none_of(found, hides)) found.push_back(i);
    }
    return found;
  }

  std::vector<Section> announced_at(size_t line) {
    const std::vector<int> counts = counts_in_sight();
    const auto& tokens = lines_[line];
    std::vector<Section> rows;
    for (const int count : counts) {
      const size_t value = outline_.counts[count].value;
      if (tokens.size() == value) rows.push_back({.first = line, .across = count});
      if (tokens.size() == 1 && tokens[0].size() == value &&
          (value > 3 || tokens[0].find_first_not_of("01") == std::string::npos ||
           !parse_integer(tokens[0])))
        rows.push_back({.first = line, .across = count, .in_characters = true});
    }
    std::vector<Section> options = rows;
    for (const int count : counts) {
      const size_t value = outline_.counts[count].value;
      if (is_tree(line, value))
        options.push_back({.first = line, .lines = value - 1, .down = count, .tree = true});
      if (value > alike_[line] && value != lines_.size() - line) continue;
      // Short rows often match a count by chance.
      const bool table = !rows.empty() && value <= alike_[line] &&
                         (tokens.size() > 3 || tokens.size() == 1 || random_.chance(0.4));
      Section section = table ? random_.pick(rows) : Section{line};
      section.lines = value;
      section.down = count;
      options.push_back(section);
    }
    return options;
  }

  bool is_tree(size_t first, size_t nodes) const {
    if (nodes < 2 || alike_[first] < nodes - 1 || !Interval{2, 3}.holds(std::ssize(lines_[first])))
      return false;
    std::vector<bool> seen(nodes);
    for (size_t line = first; line + 1 < first + nodes; ++line) {
      for (const size_t end : {0, 1}) {
        const int64_t node = parse_integer(lines_[line][end]).value_or(0);
        if (node < 1 || static_cast<size_t>(node) > nodes) return false;
        seen[node - 1] = true;
      }
    }
    return std::ranges::count(seen, false) == 0;
  }

  void find_tests() {
    if (outline_.counts.empty() || lines_[0].size() != 1) return;
    Outline::Count& count = outline_.counts[0];
    std::vector<size_t> headings;
    for (const Section& section : outline_.sections) {
      if (section.first > 0 && !section.announced()) headings.push_back(section.first);
    }
    if (count.used || count.line > 0 || headings.empty() || headings[0] != 1 ||
        headings.size() % count.value != 0)
      return;
    count.used = true;
    for (size_t i = 0; i < headings.size(); i += headings.size() / count.value)
      outline_.tests.push_back(headings[i]);
    outline_.tests.push_back(lines_.size());
  }

  const TokenLines& lines_;
  const std::vector<size_t>& alike_;
  Random& random_;
  Outline outline_;
};

// Lower is better: few sections, and few tokens that neither announce nor are announced.
int64_t unexplained(const Outline& outline, const TokenLines& lines) {
  int64_t cost = std::ssize(outline.sections);
  for (const Outline::Section& section : outline.sections)
    cost += section.announced() ? 0 : 2 * std::ssize(lines[section.first]);
  return cost - 2 * std::ranges::count(outline.counts, true, &Outline::Count::used);
}

}  // namespace

Outline guess_outline(const TokenLines& lines, Random& random) {
  // For each line, how many in a row from it on have as many tokens.
  std::vector<size_t> alike(lines.size(), 1);
  for (size_t line = lines.size(); line-- > 1;) {
    if (lines[line - 1].size() == lines[line].size()) alike[line - 1] += alike[line];
  }
  constexpr int kReadings = 5;
  Outline best = OutlineReader(lines, alike, random).read();
  for (int reading = 1; reading < kReadings; ++reading) {
    Outline next = OutlineReader(lines, alike, random).read();
    if (unexplained(next, lines) < unexplained(best, lines)) best = std::move(next);
  }
  return best;
}

}  // namespace grader::input
