#include <atomic>
#include <deque>
#include <mutex>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/input/record_passes.h"
#include "grader/input/text_passes.h"
#include "grader/outside/checker.h"
#include "grader/outside/fingerprint.h"
#include "grader/outside/guess.h"
#include "grader/outside/problem_spec.h"
#include "grader/outside/reference.h"
#include "grader/outside/schedule.h"
#include "grader/outside/token_checker.h"
#include "grader/outside/vouching.h"

namespace grader::outside {
namespace {

Case read_case(const StoredCase& stored) {
  Case test{stored.name, stored.group,
            test_file_bytes(stored.make_input ? stored.make_input() : read_file(stored.input))};
  if (!stored.answer.empty()) test.answer = test_file_bytes(read_file(stored.answer));
  test.answer_file = stored.answer;
  return test;
}

class OutsideProblem : public Problem, public Simplifier {
 public:
  OutsideProblem(ProblemSpec spec, const program::Toolchain& toolchain)
      : spec_(std::move(spec)),
        toolchain_(toolchain),
        validation_(spec_, toolchain),
        maker_(case_maker(spec_, validation_, toolchain)),
        reference_(spec_.reference ? std::make_unique<Reference>(
                                         *spec_.reference, spec_.reference_time_limit, toolchain)
                                   : nullptr),
        second_look_(reference_ ? std::make_unique<SecondLook>(spec_, *reference_, toolchain)
                                : nullptr),
        vouching_(spec_, second_look_.get()),
        valid_as_stored_(spec_.stored.size()) {
    spec_.info.fingerprint = fingerprint_of(spec_);
    spec_.info.has_reference = spec_.reference.has_value();
    for (const program::Source& checker : spec_.checkers)
      checkers_.emplace_back("checker", checker, toolchain);
    for (const StoredCase& stored : spec_.stored) stored_by_name_[stored.name] = &stored;
  }

  const ProblemInfo& info() const override { return spec_.info; }

  std::string validate(std::string_view text, const std::string& origin) const override {
    return validation_.clean(text, origin);
  }

  std::string validate_stored(const Case& stored) const override {
    return stored_input(stored, stored.name);
  }

  std::optional<std::string> solve(const std::string& input) const override {
    if (reference_ != nullptr) return reference_->answer(input);
    throw UsageError(info().id + " has no reference solution, so only stored answers are known");
  }

  const Tracer* reference_tracer() const override {
    return reference_ == nullptr ? nullptr : &reference_->tracer();
  }

  bool beyond_reach(const std::string& input) const override {
    return reference_ != nullptr && reference_->beyond_reach(input);
  }

  // A strict checker may give up on a space that the reference leaves at the end of a line.
  Ruling check(const Case& test, const std::string& answer,
               std::string_view output) const override {
    try {
      return run_checkers(test, answer, output);
    } catch (const HarnessError&) {
      const StoredCase* stored = find_stored(test);
      const std::string tidy = without_trailing_spaces(answer);
      if (tidy == answer || (stored != nullptr && !stored->answer.empty())) throw;
      return run_checkers(test, tidy, output);
    }
  }

  // A stored answer may be in a form that only the checker reads, so it stays the answer.
  bool agrees(const Case& test, const std::string& stored,
              const std::string& reference) const override {
    return check(test, stored, reference).accepted ||
           (!checkers_.empty() && check(test, stored, without_trailing_spaces(reference)).accepted);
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
    if (spec_.stored.empty() && maker_ == nullptr) {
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
                      enumerator(), [this] { return notes(); }};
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
      cases.push_back({stored.group, [&stored] { return read_case(stored); }});
    return cases;
  }

  Hashes case_sources() const override { return case_sources_of(spec_); }

  const Simplifier* simplifier() const override {
    return can_answer_edits() && can_judge_edits() ? this : nullptr;
  }

  const Mutator* mutator() const override { return vouching_.mutator(); }

  // A generator or a validator suggests rules that the description does not state.
  const input::SmallInputs* enumerator() const override {
    if (!spec_.description || !spec_.generators.empty() || !spec_.validators.empty() ||
        reference_ == nullptr) {
      return nullptr;
    }
    const std::lock_guard lock(enumerating_);
    if (!small_inputs_) small_inputs_.emplace(*spec_.description);
    return small_inputs_->count() == 0 ? nullptr : &*small_inputs_;
  }

  std::unique_ptr<Reduction> reduce(const std::string& input) const override {
    if (spec_.description) return reduce_within(*spec_.description, input);
    if (!spec_.validators.empty() || guess() == nullptr)
      return input::run_passes(input, input::text_passes);
    for (const auto* description : {&guess()->within_samples, &guess()->beyond_samples}) {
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
    return reference_ == nullptr ? Case{.input = candidate} : reference_->admit(candidate);
  }

 private:
  static std::unique_ptr<Reduction> reduce_within(const input::Description& description,
                                                  const std::string& input) {
    return input::run_passes(input, [&description](const std::string& current) {
      return input::record_passes(description, current);
    });
  }

  const Guess* guess() const { return vouching_.guess(); }

  // A jury's checker may want its answers in another form than the reference's output.
  bool suits_checkers(const Case& test) const {
    if (!spec_.info.jury_answers || checkers_.empty() || !test.answer) return true;
    try {
      return check(test, *test.answer, *test.answer).accepted;
    } catch (const HarnessError&) {
      return false;
    }
  }

  // The reference's failing is a sign that an `unsure` input is invalid, and otherwise an error.
  std::optional<Case> answered(Case made, bool unsure) const {
    if (reference_ == nullptr) return made;
    Solution solution = reference_->attempt(made.input);
    const bool guessed = guess() != nullptr && spec_.validators.empty();
    if (solution.outcome == Solution::Outcome::kAnswered) {
      made.answer = std::move(solution.text);
    } else if (solution.outcome == Solution::Outcome::kOverLimit && !guessed) {
      made.unanswerable = true;
    } else if (guessed || unsure) {
      if (guessed) second_look_->count_discarded();
      return std::nullopt;
    } else {
      throw HarnessError(solution.text);
    }
    return made;
  }

  const StoredCase* find_stored(const Case& test) const {
    const auto found = stored_by_name_.find(test.name);
    return found == stored_by_name_.end() ? nullptr : found->second;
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
    if (!test.answer || reference_ == nullptr ||
        (spec_.description && !describes(*spec_.description, test.input)))
      return false;
    const auto bears_out = [&](const std::string& input) {
      const Solution solution = reference_->attempt(input);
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
    Case test = read_case(stored);
    try {
      test.input = stored_input(test, stored.input);
    } catch (const UsageError& error) {
      throw HarnessError(fmt::format("{}\nThe input:{}", error.what(), quoted_input(test.input)));
    }
    return test;
  }

  Ruling run_checkers(const Case& test, const std::string& answer, std::string_view output) const {
    const StoredCase* stored = find_stored(test);
    const CaseRules& rules = stored == nullptr ? spec_.rules : stored->rules;
    if (checkers_.empty()) {
      TokenChecker checker = TokenChecker::from_flags(rules.checker_arguments);
      checker.comparison = spec_.comparison;
      return checker.check(answer, output);
    }
    const auto run = spec_.testlib ? run_testlib_checker : run_kattis_checker;
    Ruling lowest{.accepted = true};
    for (const OutsideProgram& checker : checkers_) {
      Ruling ruling = run(checker, {test.input, answer, output, rules});
      if (!ruling.accepted) return ruling;
      lowest.credit = std::min(lowest.credit, ruling.credit);
    }
    return lowest;
  }

  bool can_answer_edits() const {
    return reference_ != nullptr || maker_ != nullptr || guess() != nullptr;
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
    if (reference_ == nullptr &&
        (maker_ != nullptr || guess() != nullptr || mutator() != nullptr)) {
      notes.push_back(
          {"no-reference",
           phrase("With no reference, new inputs were run only for crashes and limits.")});
    }
    if (const auto reach = reference_ == nullptr ? std::nullopt : reference_->reach()) {
      notes.push_back({"reference-too-slow",
                       phrase("The reference ran out of its {} s or its memory on some inputs, so "
                              "answers were compared up "
                              "to size {}. The rest were run only for time-outs and crashes.",
                              reference_->time_limit(), with_commas(size(*reach).front()))});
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
  std::unique_ptr<Reference> reference_;
  std::unique_ptr<SecondLook> second_look_;
  Vouching vouching_;
  std::deque<OutsideProgram> checkers_;
  std::map<std::string, const StoredCase*> stored_by_name_;
  // For each stored case, so that it is validated once however often it is read.
  mutable std::vector<std::atomic<bool>> valid_as_stored_;
  mutable std::mutex enumerating_;
  mutable std::optional<input::SmallInputs> small_inputs_;
};

}  // namespace

std::unique_ptr<Problem> build_problem(ProblemSpec spec, const program::Toolchain& toolchain) {
  return std::make_unique<OutsideProblem>(std::move(spec), toolchain);
}

}  // namespace grader::outside
