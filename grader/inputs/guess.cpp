#include "grader/inputs/guess.h"

#include <algorithm>
#include <functional>

#include "grader/base/error.h"
#include "grader/base/interrupt.h"
#include "grader/base/text.h"
#include "grader/infer/infer.h"
#include "grader/input/record.h"

namespace grader::inputs {
namespace {

// How many trial inputs the reference reads well before it has misread two.
int trial_score(const input::Description& description, const SecondLook& second_look, int trials) {
  constexpr double kSecondsForATrial = 0.5;
  int good = 0;
  for (int trial = 0; trial < trials && trial - good < 2; ++trial) {
    good += second_look.reads_well(input::generate_input(description, {1 + trial}, trial),
                                   kSecondsForATrial);
  }
  return good;
}

class GuessedSearch : public CaseSource {
 public:
  GuessedSearch(const Guess& guess, const Validation& validation, SearchParts parts, uint64_t seed)
      : parts_(std::move(parts)),
        cases_within_(guess.beyond_samples ? kCasesWithinSamples : UINT64_MAX) {
    for (const input::Description* description : guess.descriptions())
      stages_.push_back(stage_of(*description, validation, seed));
  }

  PendingCase next() override {
    const bool within = count_ < cases_within_;
    const uint64_t index = within ? count_ : count_ - cases_within_;
    ++count_;
    const Stage& stage = within ? stages_.front() : stages_.back();
    return
        [this, make = index < stage.first.size() ? stage.first[index].make : stage.rest->next()] {
          std::optional<Case> made = make();
          if (!made || made->answer || made->unanswerable) return made;
          made->group = kSearchGroup;
          return parts_.answered(std::move(*made));
        };
  }

  uint64_t cases_as_certain(uint64_t count) const override {
    return stages_.size() > 1 && count <= cases_within_ ? cases_within_ - count : UINT64_MAX;
  }

  std::vector<Note> notes() const override {
    std::vector<Note> notes = parts_.notes();
    for (const Stage& stage : stages_) {
      for (const Note& note : stage.maker->notes()) add_note(notes, note);
    }
    if (count_ > cases_within_) {
      notes.push_back(
          {"beyond-samples", phrase("The first {} guessed inputs stayed within the ranges of the "
                                    "samples. Later ones went beyond them.",
                                    kCasesWithinSamples)});
    }
    return notes;
  }

 private:
  // The first inputs keep to the samples' ranges, where a guess is likeliest to be valid.
  static constexpr uint64_t kCasesWithinSamples = 160;

  struct Stage {
    std::unique_ptr<CaseMaker> maker;
    Suite first;
    std::unique_ptr<CaseSource> rest;
  };

  Stage stage_of(const input::Description& description, const Validation& validation,
                 uint64_t seed) const {
    Stage stage{case_maker(description, validation)};
    stage.first = generated_suite(*stage.maker, seed);
    stage.rest = generated_search({stage.maker.get(), parts_.answered, parts_.small_inputs}, seed);
    return stage;
  }

  SearchParts parts_;
  uint64_t cases_within_;
  std::vector<Stage> stages_;
  uint64_t count_ = 0;
};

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
    if (contains(samples, input) || describes(guess.within_samples, input)) continue;
    added += input.size();
    samples.push_back(std::move(input));
  }
  return samples.size() > before;
}

}  // namespace

std::vector<const input::Description*> Guess::descriptions() const {
  if (!beyond_samples) return {&within_samples};
  return {&within_samples, &*beyond_samples};
}

std::optional<Guess> best_guess(const std::vector<std::string>& samples,
                                const SecondLook* second_look) {
  constexpr int kTrials = 6;
  const std::vector<infer::Hypothesis> hypotheses = infer::hypotheses_from({samples});
  if (hypotheses.empty()) return std::nullopt;
  const infer::Hypothesis* best = hypotheses.data();
  int best_score = -1;
  for (const infer::Hypothesis& hypothesis : hypotheses) {
    if (second_look == nullptr || hypotheses.size() == 1 || best_score >= kTrials - 1) break;
    const int score = trial_score(hypothesis.tightest.description, *second_look, kTrials);
    if (score <= best_score) continue;
    best = &hypothesis;
    best_score = score;
  }
  return Guess{best->tightest.text, best->tightest.description,
               best->describe(infer::beyond_samples, {}).value_or(best->tightest).description};
}

std::optional<Guess> guess_for_stored(const ProblemSpec& spec, const SecondLook* second_look) {
  std::vector<std::pair<uintmax_t, fs::path>> inputs;
  inputs.reserve(spec.stored.size());
  for (const StoredCase& stored : spec.stored)
    inputs.emplace_back(fs::file_size(stored.input), stored.input);
  std::ranges::sort(inputs, std::greater());
  std::vector<std::string> samples = sample_inputs(spec);
  for (;;) {
    std::optional<Guess> guess = best_guess(samples, second_look);
    if (!guess || !add_rejected(*guess, inputs, samples)) return guess;
  }
}

bool describes(const input::Description& description, const std::string& input) {
  try {
    input::read_record(description, input, "");
    return true;
  } catch (const UsageError&) {
    return false;
  }
}

std::unique_ptr<CaseSource> guessed_search(const Guess& guess, const Validation& validation,
                                           SearchParts parts, uint64_t seed) {
  return std::make_unique<GuessedSearch>(guess, validation, std::move(parts), seed);
}

}  // namespace grader::inputs
