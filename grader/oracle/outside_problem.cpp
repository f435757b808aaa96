#include "grader/oracle/outside_problem.h"

#include "grader/base/error.h"
#include "grader/input/record_passes.h"
#include "grader/input/text_passes.h"
#include "grader/inputs/inputs.h"
#include "grader/oracle/oracle.h"
#include "grader/oracle/reference_crashes.h"
#include "grader/oracle/wording/gathering.h"
#include "grader/packages/fingerprint.h"

namespace grader::oracle {
namespace {

using enum Solution::Outcome;

// Hands each call to the inputs or to the oracle. It decides only what needs both.
class OutsideProblem : public Problem, public Simplifier {
 public:
  OutsideProblem(ProblemSpec spec, const program::Toolchain& toolchain)
      : spec_(std::move(spec)),
        toolchain_(toolchain),
        oracle_(spec_, toolchain),
        inputs_(spec_, toolchain,
                spec_.reference && spec_.jury.empty() && !spec_.is_interactive()
                    ? &oracle_.reference()->program()
                    : nullptr),
        valid_as_stored_(spec_.stored.size()) {
    ProblemInfo& info = spec_.info;
    info.fingerprint = fingerprint_of(spec_);
    info.has_reference = spec_.reference || spec_.judges_itself();
    info.interactive = spec_.is_interactive();
    info.compares_outputs = spec_.checkers.empty() && !spec_.is_interactive();
    info.frees_wording = spec_.comparison.frees_wording();
    info.reads_numbers = spec_.comparison.mode == packages::Comparison::Mode::kNumbers;
    info.inputs_guessed = inputs_.wants_guess();
    if (!info.time_limit && spec_.time_limit_rule && !spec_.jury.empty()) measure_time_limit();
  }

  const ProblemInfo& info() const override { return spec_.info; }
  packages::Hashes case_sources() const override { return case_sources_of(spec_); }

  Suite stored_cases() const override {
    Suite cases;
    for (const StoredCase& stored : spec_.stored)
      cases.push_back({stored.group, [&stored] { return stored.read(); }});
    return cases;
  }

  std::string validate(std::string_view text, const std::string& origin) const override {
    return inputs_.validation().clean(text, origin);
  }
  Voucher voucher(const Case& test) const override { return inputs_.voucher(test); }
  std::string inferred_description() const override {
    return inputs_.ladder() == nullptr ? "" : inputs_.ladder()->likeliest().text;
  }
  std::optional<InputRules> inferred_rules() const override {
    if (inputs_.ladder() == nullptr) return std::nullopt;
    return inputs_.guess()->rules_of(inputs_.ladder()->likeliest());
  }
  size_t looseness(const Case& test) const override { return inputs_.looseness(test); }
  std::optional<InputRules> rules_at(size_t looseness) const override {
    if (inputs_.ladder() == nullptr) return std::nullopt;
    const std::vector<infer::Rung>& rungs = inputs_.ladder()->rungs();
    return inputs_.guess()->rules_of(rungs[std::min(looseness, rungs.size() - 1)]);
  }
  std::vector<Phrase> broken_rules(const std::string& input) const override {
    if (inputs_.looseness({.input = input}) == 0) return {};
    return inputs_.guess()->broken_rules(input);
  }
  std::string named_sizes(const std::string& input) const override {
    return inputs_.named_sizes(input);
  }
  const Mutator* mutator() const override { return inputs_.mutator(); }
  const Scaler* scaler() const override {
    return spec_.is_interactive() ? nullptr : inputs_.scaler();
  }
  std::optional<double> reference_seconds(const std::string& input, double most) const override {
    const std::optional<sandbox::Run> run = reference_run({.input = input}, most, /*warm=*/false);
    return run ? std::optional(run->cpu_seconds) : std::nullopt;
  }
  // No proof rests on a guess.
  const Enumerator* enumerator() const override {
    return spec_.description ? inputs_.small_inputs() : nullptr;
  }
  const Simplifier* simplifier() const override {
    return inputs_.obstacle_to_reducing() ? nullptr : this;
  }
  std::unique_ptr<Reduction> reduce(const std::string& input) const override {
    return inputs_.reduce(input);
  }

  Size size(const std::string& input) const override {
    try {
      if (spec_.description) return input::described_size(*spec_.description, input);
    } catch (const UsageError&) {
      // A diagnosis may ask about an input that it has garbled on purpose.
    }
    return input::text_size(input);
  }

  Ruling check(const Case& test, const std::string& answer,
               std::string_view output) const override {
    return oracle_.check(test, answer, output);
  }
  bool agrees(const Case& test, const std::string& stored,
              const std::string& reference) const override {
    if (oracle_.agrees(test, stored, reference)) return true;
    return spec_.info.frees_wording && oracle_.agrees(test, answer_study()->parted(stored).key(),
                                                      answer_study()->parted(reference).key());
  }
  const AnswerStudy* answer_study() const override {
    if (!spec_.info.compares_outputs) return nullptr;
    return &study_.get([this] { return study_answers(*this, spec_); });
  }
  std::string jury_faults() const override { return oracle_.jury_faults(); }
  const program::Interactor* interactor() const override { return oracle_.interactor(); }
  const Tracer* reference_tracer() const override {
    return oracle_.reference() == nullptr ? nullptr : &oracle_.reference()->tracer();
  }
  void prepare_answers() const override {
    if (oracle_.reference() != nullptr) oracle_.reference()->program().build();
    inputs_.prepare_doubts();
  }
  bool beyond_reach(const std::string& input) const override {
    return oracle_.reference() != nullptr && oracle_.reference()->beyond_reach(input);
  }

  std::optional<std::string> solve(const std::string& input) const override {
    Solution solution = oracle_.solve(input, Asker::kSuite);
    if (solution.outcome == kFailed) throw HarnessError(solution.text);
    return with_solution({}, std::move(solution)).answer;
  }

  std::optional<std::string> answer_to(const Case& test) const override {
    const bool is_new = test.origin == Origin::kSearched || test.origin == Origin::kGenerated;
    if (test.answer || test.unanswerable || !is_new || !spec_.reference || !is_described() ||
        beyond_reach(test.input))
      return Problem::answer_to(test);
    Solution solution = oracle_.solve(test.input, Asker::kSuite);
    crashes_.record(test.input, solution);
    return with_solution({}, std::move(solution)).answer;
  }

  std::string validate_stored(const Case& stored) const override {
    return stored_input(stored, stored.name);
  }

  std::optional<Phrase> doubt(const Case& test,
                              const std::optional<std::string>& answer) const override {
    if (test.origin == Origin::kGiven || spec_.find_stored(test) != nullptr) return std::nullopt;
    if (crashes_.has(test.input)) return phrase("The reference fails on this input.");
    if (oracle_.disputes(test, answer)) return phrase("The references disagree on this input.");
    return inputs_.doubt(test);
  }

  Suite suite(uint64_t seed) const override {
    Suite cases;
    for (const StoredCase& stored : spec_.stored)
      cases.push_back({stored.group, [this, &stored] { return valid_case(stored); }});
    for (SuiteCase& made : inputs_.generated(seed)) cases.push_back(std::move(made));
    return cases;
  }

  std::unique_ptr<CaseSource> search(uint64_t seed) const override {
    return inputs_.search(
        {.answered = [this](Case made) { return answered(std::move(made), false); },
         .notes = [this] { return notes(); }},
        seed);
  }

  bool can_probe() const {
    return oracle_.reference() != nullptr && !spec_.is_interactive() && inputs_.probes() != nullptr;
  }

  std::vector<PendingCase> without_doubtful_rules(uint64_t seed) const override {
    if (!can_probe()) return {};
    std::vector<PendingCase> all = inputs_.probes()->without_doubtful_rules(seed);
    for (PendingCase& each : all) each = [this, make = each] { return answered_probe(make()); };
    return all;
  }

  std::vector<std::vector<Probe>> probes(uint64_t seed) const override {
    if (!can_probe()) return {};
    auto all = inputs_.probes()->series(seed);
    for (std::vector<Probe>& series : all) {
      for (Probe& probe : series)
        probe.make = [this, make = probe.make] { return answered_probe(make()); };
    }
    return all;
  }

  std::optional<Case> admit_to_search(const std::string& input) const override {
    if (!inputs_.validation().admits_to_search(input)) return std::nullopt;
    std::optional<Case> test = answered({.input = input}, true);
    return test && oracle_.suits_checkers(*test) ? test : std::nullopt;
  }

  std::optional<Case> admit(const std::string& candidate) const override {
    if (inputs_.validation().objection(candidate)) return std::nullopt;
    if (!spec_.reference) return Case{.input = candidate};
    Solution solution = oracle_.solve(candidate, Asker::kMinimiser);
    if (solution.outcome == kFailed) return std::nullopt;
    return with_solution({.input = candidate}, std::move(solution));
  }

 private:
  static Case with_solution(Case test, Solution solution) {
    test.unanswerable = solution.outcome != kAnswered;
    if (!test.unanswerable) test.answer = std::move(solution.text);
    return test;
  }

  void measure_time_limit() {
    const std::optional<double> seconds = spec_.info.time_limit = oracle_.measure_time_limit();
    if (!seconds) return;
    spec_.reference_time_limit = std::max(spec_.reference_time_limit, 2 * *seconds);
    spec_.notes.push_back(
        {"time-limit-measured",
         phrase("The package states no time limit. Its accepted programs give {} s here.",
                *seconds)});
  }

  // Whether new inputs rest on a written description or a statement, and on nothing else.
  bool is_described() const {
    if (!spec_.validators.empty() || !spec_.generators.empty()) return false;
    return spec_.description || (inputs_.guess() != nullptr && inputs_.guess()->is_stated());
  }

  // A search's case. The reference's failing is a sign that a guessed or `unsure` input is invalid,
  // and a flaw in a description or in the reference. Otherwise it is an error.
  std::optional<Case> answered(Case made, bool unsure) const {
    made.origin = Origin::kSearched;
    if (!spec_.reference) return made;
    if (oracle_.reference() == nullptr) return std::nullopt;
    Solution solution = oracle_.solve(made.input, Asker::kSearch);
    if (is_described()) {
      if (!unsure) crashes_.record(made.input, solution);
    } else if (solution.outcome != kAnswered && inputs_.guess() != nullptr &&
               spec_.validators.empty()) {
      inputs_.count_discarded();
      return std::nullopt;
    }
    if (solution.outcome != kFailed) return with_solution(std::move(made), std::move(solution));
    if (unsure || is_described()) return std::nullopt;
    throw HarnessError(solution.text);
  }

  // Nothing unless it succeeds. It is not remembered, since it says nothing of the inputs that
  // count.
  std::optional<sandbox::Run> reference_run(const Case& test, double seconds, bool warm) const {
    if (oracle_.reference() == nullptr) return std::nullopt;
    sandbox::Limits limits = packages::kToolLimits;
    limits.cpu_seconds = seconds;
    sandbox::Run run = oracle_.reference()->run(test, limits, warm).run;
    return run.succeeded() ? std::optional(std::move(run)) : std::nullopt;
  }

  std::optional<Case> answered_probe(std::optional<Case> test) const {
    if (!test || inputs_.validation().objection(test->input)) return std::nullopt;
    std::optional<sandbox::Run> run = reference_run(*test, 1, /*warm=*/true);
    if (!run) return std::nullopt;
    test->answer = std::move(run->output);
    return test;
  }

  std::string stored_input(const Case& test, const std::string& origin) const {
    const StoredCase* stored = spec_.find_stored(test);
    if (stored != nullptr &&
        (stored->make_answer || valid_as_stored_[stored - spec_.stored.data()]))
      return test.input;
    std::string input = inputs_.validation().stored(test, origin);
    if (stored == nullptr) return input;
    if (input != test.input &&
        (!spec_.description || inputs::describes(*spec_.description, test.input)) &&
        oracle_.needs_its_bytes(test, input))
      input = test.input;
    valid_as_stored_[stored - spec_.stored.data()] = input == test.input;
    return input;
  }

  Case valid_case(const StoredCase& stored) const {
    Case test = stored.read();
    try {
      test.input = stored_input(test, stored.input);
    } catch (const UsageError& error) {
      throw HarnessError(
          fmt::format("{}\nThe input:{}", error.what(), packages::quoted_input(test.input)));
    }
    return test;
  }

  std::vector<Note> notes() const {
    std::vector<Note> notes = inputs_.notes();
    if (auto note = crashes_.note()) notes.push_back(*note);
    if (auto note = packages::newer_standard_note(spec_.programs(), toolchain_))
      notes.push_back(*note);
    for (const Note& note : oracle_.notes(*this)) notes.push_back(note);
    if (!info().has_reference && (inputs_.makes_inputs() || mutator() != nullptr)) {
      notes.push_back(
          {"no-reference",
           phrase("With no reference, new inputs were run only for crashes and limits.")});
    }
    if (const std::optional<Phrase> obstacle = inputs_.obstacle_to_reducing()) {
      notes.push_back({kNotMinimisedNote,
                       phrase("Failing inputs are shown as they were found: {}.", *obstacle)});
    }
    return notes;
  }

  ProblemSpec spec_;
  const program::Toolchain& toolchain_;
  Oracle oracle_;
  inputs::Inputs inputs_;
  ReferenceCrashes crashes_;
  Lazy<AnswerStudy> study_;
  // For each stored case, so that it is validated once however often it is read.
  mutable std::vector<std::atomic<bool>> valid_as_stored_;
};

}  // namespace

std::unique_ptr<Problem> build_problem(ProblemSpec spec, const program::Toolchain& toolchain) {
  return std::make_unique<OutsideProblem>(std::move(spec), toolchain);
}

}  // namespace grader::oracle
