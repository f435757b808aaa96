#include "grader/inputs/layout_trial.h"

#include <algorithm>
#include <set>

#include "grader/input/dimensions.h"
#include "grader/input/generate.h"

namespace grader::inputs {
namespace {

constexpr int kTrials = 5;

void collect_count_names(const input::Fields& fields, std::set<std::string>& names) {
  for (const auto& field : fields) {
    if (field->is_count) names.insert(field->name);
    collect_count_names(field->block, names);
  }
}

// Only the counts leave the samples' ranges, since other values may upset the reference.
input::Description with_free_counts(const infer::Hypothesis& hypothesis) {
  std::set<std::string> counts;
  collect_count_names(hypothesis.tightest.description.fields, counts);
  const auto choice = [&](const infer::Rule& rule) {
    const bool pins = rule.kind == infer::Rule::kRange || rule.kind == infer::Rule::kEquals;
    return rule.source != infer::Source::kReference && !(pins && counts.contains(rule.subject));
  };
  return hypothesis.describe(choice, {}).value_or(hypothesis.tightest).description;
}

// Of a few draws, the one with most counts that are above 1 and not yet `used`, as they then are.
std::string trial_input(const input::Description& description, int trial, std::set<int64_t>& used) {
  constexpr int kDraws = 12;
  std::string best;
  std::set<int64_t> best_counts;
  for (int draw = 0; draw < kDraws; ++draw) {
    std::string made = input::generate_input(description, {3 + trial}, trial * kDraws + draw);
    std::set<int64_t> counts;
    for (const Dimension& count : input::scalable_input(description, made).dimensions) {
      if (count.is_count && count.value > 1 && !used.contains(count.value))
        counts.insert(count.value);
    }
    if (draw > 0 && counts.size() <= best_counts.size()) continue;
    best = std::move(made);
    best_counts = std::move(counts);
  }
  used = std::move(best_counts);
  return best;
}

// How many trial inputs the reference reads exactly before it has misread two.
int trial_score(const infer::Hypothesis& hypothesis, const SecondLook& second_look) {
  const input::Description description = with_free_counts(hypothesis);
  std::set<int64_t> used;
  int good = 0;
  try {
    for (int trial = 0; trial < kTrials && trial - good < 2; ++trial)
      good += second_look.reads_exactly(trial_input(description, trial, used)) ? 1 : 0;
  } catch (const UsageError&) {
    // It cannot make an input of this size, which counts against it.
  }
  return good;
}

}  // namespace

size_t best_read(const std::vector<infer::Hypothesis>& hypotheses, const SecondLook& second_look) {
  if (hypotheses.size() < 2) return 0;
  size_t best = 0;
  int best_score = trial_score(hypotheses[0], second_look);
  for (size_t place = 1; place < hypotheses.size() && best_score < kTrials - 1; ++place) {
    const int score = trial_score(hypotheses[place], second_look);
    if (score <= best_score + 1) continue;
    best = place;
    best_score = score;
  }
  return best;
}

}  // namespace grader::inputs
