#include "grader/repair/trimming.h"

#include "grader/base/pool.h"
#include "grader/base/text.h"
#include "grader/source/patch.h"

namespace grader::repair {
namespace {

using Changes = std::vector<source::LineChange>;

// Each line that gives way to one other is a change of its own.
Changes line_by_line(const Changes& changes) {
  Changes single;
  for (const source::LineChange& change : changes) {
    if (change.removed.size() != change.added.size()) single.push_back(change);
    for (size_t i = 0; change.removed.size() == change.added.size() && i < change.added.size(); ++i)
      single.push_back({change.line + static_cast<int>(i), {change.removed[i]}, {change.added[i]}});
  }
  return single;
}

std::string with_changes(const std::string& text, const Changes& changes) {
  const std::vector<std::string_view> old = split_lines(text);
  std::vector<std::string> lines(old.begin(), old.end());
  for (auto change = changes.rbegin(); change != changes.rend(); ++change) {
    const auto first = lines.begin() + change->line - 1;
    lines.insert(lines.erase(first, first + std::ssize(change->removed)), change->added.begin(),
                 change->added.end());
  }
  return join(lines, "\n") + (text.ends_with('\n') ? "\n" : "");
}

}  // namespace

std::string without_needless_changes(const Editable& program, const std::string& original,
                                     const std::string& edited, const ScreeningSet& cases, int jobs,
                                     const search::Budget& budget) {
  constexpr size_t kMostBuilds = 12;
  Changes kept = line_by_line(source::line_changes(original, edited));
  const size_t at_first = kept.size();
  const auto is_enough = [&](const Changes& changes) {
    const QuickRun run = program.build_alone(with_changes(original, changes));
    return run != nullptr &&
           std::ranges::all_of(cases.entries, [&](const ScreeningSet::Entry& entry) {
             return budget.seconds_left() > 0 && run(entry.test, cases.ample_seconds).passed();
           });
  };
  // Halves are left out first, then ever smaller parts.
  size_t builds = 0;
  for (size_t parts = 2;
       kept.size() > 1 && builds + parts <= kMostBuilds && budget.seconds_left() > 0;) {
    std::vector<std::optional<Changes>> rests(parts);
    run_each(jobs, parts, [&](size_t part) {
      Changes rest = kept;
      rest.erase(rest.begin() + kept.size() * part / parts,
                 rest.begin() + kept.size() * (part + 1) / parts);
      if (is_enough(rest)) rests[part] = std::move(rest);
    });
    builds += parts;
    const auto found =
        std::ranges::find_if(rests, [](const auto& rest) { return rest.has_value(); });
    if (found == rests.end() && parts >= kept.size()) break;
    if (found != rests.end()) kept = found->value();
    parts = found != rests.end() ? 2 : std::min(2 * parts, kept.size());
  }
  return kept.size() == at_first ? edited : with_changes(original, kept);
}

}  // namespace grader::repair
