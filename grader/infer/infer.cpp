#include "grader/infer/infer.h"

#include <algorithm>
#include <memory>

#include "grader/infer/sketch.h"
#include "grader/input/generate.h"
#include "grader/input/record.h"

namespace grader::infer {
namespace {

constexpr size_t kMostHypotheses = 5;

// The lines point into the evidence.
struct Study {
  Evidence evidence;
  std::vector<Sample> samples;
};

struct Candidate {
  std::shared_ptr<const Study> study;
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

void collect_rules(const std::vector<Part>& parts, std::vector<Rule>& rules);

// Guessed rules can contradict each other, or leave too few inputs for the generator to find.
std::optional<Inferred> if_usable(const Sketch& sketch, const Evidence& evidence) {
  std::string text = yaml_of(sketch.block);
  try {
    auto description = input::Description::parse(Yaml::parse(text, "the inferred description"));
    for (const std::string& sample : evidence.samples) read_record(description, sample, "sample");
    for (int seed = 0; seed < 4; ++seed) generate_input(description, {.size = 3 * seed}, seed);
    Inferred inferred{std::move(description), std::move(text)};
    collect_rules(sketch.block, inferred.rules);
    return inferred;
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

void collect_rules(const std::vector<Part>& parts, std::vector<Rule>& rules) {
  for (const Part& part : parts) {
    collect_rules(part.parts, rules);
    rules.insert(rules.end(), part.rules.begin(), part.rules.end());
  }
}

// With as many tiers of rule as can be used.
std::optional<Hypothesis> hypothesis_of(Candidate candidate) {
  for (const Tier tier : {Tier::kConditions, Tier::kRows, Tier::kValues, Tier::kExtents}) {
    const Sketch sketch = sketch_of(candidate.layout, candidate.rows, tier, every_rule);
    auto tightest = if_usable(sketch, candidate.study->evidence);
    if (!tightest) continue;
    Hypothesis hypothesis{.tightest = std::move(*tightest)};
    hypothesis.describe = [tier, kept = std::move(candidate)](const Choice& choice, Reach) {
      return if_usable(sketch_of(kept.layout, kept.rows, tier, choice), kept.study->evidence);
    };
    return hypothesis;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Hypothesis> hypotheses_from(Evidence evidence) {
  const auto study = std::make_shared<Study>(Study{std::move(evidence)});
  for (std::string& text : study->evidence.samples) {
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    study->samples.push_back(sample_of(text));
  }

  std::vector<Candidate> candidates;
  for (Layout& layout : find_layouts(study->samples)) {
    std::vector<Rows> rows = read_samples(layout, study->samples, true)->rows;
    if (!counts_are_whole(layout, rows)) continue;
    const double cost = layout.cost - sketch_of(layout, rows, Tier::kValues, every_rule).credit;
    candidates.push_back({study, std::move(layout), std::move(rows), cost});
  }
  std::ranges::stable_sort(candidates, {}, &Candidate::cost);

  std::vector<Hypothesis> hypotheses;
  for (Candidate& candidate : candidates) {
    auto found = hypothesis_of(std::move(candidate));
    const auto is_same = [&](const Hypothesis& earlier) {
      return earlier.tightest.text == found->tightest.text;
    };
    if (found && std::ranges::none_of(hypotheses, is_same)) hypotheses.push_back(std::move(*found));
    if (hypotheses.size() == kMostHypotheses) break;
  }
  return hypotheses;
}

}  // namespace grader::infer
