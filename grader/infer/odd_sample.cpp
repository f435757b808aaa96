#include "grader/infer/odd_sample.h"

#include <algorithm>

#include "grader/infer/layout.h"

namespace grader::infer {
namespace {

// Nothing in it is free text, or runs on until the line or the input happens to end.
bool is_definite(const Layout& layout) {
  return std::ranges::none_of(layout.steps, [](const Step& step) {
    return step.kind == Step::kText || (step.count.form == Count::kFree && step.until == nullptr);
  });
}

bool reads_whole(const Layout& layout, const Sample& sample) {
  const std::vector<Sample> only = {sample};
  const std::optional<Reading> reading = read_samples(layout, only, false);
  return reading && reading->stops.size() == 1 && reading->stops[0].line == sample.size();
}

}  // namespace

std::optional<size_t> odd_sample(const std::vector<std::string>& texts) {
  constexpr size_t kFewestSamples = 5;
  if (texts.size() < kFewestSamples) return std::nullopt;
  std::vector<Sample> samples;
  samples.reserve(texts.size());
  for (const std::string& text : texts) samples.push_back(sample_of(text));
  const std::vector<Layout> common = find_layouts(samples);
  if (!common.empty() && is_definite(common[0])) return std::nullopt;
  // One of the two halves is without it.
  for (const size_t start : {0, 1}) {
    std::vector<Sample> half;
    for (size_t i = start; i < samples.size(); i += 2) half.push_back(samples[i]);
    const std::vector<Layout> layouts = find_layouts(half);
    // Lists of any length may happen to be equally long but for one, and a single line is such.
    if (layouts.empty() || !is_definite(layouts[0]) || layouts[0].steps.size() < 2) continue;
    const auto is_odd = [&](const Sample& sample) { return !reads_whole(layouts[0], sample); };
    if (std::ranges::count_if(samples, is_odd) == 1)
      return std::ranges::find_if(samples, is_odd) - samples.begin();
  }
  return std::nullopt;
}

}  // namespace grader::infer
