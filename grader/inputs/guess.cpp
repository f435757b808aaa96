#include "grader/inputs/guess.h"

#include <algorithm>
#include <functional>

#include "grader/base/interrupt.h"
#include "grader/base/text.h"
#include "grader/infer/odd_sample.h"
#include "grader/infer/wording.h"
#include "grader/inputs/layout_trial.h"
#include "grader/inputs/reference_source.h"

namespace grader::inputs {
namespace {

InputRules::Source shown_source(infer::Source source) {
  switch (source) {
    case infer::Source::kUser:
      return InputRules::Source::kUser;
    case infer::Source::kStatement:
      return InputRules::Source::kStatement;
    case infer::Source::kReference:
      return InputRules::Source::kReference;
    case infer::Source::kConvention:
      return InputRules::Source::kConvention;
    default:
      return InputRules::Source::kSamples;
  }
}

// Adds stored inputs that the guess rejects, and returns whether there were any. The largest
// settle the most, so they come first. The samples about double at most, which spares the rest of
// a large set and keeps the rounds few.
bool add_rejected(const Guess& guess, const std::vector<std::pair<uintmax_t, fs::path>>& inputs,
                  std::vector<std::string>& samples) {
  size_t allowance = 256 << 10;
  for (const std::string& sample : samples) allowance += sample.size();
  const size_t before = samples.size();
  size_t added = 0;
  for (const auto& [bytes, file] : inputs) {
    if (added >= allowance) break;
    throw_if_interrupted();
    std::string input = tidy_text(read_file(file));
    if (contains(samples, input) || describes(*guess.descriptions()[0], input)) continue;
    added += input.size();
    samples.push_back(std::move(input));
  }
  return samples.size() > before;
}

// Takes it out of the samples. Null if there is none.
const StoredCase* take_odd_case(const ProblemSpec& spec, std::vector<std::string>& samples) {
  const std::optional<size_t> place = infer::odd_sample(samples);
  if (!place) return nullptr;
  const auto odd = std::ranges::find(spec.stored, samples[*place], [](const StoredCase& stored) {
    return tidy_text(read_file(stored.input));
  });
  samples.erase(samples.begin() + static_cast<std::ptrdiff_t>(*place));
  return odd == spec.stored.end() ? nullptr : &*odd;
}

}  // namespace

std::vector<const input::Description*> Guess::descriptions() const {
  std::vector<const input::Description*> all;
  if (saved_) all.push_back(&*saved_);
  if (!ladder_) return all;
  for (const infer::Rung& rung : ladder_->rungs()) all.push_back(&rung.description);
  return all;
}

size_t Guess::looseness(const std::string& input) const {
  const auto all = descriptions();
  const auto allows = [&](const input::Description* one) { return describes(*one, input); };
  return std::ranges::find_if(all, allows) - all.begin();
}

InputRules Guess::rules_of(const infer::Inferred& rung) const {
  const infer::Hypothesis& hypothesis = ladder()->hypothesis();
  InputRules rules{.unread = hypothesis.unread, .limits_known = hypothesis.limits_known};
  auto origins = hypothesis.origins ? hypothesis.origins() : std::map<std::string, std::string>();
  for (const infer::Wording& wording : infer::wordings_of(rung.rules)) {
    rules.rules.push_back(
        {wording.text, shown_source(wording.source), origins[wording.text.english]});
  }
  return rules;
}

std::vector<Phrase> Guess::broken_rules(const std::string& input) const {
  const size_t rung = looseness(input);
  if (!ladder_ || rung == ladder_->rungs().size()) return {};
  std::vector<Phrase> broken;
  for (const infer::Rule& rule : ladder_->broken_by(input, rung)) {
    for (infer::Wording& wording : infer::wordings_of({rule}))
      broken.push_back(std::move(wording.text));
  }
  return broken;
}

std::optional<Guess> best_guess(infer::Evidence evidence, const SecondLook* second_look) {
  if (second_look != nullptr)
    evidence.reads_as_numbers = std::bind_front(&SecondLook::reads_as_numbers, second_look);
  std::vector<infer::Hypothesis> hypotheses = infer::hypotheses_from(std::move(evidence));
  if (hypotheses.empty()) return std::nullopt;
  const size_t best = second_look == nullptr ? 0 : best_read(hypotheses, *second_look);
  return Guess(std::move(hypotheses[best]));
}

std::optional<Guess> guess_for(const ProblemSpec& spec, const SecondLook* second_look) {
  infer::Evidence evidence{sample_inputs(spec), spec.stated_input, spec.stated_limits};
  if (second_look != nullptr) evidence.reference = read_reference_source(second_look->source());
  const StoredCase* odd = take_odd_case(spec, evidence.samples);
  std::vector<std::pair<uintmax_t, fs::path>> inputs;
  for (const StoredCase& stored : spec.stored) {
    if (&stored != odd && !stored.make_input)
      inputs.emplace_back(fs::file_size(stored.input), stored.input);
  }
  std::ranges::sort(inputs, std::greater());
  for (;;) {
    std::optional<Guess> guess = best_guess(evidence, second_look);
    if (guess && odd != nullptr) guess->odd_case = odd->name;
    if (!guess || !add_rejected(*guess, inputs, evidence.samples)) return guess;
  }
}

}  // namespace grader::inputs
