#include "grader/input/infer/infer.h"

#include <algorithm>

#include "grader/input/generate.h"
#include "grader/input/infer/writer.h"
#include "grader/input/record.h"

namespace grader::input {
namespace inference {
namespace {

constexpr size_t kMostCandidates = 5;

struct Candidate {
  Layout layout;
  std::vector<Rows> rows;
  double cost;
};

bool counts_are_whole(const Layout& layout, const std::vector<Rows>& rows) {
  for (size_t index = 0; index < rows.size(); ++index) {
    const Step& step = layout.steps[index];
    for (int i = 0; i < step.singles; ++i) {
      const auto is_whole = [&](const Row& row) { return row.line->tokens[i].integer.has_value(); };
      if (layout.counts_with(step.first_value + i) && !std::ranges::all_of(rows[index], is_whole))
        return false;
    }
  }
  return true;
}

// Guessed rules can contradict each other, or leave too few inputs for the generator to find.
bool is_usable(const std::string& yaml, const std::vector<std::string>& samples) {
  try {
    const Description description = Description::parse(Yaml::parse(yaml, "input.yaml"));
    for (const std::string& sample : samples) read_record(description, sample, "sample");
    for (int seed = 0; seed < 4; ++seed) generate_input(description, {.size = 3 * seed}, seed);
    return true;
  } catch (const UsageError&) {
    return false;
  }
}

// With as many kinds of rule as can be used.
std::optional<Inferred> describe(const Candidate& candidate,
                                 const std::vector<std::string>& samples) {
  for (const Rules rules :
       {Rules::kConditions, Rules::kAcrossRows, Rules::kOfValues, Rules::kNone}) {
    const std::string within =
        write_description(candidate.layout, candidate.rows, rules, false).yaml;
    if (!is_usable(within, samples)) continue;
    const std::string beyond =
        write_description(candidate.layout, candidate.rows, rules, true).yaml;
    return Inferred{within, is_usable(beyond, samples) ? beyond : within};
  }
  return std::nullopt;
}

std::vector<Inferred> likeliest(const std::vector<std::string>& samples) {
  std::vector<std::string> texts;
  texts.reserve(samples.size());
  for (const std::string_view sample : samples)
    texts.emplace_back(sample.substr(sample.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  std::vector<Sample> lines;
  lines.reserve(texts.size());
  for (const std::string& text : texts) lines.push_back(sample_of(text));

  std::vector<Candidate> candidates;
  for (Layout& layout : find_layouts(lines)) {
    std::vector<Rows> rows = read_samples(layout, lines, true)->rows;
    if (!counts_are_whole(layout, rows)) continue;
    const double cost =
        layout.cost - write_description(layout, rows, Rules::kOfValues, false).evidence;
    candidates.push_back({std::move(layout), std::move(rows), cost});
  }
  std::ranges::stable_sort(candidates, {}, &Candidate::cost);

  std::vector<Inferred> descriptions;
  for (const Candidate& candidate : candidates) {
    const auto found = describe(candidate, texts);
    if (found &&
        std::ranges::count(descriptions, found->within_samples, &Inferred::within_samples) == 0)
      descriptions.push_back(*found);
    if (descriptions.size() == kMostCandidates) break;
  }
  return descriptions;
}

}  // namespace
}  // namespace inference

std::vector<Inferred> infer_descriptions(const std::vector<std::string>& samples) {
  return inference::likeliest(samples);
}

}  // namespace grader::input
