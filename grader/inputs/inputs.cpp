#include "grader/inputs/inputs.h"

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/input/mutate/mutators.h"
#include "grader/input/record_passes.h"
#include "grader/input/text_passes.h"
#include "grader/inputs/described_scaler.h"
#include "grader/inputs/ladder_search.h"

namespace grader::inputs {

Inputs::Inputs(const ProblemSpec& spec, const program::Toolchain& toolchain,
               const OutsideProgram* reference)
    : spec_(spec), validation_(spec, toolchain), maker_(case_maker(spec, validation_, toolchain)) {
  if (reference != nullptr) second_look_.emplace(spec, *reference);
}

std::optional<Voucher> Inputs::firm_voucher(const Case& test) const {
  if (test.origin == Origin::kSaved || spec_.find_stored(test) != nullptr) return Voucher::kStored;
  if (!spec_.validators.empty()) return Voucher::kValidator;
  if (test.origin == Origin::kGiven) return Voucher::kUser;
  if (!spec_.generators.empty() && (!spec_.description || test.origin != Origin::kEdited))
    return Voucher::kGenerator;
  if (spec_.description) return Voucher::kDescription;
  if (guess() == nullptr) return Voucher::kUser;
  return std::nullopt;
}

Voucher Inputs::voucher(const Case& test) const {
  if (const std::optional<Voucher> firm = firm_voucher(test)) return *firm;
  if (!describes(*guess()->descriptions()[0], test.input)) return Voucher::kGuessBeyondSamples;
  return guess()->is_stated() ? Voucher::kStatement : Voucher::kGuess;
}

size_t Inputs::looseness(const Case& test) const {
  if (firm_voucher(test) || guess()->descriptions().size() == 1) return 0;
  return guess()->looseness(test.input);
}

std::string Inputs::named_sizes(const std::string& input) const {
  std::vector<const input::Description*> descriptions;
  if (spec_.description) descriptions = {&*spec_.description};
  if (guess() != nullptr) descriptions = guess()->descriptions();
  if (const Probes* made = probes_.peek(); made != nullptr && made->with_large_counts() != nullptr)
    descriptions.push_back(made->with_large_counts());
  std::vector<std::string> sizes;
  for (const Dimension& each : DescribedScaler(descriptions, false).scalable(input).dimensions) {
    if (each.is_count)
      sizes.push_back(each.name + " = " +
                      (each.value < 0 ? std::to_string(each.value) : with_commas(each.value)));
  }
  return join(sizes, ", ");
}

std::optional<Phrase> Inputs::doubt(const Case& test) const {
  if (!second_look_ || voucher(test) < Voucher::kGuess) return std::nullopt;
  if (!spec_.stated_input && !spec_.saved_guess && twin_lines_.sets_aside(test.input))
    return phrase("Two lines of this input are the same, as in no sample, so it may be invalid.");
  if (!discards_.holds(test.input, [&] { return !second_look_->seems_valid(test.input); }))
    return std::nullopt;
  return phrase("The reference misreads this input or trips a sanitizer, so it may be invalid.");
}

void Inputs::prepare_doubts() const {
  if (!second_look_ || !spec_.validators.empty() || guess() == nullptr || guess()->is_stated())
    return;
  if (const std::vector<std::string> samples = sample_inputs(spec_); !samples.empty())
    second_look_->seems_valid(samples.front());
}

bool Inputs::wants_guess() const {
  const bool has_evidence = !spec_.stored.empty() || spec_.stated_input || spec_.stated_limits;
  return spec_.generators.empty() && !spec_.description &&
         (spec_.saved_guess || (spec_.infers_inputs && has_evidence));
}

const Guess* Inputs::guess() const {
  if (!wants_guess()) return nullptr;
  const std::optional<Guess>& guess = guess_.get([this] {
    return spec_.saved_guess ? Guess(*spec_.saved_guess) : guess_for(spec_, second_look());
  });
  return guess ? &*guess : nullptr;
}

Suite Inputs::generated(uint64_t seed) const {
  if (spec_.stored.empty() && maker_ == nullptr && guess() == nullptr) {
    throw UsageError(
        "there are no cases to run: give --generator or --input-format, or in a problem's "
        "folder add samples, input.yaml or a generator");
  }
  return maker_ == nullptr || spec_.finished_data ? Suite() : generated_suite(*maker_, seed);
}

std::unique_ptr<CaseSource> Inputs::search(SearchParts parts, uint64_t seed) const {
  parts.maker = maker_.get();
  parts.small_inputs = small_inputs();
  if (guess() == nullptr) return generated_search(std::move(parts), seed);
  return ladder_search(*guess(), validation_, std::move(parts), sample_inputs(spec_), seed);
}

const Probes* Inputs::probes() const {
  if (ladder() == nullptr || ladder()->hypothesis().limits_known) return nullptr;
  return &probes_.get([this] { return Probes(*ladder()); });
}

// A generator or a validator suggests rules that the description does not state.
const input::SmallInputs* Inputs::small_inputs() const {
  if (!spec_.generators.empty() || !spec_.validators.empty()) return nullptr;
  const auto& written = spec_.description ? spec_.description : spec_.saved_guess;
  const input::Description* description = written && spec_.info.has_reference ? &*written : nullptr;
  if (guess() != nullptr && guess()->is_stated()) description = guess()->descriptions()[0];
  if (description == nullptr) return nullptr;
  const auto& small = small_inputs_.get([&]() -> const auto& { return *description; });
  return small.count() == 0 ? nullptr : &small;
}

const Mutator* Inputs::mutator() const {
  const auto choose = [this]() -> std::unique_ptr<Mutator> {
    const bool validated = !spec_.validators.empty();
    if (spec_.description && (validated || spec_.generators.empty()))
      return input::described_mutator({&*spec_.description});
    if (validated && !(spec_.saved_guess && wants_guess()))
      return spec_.unrun_validators.empty() ? input::text_mutator() : nullptr;
    return guess() == nullptr ? nullptr : input::described_mutator(guess()->descriptions());
  };
  return mutator_.get(choose).get();
}

const Scaler* Inputs::scaler() const {
  const auto choose = [this]() -> std::unique_ptr<Scaler> {
    using Descriptions = std::vector<const input::Description*>;
    // Without a validator, a generator suggests rules that the description does not state.
    if (spec_.description) {
      return std::make_unique<DescribedScaler>(
          Descriptions{&*spec_.description}, !spec_.validators.empty() || spec_.generators.empty());
    }
    if (guess() == nullptr) return nullptr;
    return std::make_unique<DescribedScaler>(
        guess()->descriptions(), ladder() != nullptr && ladder()->hypothesis().limits_known);
  };
  return scaler_.get(choose).get();
}

std::optional<Phrase> Inputs::obstacle_to_reducing() const {
  if (!spec_.info.has_reference && !makes_inputs())
    return phrase("no reference can answer a new input");
  if (spec_.description || guess() != nullptr) return std::nullopt;
  if (!spec_.unrun_validators.empty()) {
    return phrase(
        "an edited input might be invalid, as {} cannot be run and there is no input.yaml",
        join(spec_.unrun_validators, ", "));
  }
  if (!spec_.validators.empty()) return std::nullopt;
  return phrase("an edited input might be invalid, as there is no validator or input description");
}

std::unique_ptr<Reduction> Inputs::reduce(const std::string& input) const {
  const auto within = [&](const input::Description& description) {
    return input::run_passes(input, [&description](const std::string& current) {
      return input::record_passes(description, current);
    });
  };
  if (spec_.description) return within(*spec_.description);
  if (guess() != nullptr && (spec_.saved_guess || spec_.validators.empty())) {
    for (const auto* description : guess()->descriptions()) {
      if (describes(*description, input)) return within(*description);
    }
  }
  if (!spec_.validators.empty() && spec_.stated_input && guess() != nullptr) {
    // The validators have the last word, so what the statement's shapes cannot do the text's may.
    return input::run_passes(input, [this](const std::string& current) {
      std::vector<input::Pass> passes;
      const auto all = guess()->descriptions();
      if (const size_t rung = guess()->looseness(current); rung < all.size())
        passes = input::record_passes(*all[rung], current);
      std::ranges::move(input::text_passes(current), std::back_inserter(passes));
      return passes;
    });
  }
  if (!spec_.validators.empty() || guess() == nullptr)
    return input::run_passes(input, input::text_passes);
  // The user's own input is as good as a sample.
  std::vector<std::string> samples = sample_inputs(spec_);
  samples.push_back(input);
  const auto wider = std::make_shared<std::optional<Guess>>(best_guess({samples}, second_look()));
  return input::run_passes(input, [wider](const std::string& current) {
    return *wider ? input::record_passes(*(*wider)->descriptions()[0], current)
                  : std::vector<input::Pass>();
  });
}

std::vector<Note> Inputs::notes() const {
  std::vector<Note> notes = maker_ == nullptr ? std::vector<Note>() : maker_->notes();
  notes.insert(notes.end(), spec_.notes.begin(), spec_.notes.end());
  if (second_look_ && discards_.count() > 0) {
    notes.push_back(
        {"inputs-discarded", phrase("Guessed inputs discarded because the reference crashed, left "
                                    "input unread or tripped a sanitizer: {}.",
                                    with_commas(discards_.count()))});
  }
  if (const std::optional<Note> twins = twin_lines_.note()) notes.push_back(*twins);
  if (guess() != nullptr && !guess()->odd_case.empty()) {
    notes.push_back({"odd-test", phrase("The test {} does not have the form of the others, so the "
                                        "guess at the input leaves it out.",
                                        guess()->odd_case)});
  }
  if (wants_guess() && guess() == nullptr) {
    notes.push_back(
        {"not-inferred", phrase("No description fits the samples, so only they were run. To "
                                "search further, give --input-format or --generator.")});
  }
  return notes;
}

}  // namespace grader::inputs
