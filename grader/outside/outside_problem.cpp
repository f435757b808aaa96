#include <atomic>
#include <deque>
#include <mutex>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/input/record_passes.h"
#include "grader/input/text_passes.h"
#include "grader/outside/checker.h"
#include "grader/outside/problem_spec.h"
#include "grader/outside/reference.h"
#include "grader/outside/schedule.h"
#include "grader/outside/token_checker.h"

namespace grader::outside {
namespace {

using Hashes = std::map<std::string, std::string>;

void add_hash(const ProblemSpec& spec, const fs::path& file, Hashes& hashes) {
  if (file.empty()) return;
  const fs::path name = spec.folder.empty() ? file : fs::proximate(file, spec.folder);
  hashes[name] = content_name(read_file(file));
}

void add_hashes(const ProblemSpec& spec, const program::Source& program, Hashes& hashes) {
  add_hash(spec, program.file, hashes);
  for (const fs::path& file : program.companions) add_hash(spec, file, hashes);
}

// Of what makes inputs and answers.
Hashes maker_hashes(const ProblemSpec& spec) {
  Hashes hashes;
  if (spec.reference) add_hashes(spec, *spec.reference, hashes);
  for (const program::Source& generator : spec.generators) add_hashes(spec, generator, hashes);
  for (const NamedSource& validator : spec.validators) add_hashes(spec, validator.source, hashes);
  add_hash(spec, spec.description_file, hashes);
  if (!spec.generator_arguments.empty())
    hashes["generator_args in problem.yaml"] = content_name(spec.generator_arguments);
  return hashes;
}

std::string fingerprint_of(const ProblemSpec& spec) {
  Hashes hashes = maker_hashes(spec);
  for (const program::Source& checker : spec.checkers) add_hashes(spec, checker, hashes);
  const auto rules_text = [](const CaseRules& rules) {
    return fmt::format("{} {}", join(rules.checker_arguments, " "), rules.most_score.value_or(-1));
  };
  Arguments parts{spec.testlib ? "testlib" : "kattis", rules_text(spec.rules)};
  for (const auto& [name, hash] : hashes) parts.push_back(hash);
  for (const StoredCase& stored : spec.stored) {
    if (rules_text(stored.rules) != rules_text(spec.rules))
      parts.push_back(stored.name + " " + rules_text(stored.rules));
  }
  return sha256(join(parts, "\n"));
}

Case read_case(const StoredCase& stored) {
  Case test{stored.name, stored.group, test_file_bytes(read_file(stored.input))};
  if (!stored.answer.empty()) test.answer = test_file_bytes(read_file(stored.answer));
  test.answer_file = stored.answer;
  return test;
}

class OutsideProblem : public Problem, public Simplifier {
 public:
  OutsideProblem(ProblemSpec spec, const program::Toolchain& toolchain)
      : spec_(std::move(spec)),
        validation_(spec_, toolchain),
        maker_(case_maker(spec_, validation_, toolchain)),
        valid_as_stored_(spec_.stored.size()) {
    spec_.info.fingerprint = fingerprint_of(spec_);
    spec_.info.has_reference = spec_.reference.has_value();
    if (spec_.reference) {
      reference_ =
          std::make_unique<Reference>(*spec_.reference, spec_.reference_time_limit, toolchain);
    }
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
    return generated_search({maker_.get(), [this](Case made) { return answered(std::move(made)); },
                             enumerator(), [this] { return notes(); }},
                            seed);
  }

  Suite stored_cases() const override {
    Suite cases;
    for (const StoredCase& stored : spec_.stored)
      cases.push_back({stored.group, [&stored] { return read_case(stored); }});
    return cases;
  }

  Hashes case_sources() const override {
    Hashes hashes = maker_hashes(spec_);
    for (const StoredCase& stored : spec_.stored) {
      for (const fs::path& file : {stored.input, stored.answer}) add_hash(spec_, file, hashes);
    }
    return hashes;
  }

  const Simplifier* simplifier() const override { return why_not_minimised() ? nullptr : this; }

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
    if (!spec_.description) return input::run_passes(input, input::text_passes);
    return input::run_passes(input,
                             [&description = *spec_.description](const std::string& current) {
                               return input::record_passes(description, current);
                             });
  }

  std::optional<Case> admit(const std::string& candidate) const override {
    return validation_.admits(candidate) ? reference_->admit(candidate) : std::nullopt;
  }

 private:
  std::optional<Case> answered(Case made) const {
    if (reference_ == nullptr) return made;
    made.answer = answer_to(made);
    made.unanswerable = !made.answer;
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
    valid = input == test.input;
    return input;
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
    if (checkers_.empty())
      return TokenChecker::from_flags(rules.checker_arguments).check(answer, output);
    const auto run = spec_.testlib ? run_testlib_checker : run_kattis_checker;
    Ruling lowest{.accepted = true};
    for (const OutsideProgram& checker : checkers_) {
      Ruling ruling = run(checker, {test.input, answer, output, rules});
      if (!ruling.accepted) return ruling;
      lowest.credit = std::min(lowest.credit, ruling.credit);
    }
    return lowest;
  }

  std::optional<Phrase> why_not_minimised() const {
    if (reference_ == nullptr) {
      return phrase("no reference can answer a new input");
    }
    if (spec_.description) return std::nullopt;
    if (!spec_.unrun_validators.empty()) {
      return phrase(
          "an edited input might be invalid, as {} cannot be run and there is no input.yaml",
          join(spec_.unrun_validators, ", "));
    }
    if (!spec_.validators.empty()) return std::nullopt;
    return phrase(
        "an edited input might be invalid, as there is no validator or input description");
  }

  std::vector<Note> notes() const {
    std::vector<Note> notes = maker_ == nullptr ? std::vector<Note>() : maker_->notes();
    notes.insert(notes.end(), spec_.notes.begin(), spec_.notes.end());
    if (const auto reach = reference_ == nullptr ? std::nullopt : reference_->reach()) {
      notes.push_back({"reference-too-slow",
                       phrase("The reference ran out of its {} s or its memory on some inputs, so "
                              "answers were compared up "
                              "to size {}. The rest were run only for time-outs and crashes.",
                              reference_->time_limit(), with_commas(size(*reach).front()))});
    }
    if (const auto why = why_not_minimised()) {
      notes.push_back(
          {"not-minimised", phrase("Failing inputs are shown as they were found: {}.", *why)});
    }
    return notes;
  }

  ProblemSpec spec_;
  Validation validation_;
  std::unique_ptr<CaseMaker> maker_;
  std::unique_ptr<Reference> reference_;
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
