#include <atomic>
#include <mutex>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/input/record_passes.h"
#include "grader/input/text_passes.h"
#include "grader/oracle/authorities.h"
#include "grader/packages/fingerprint.h"
#include "grader/inputs/guess.h"
#include "grader/packages/problem_spec.h"
#include "grader/inputs/schedule.h"
#include "grader/inputs/vouching.h"

namespace grader::oracle {
namespace {

constexpr const char* kNoSoundProgram =
    "no accepted program passes all the stored cases, so none can answer a new input";

class OutsideProblem : public Problem, public Simplifier {
 public:
  OutsideProblem(ProblemSpec spec, const program::Toolchain& toolchain)
      : spec_(std::move(spec)),
        toolchain_(toolchain),
        validation_(spec_, toolchain),
        maker_(case_maker(spec_, validation_, toolchain)),
        authorities_(spec_, toolchain),
        checking_(authorities_.checking()),
        second_look_(spec_.reference && spec_.jury.empty() && !spec_.is_interactive()
                         ? std::make_unique<SecondLook>(spec_, *reference(), toolchain)
                         : nullptr),
        vouching_(spec_, second_look_.get()),
        valid_as_stored_(spec_.stored.size()) {
    ProblemInfo& info = spec_.info;
    info.fingerprint = fingerprint_of(spec_);
    info.has_reference = spec_.reference || spec_.judges_itself();
    info.interactive = spec_.is_interactive();
    info.inputs_guessed = vouching_.wants_guess();
    if (!info.time_limit && spec_.time_limit_rule && !spec_.jury.empty()) measure_time_limit();
  }

  const ProblemInfo& info() const override { return spec_.info; }

  std::string validate(std::string_view text, const std::string& origin) const override {
    return validation_.clean(text, origin);
  }

  std::string validate_stored(const Case& stored) const override {
    return stored_input(stored, stored.name);
  }

  std::optional<std::string> solve(const std::string& input) const override {
    if (reference() != nullptr) return reference()->answer(input);
    if (spec_.reference) throw HarnessError(kNoSoundProgram);
    if (info().has_reference) return "";
    throw UsageError(info().id + " has no reference solution, so only stored answers are known");
  }

  const Tracer* reference_tracer() const override {
    return reference() == nullptr ? nullptr : &reference()->tracer();
  }

  const program::Interactor* interactor() const override { return authorities_.interactor(); }

  bool beyond_reach(const std::string& input) const override {
    return reference() != nullptr && reference()->beyond_reach(input);
  }

  // A strict checker may give up on a space that the reference leaves at the end of a line. On an
  // interactive problem, no output is right by itself.
  Ruling check(const Case& test, const std::string& answer,
               std::string_view output) const override {
    if (info().interactive) return {};
    try {
      return checking_.check(test, answer, output);
    } catch (const HarnessError&) {
      const StoredCase* stored = find_stored(test);
      const std::string tidy = without_trailing_spaces(answer);
      if (tidy == answer || (stored != nullptr && !stored->answer.empty())) throw;
      return checking_.check(test, tidy, output);
    }
  }

  // A stored answer may be in a form that only the checker reads, so it stays the answer.
  bool agrees(const Case& test, const std::string& stored,
              const std::string& reference) const override {
    return info().interactive || check(test, stored, reference).accepted ||
           (!spec_.checkers.empty() &&
            check(test, stored, without_trailing_spaces(reference)).accepted);
  }

  Voucher voucher(const Case& test) const override {
    return find_stored(test) != nullptr ? Voucher::kStored : vouching_.voucher(test);
  }

  std::optional<Phrase> doubt(const Case& test,
                              const std::optional<std::string>& answer) const override {
    if (second_look_ == nullptr || test.name == kGivenCase || find_stored(test) != nullptr)
      return std::nullopt;
    return second_look_->doubt(
        test.input, voucher(test) >= Voucher::kGuess,
        [&](std::string_view output) { return !answer || check(test, *answer, output).accepted; });
  }

  std::string inferred_description() const override {
    return guess() == nullptr ? "" : guess()->text;
  }

  Size size(const std::string& input) const override {
    try {
      if (spec_.description) return input::described_size(*spec_.description, input);
    } catch (const UsageError&) {
      // A diagnosis may ask about an input that it has garbled on purpose.
    }
    return input::text_size(input);
  }

  Suite suite(uint64_t seed) const override {
    if (spec_.stored.empty() && maker_ == nullptr && !info().inputs_guessed) {
      throw UsageError(
          "there are no cases to run: give --generator or --input-format, or in a problem's "
          "folder add samples, input.yaml or a generator");
    }
    Suite cases;
    for (const StoredCase& stored : spec_.stored)
      cases.push_back({stored.group, [this, &stored] { return valid_case(stored); }});
    if (maker_ == nullptr || spec_.finished_data) return cases;
    for (SuiteCase& made : generated_suite(*maker_, seed)) cases.push_back(std::move(made));
    return cases;
  }

  std::unique_ptr<CaseSource> search(uint64_t seed) const override {
    SearchParts parts{maker_.get(), [this](Case made) { return answered(std::move(made), false); },
                      small_inputs(), [this] { return notes(); }};
    if (guess() != nullptr) return guessed_search(*guess(), validation_, std::move(parts), seed);
    return generated_search(std::move(parts), seed);
  }

  std::optional<Case> admit_to_search(const std::string& input) const override {
    if (!validation_.admits_to_search(input)) return std::nullopt;
    std::optional<Case> test = answered({.input = input}, true);
    return test && suits_checkers(*test) ? test : std::nullopt;
  }

  Suite stored_cases() const override {
    Suite cases;
    for (const StoredCase& stored : spec_.stored)
      cases.push_back({stored.group, [&stored] { return stored.read(); }});
    return cases;
  }

  std::string jury_faults() const override { return authorities_.jury_faults(); }

  Hashes case_sources() const override { return case_sources_of(spec_); }

  const Simplifier* simplifier() const override {
    return can_answer_edits() && can_judge_edits() ? this : nullptr;
  }

  const Mutator* mutator() const override { return vouching_.mutator(); }

  // No proof rests on a guess.
  const Enumerator* enumerator() const override {
    return spec_.description ? small_inputs() : nullptr;
  }

  std::unique_ptr<Reduction> reduce(const std::string& input) const override {
    if (spec_.description) return reduce_within(*spec_.description, input);
    if (spec_.saved_guess && guess() != nullptr && describes(*spec_.saved_guess, input))
      return reduce_within(*spec_.saved_guess, input);
    if (!spec_.validators.empty() || guess() == nullptr)
      return input::run_passes(input, input::text_passes);
    for (const auto* description : guess()->descriptions()) {
      if (describes(*description, input)) return reduce_within(*description, input);
    }
    // The user's own input is as good as a sample.
    std::vector<std::string> samples = sample_inputs(spec_);
    samples.push_back(input);
    const auto wider =
        std::make_shared<std::optional<Guess>>(best_guess(samples, second_look_.get()));
    return input::run_passes(input, [wider](const std::string& current) {
      return *wider ? input::record_passes((*wider)->within_samples, current)
                    : std::vector<input::Pass>();
    });
  }

  std::optional<Case> admit(const std::string& candidate) const override {
    if (!validation_.admits(candidate)) return std::nullopt;
    if (!spec_.reference) return Case{.input = candidate};
    return reference() == nullptr ? std::nullopt : reference()->admit(candidate);
  }

 private:
  static std::unique_ptr<Reduction> reduce_within(const input::Description& description,
                                                  const std::string& input) {
    return input::run_passes(input, [&description](const std::string& current) {
      return input::record_passes(description, current);
    });
  }

  // A generator or a validator suggests rules that the description does not state.
  const input::SmallInputs* small_inputs() const {
    const auto& description = spec_.description ? spec_.description : spec_.saved_guess;
    if (!description || !spec_.generators.empty() || !spec_.validators.empty() ||
        !info().has_reference) {
      return nullptr;
    }
    const std::lock_guard lock(enumerating_);
    if (!small_inputs_) small_inputs_.emplace(*description);
    return small_inputs_->count() == 0 ? nullptr : &*small_inputs_;
  }

  const Guess* guess() const { return vouching_.guess(); }
  const Reference* reference() const { return authorities_.reference(); }
  const StoredCase* find_stored(const Case& test) const { return checking_.find_stored(test); }

  void measure_time_limit() {
    const std::optional<double> seconds = spec_.info.time_limit = authorities_.measure_time_limit();
    if (!seconds) return;
    spec_.reference_time_limit = std::max(spec_.reference_time_limit, 2 * *seconds);
    spec_.notes.push_back(
        {"time-limit-measured",
         phrase("The package states no time limit. Its accepted programs give {} s here.",
                *seconds)});
  }

  // A jury's checker may want its answers in another form than the reference's output.
  bool suits_checkers(const Case& test) const {
    if (!info().jury_answers || info().interactive || spec_.checkers.empty() || !test.answer)
      return true;
    try {
      return check(test, *test.answer, *test.answer).accepted;
    } catch (const HarnessError&) {
      return false;
    }
  }

  // The reference's failing is a sign that an `unsure` input is invalid, and otherwise an error.
  std::optional<Case> answered(Case made, bool unsure) const {
    if (!spec_.reference) return made;
    if (reference() == nullptr) return std::nullopt;
    Solution solution = reference()->attempt(made.input);
    const bool guessed = guess() != nullptr && spec_.validators.empty();
    if (solution.outcome == Solution::Outcome::kAnswered) {
      made.answer = std::move(solution.text);
    } else if (solution.outcome == Solution::Outcome::kOverLimit && !guessed) {
      made.unanswerable = true;
    } else if (guessed || unsure) {
      if (guessed && second_look_ != nullptr) second_look_->count_discarded();
      return std::nullopt;
    } else {
      throw HarnessError(solution.text);
    }
    return made;
  }

  std::string stored_input(const Case& test, const std::string& origin) const {
    const StoredCase* stored = find_stored(test);
    if (stored == nullptr)
      return validation_.stored(test.input, test.answer.has_value(), spec_.rules, origin);
    std::atomic<bool>& valid = valid_as_stored_[stored - spec_.stored.data()];
    if (valid) return test.input;
    std::string input =
        validation_.stored(test.input, test.answer.has_value(), stored->rules, origin);
    if (input != test.input && needs_its_bytes(test, input)) input = test.input;
    valid = input == test.input;
    return input;
  }

  // Whether the stored answer is right for the input as it is stored, and not once it is cleaned.
  bool needs_its_bytes(const Case& test, const std::string& cleaned) const {
    if (!test.answer || info().interactive || reference() == nullptr ||
        (spec_.description && !describes(*spec_.description, test.input)))
      return false;
    const auto bears_out = [&](const std::string& input) {
      const Solution solution = reference()->attempt(input);
      return solution.outcome == Solution::Outcome::kAnswered &&
             agrees({test.name, test.group, input}, *test.answer, solution.text);
    };
    try {
      return !bears_out(cleaned) && bears_out(test.input);
    } catch (const HarnessError&) {
      return false;  // A strict checker may give up on an input that is not clean.
    }
  }

  Case valid_case(const StoredCase& stored) const {
    Case test = stored.read();
    try {
      test.input = stored_input(test, stored.input);
    } catch (const UsageError& error) {
      throw HarnessError(fmt::format("{}\nThe input:{}", error.what(), quoted_input(test.input)));
    }
    return test;
  }

  bool can_answer_edits() const {
    return info().has_reference || maker_ != nullptr || guess() != nullptr;
  }

  bool can_judge_edits() const {
    return spec_.description || guess() != nullptr ||
           (!spec_.validators.empty() && spec_.unrun_validators.empty());
  }

  Phrase why_not_minimised() const {
    if (!can_answer_edits()) return phrase("no reference can answer a new input");
    if (!spec_.unrun_validators.empty()) {
      return phrase(
          "an edited input might be invalid, as {} cannot be run and there is no input.yaml",
          join(spec_.unrun_validators, ", "));
    }
    return phrase(
        "an edited input might be invalid, as there is no validator or input description");
  }

  std::vector<Note> notes() const {
    std::vector<Note> notes = maker_ == nullptr ? std::vector<Note>() : maker_->notes();
    notes.insert(notes.end(), spec_.notes.begin(), spec_.notes.end());
    if (auto note = newer_standard_note(spec_.programs(), toolchain_)) notes.push_back(*note);
    if (second_look_ != nullptr) {
      for (const Note& note : second_look_->notes()) notes.push_back(note);
    }
    if (vouching_.wants_guess() && guess() == nullptr) {
      notes.push_back(
          {"not-inferred", phrase("No description fits the samples, so only they were run. To "
                                  "search further, give --input-format or --generator.")});
    }
    const Reference* chosen = authorities_.knows_reference() ? reference() : nullptr;
    if (spec_.reference && authorities_.knows_reference() && chosen == nullptr) {
      notes.push_back({"no-reference", phrase("No accepted program passes all the stored cases, so "
                                              "no other input was tried.")});
    }
    if (!info().has_reference &&
        (maker_ != nullptr || guess() != nullptr || mutator() != nullptr)) {
      notes.push_back(
          {"no-reference",
           phrase("With no reference, new inputs were run only for crashes and limits.")});
    }
    if (const auto reach = chosen == nullptr ? std::nullopt : chosen->reach()) {
      notes.push_back({"reference-too-slow",
                       phrase("The reference ran out of its {} s or its memory on some inputs, so "
                              "answers were compared up "
                              "to size {}. The rest were run only for time-outs and crashes.",
                              chosen->time_limit(), with_commas(size(*reach).front()))});
    }
    if (simplifier() == nullptr) {
      notes.push_back({"not-minimised", phrase("Failing inputs are shown as they were found: {}.",
                                               why_not_minimised())});
    }
    return notes;
  }

  ProblemSpec spec_;
  const program::Toolchain& toolchain_;
  Validation validation_;
  std::unique_ptr<CaseMaker> maker_;
  Authorities authorities_;
  const Checking& checking_;
  std::unique_ptr<SecondLook> second_look_;
  Vouching vouching_;
  // For each stored case, so that it is validated once however often it is read.
  mutable std::vector<std::atomic<bool>> valid_as_stored_;
  mutable std::mutex enumerating_;
  mutable std::optional<input::SmallInputs> small_inputs_;
};

}  // namespace

std::unique_ptr<Problem> build_problem(ProblemSpec spec, const program::Toolchain& toolchain) {
  return std::make_unique<OutsideProblem>(std::move(spec), toolchain);
}

}  // namespace grader::oracle
