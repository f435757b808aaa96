#include "grader/outside/guess.h"

#include "grader/base/error.h"
#include "grader/input/infer/infer.h"
#include "grader/input/record.h"

namespace grader::outside {
namespace {

input::Description parsed_guess(const std::string& text) {
  return input::Description::parse(Yaml::parse(text, "the inferred description"));
}

// How many trial inputs the reference reads well before it has misread two.
int trial_score(const Guess& guess, const SecondLook& second_look, int trials) {
  constexpr double kSecondsForATrial = 0.5;
  int good = 0;
  for (int trial = 0; trial < trials && trial - good < 2; ++trial) {
    good += second_look.reads_well(input::generate_input(guess.within_samples, {1 + trial}, trial),
                                   kSecondsForATrial);
  }
  return good;
}

class GuessedSearch : public CaseSource {
 public:
  GuessedSearch(const Guess& guess, const Validation& validation, SearchParts parts, uint64_t seed)
      : parts_(std::move(parts)),
        within_(stage_of(guess.within_samples, validation, seed)),
        beyond_(stage_of(guess.beyond_samples, validation, seed)) {}

  PendingCase next() override {
    const bool within = count_ < kCasesWithinSamples;
    const uint64_t index = within ? count_ : count_ - kCasesWithinSamples;
    ++count_;
    const Stage& stage = within ? within_ : beyond_;
    if (index >= stage.first.size()) return stage.rest->next();
    return [this, &place = stage.first[index]] {
      std::optional<Case> made = place.make();
      if (made) made->group = kSearchGroup;
      return made ? parts_.answered(std::move(*made)) : std::nullopt;
    };
  }

  uint64_t cases_as_certain(uint64_t count) const override {
    return count <= kCasesWithinSamples ? kCasesWithinSamples - count : UINT64_MAX;
  }

  std::vector<Note> notes() const override {
    std::vector<Note> notes = parts_.notes();
    for (const Stage* stage : {&within_, &beyond_}) {
      for (const Note& note : stage->maker->notes()) add_note(notes, note);
    }
    if (count_ > kCasesWithinSamples) {
      notes.push_back(
          {"beyond-samples", phrase("The first {} guessed inputs stayed within the ranges of the "
                                    "samples. Later ones went beyond them.",
                                    kCasesWithinSamples)});
    }
    return notes;
  }

 private:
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
    stage.rest = generated_search({.maker = stage.maker.get(), .answered = parts_.answered}, seed);
    return stage;
  }

  SearchParts parts_;
  Stage within_;
  Stage beyond_;
  uint64_t count_ = 0;
};

}  // namespace

std::optional<Guess> best_guess(const std::vector<std::string>& samples,
                                const SecondLook* second_look) {
  constexpr int kTrials = 6;
  const std::vector<input::Inferred> candidates = input::infer_descriptions(samples);
  std::optional<Guess> best;
  int best_score = -1;
  for (const input::Inferred& candidate : candidates) {
    Guess guess{candidate.within_samples, parsed_guess(candidate.within_samples),
                parsed_guess(candidate.beyond_samples)};
    if (second_look == nullptr || candidates.size() == 1) return guess;
    const int score = trial_score(guess, *second_look, kTrials);
    if (score >= kTrials - 1) return guess;
    if (score <= best_score) continue;
    best = std::move(guess);
    best_score = score;
  }
  return best;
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

}  // namespace grader::outside
