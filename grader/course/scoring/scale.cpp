#include "grader/course/scoring/scale.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/course/intake/platforms/worksheet.h"

namespace grader::course {

Scale worksheet_scale(const std::vector<CsvRow>& worksheet, Scale chosen) {
  const auto columns = worksheet_columns(worksheet);
  if (!columns) return {};
  std::vector<std::string> words;
  if (columns->grade + 1 < worksheet[1].size()) {
    for (const std::string_view line : split_lines(worksheet[1][columns->grade + 1]))
      words.emplace_back(trim(line));
  }
  if (words.size() < 2) {
    if (chosen.empty()) return {};
    throw UsageError("the assignment has a scale, but the worksheet takes points");
  }
  for (const ScaleStep& step : chosen) {
    if (contains(words, step.word)) continue;
    throw UsageError(fmt::format("the assignment's scale has '{}', but the worksheet's has only {}",
                                 step.word, join(words, ", ")));
  }
  if (chosen.empty()) {
    for (size_t i = 0; i < words.size(); ++i)
      chosen.push_back({words[i], 100.0 * i / words.size()});
  }
  std::ranges::stable_sort(chosen, {}, &ScaleStep::from);
  if (chosen.front().from > 0) chosen.insert(chosen.begin(), {words.front(), 0});
  return chosen;
}

}  // namespace grader::course
