#include <deque>
#include <mutex>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/package/blueprint.h"
#include "grader/package/checker.h"
#include "grader/package/record_passes.h"
#include "grader/package/schedule.h"
#include "grader/package/text_passes.h"
#include "grader/package/token_checker.h"

namespace grader {
namespace {

std::string fingerprint_of(const Blueprint& blueprint) {
  std::vector<Source> programs = blueprint.checkers;
  if (blueprint.reference) programs.push_back(*blueprint.reference);
  Arguments parts = blueprint.rules.checker_arguments;
  parts.emplace_back(blueprint.testlib ? "testlib" : "kattis");
  for (const Source& program : programs) {
    parts.push_back(sha256(read_file(program.file)));
    for (const fs::path& file : program.companions) parts.push_back(sha256(read_file(file)));
  }
  for (const StoredCase& stored : blueprint.stored)
    parts.push_back(join(stored.rules.checker_arguments, " "));
  return sha256(join(parts, "\n"));
}

class OutsideProblem : public Problem, public Simplifier {
 public:
  OutsideProblem(Blueprint blueprint, const Toolchain& toolchain)
      : blueprint_(std::move(blueprint)),
        validation_(blueprint_, toolchain),
        maker_(case_maker(blueprint_, validation_, toolchain)) {
    blueprint_.info.fingerprint = fingerprint_of(blueprint_);
    if (blueprint_.reference) {
      reference_ = std::make_unique<Reference>(*blueprint_.reference,
                                               blueprint_.reference_time_limit, toolchain);
    }
    for (const Source& checker : blueprint_.checkers)
      checkers_.emplace_back("checker", checker, toolchain);
    for (const StoredCase& stored : blueprint_.stored) rules_by_name_[stored.name] = &stored.rules;
  }

  const ProblemInfo& info() const override { return blueprint_.info; }

  std::string validate(std::string_view text, const std::string& origin) const override {
    return validation_.clean(text, origin);
  }

  std::optional<std::string> solve(const std::string& input) const override {
    if (reference_ != nullptr) return reference_->answer(input);
    throw UsageError(info().id + " has no reference solution, so only stored answers are known");
  }

  Ruling check(const Case& test, const std::string& answer,
               std::string_view output) const override {
    const auto stored = rules_by_name_.find(test.name);
    const CaseRules& rules = stored == rules_by_name_.end() ? blueprint_.rules : *stored->second;
    if (checkers_.empty())
      return TokenChecker::from_flags(rules.checker_arguments).check(answer, output);
    const auto run = blueprint_.testlib ? run_testlib_checker : run_kattis_checker;
    Ruling lowest{.accepted = true};
    for (const OutsideProgram& checker : checkers_) {
      Ruling ruling = run(checker, {test.input, answer, output, rules});
      if (!ruling.accepted) return ruling;
      lowest.credit = std::min(lowest.credit, ruling.credit);
    }
    return lowest;
  }

  Size size(const std::string& input) const override {
    try {
      if (blueprint_.description) return described_size(*blueprint_.description, input);
    } catch (const UsageError&) {
      // A diagnosis may ask about an input that it has garbled on purpose.
    }
    return text_size(input);
  }

  std::vector<Case> suite(uint64_t seed) const override {
    if (blueprint_.stored.empty() && maker_ == nullptr) {
      throw UsageError(
          "there are no cases to run: give --generator or --input-format, or in a problem's "
          "folder add samples, input.yaml or a generator");
    }
    std::vector<Case> cases = stored_cases();
    for (size_t i = 0; i < cases.size(); ++i) {
      const StoredCase& stored = blueprint_.stored[i];
      cases[i].input = blueprint_.finished_data
                           ? validation_.vouch_unchanged(cases[i].input, stored)
                           : validation_.vouch(cases[i].input, stored.input);
    }
    if (maker_ == nullptr || blueprint_.finished_data) return cases;
    for (Case& made : generated_suite(*maker_, seed)) cases.push_back(std::move(made));
    return cases;
  }

  std::unique_ptr<CaseSource> search(uint64_t seed) const override {
    return generated_search(
        {maker_.get(), reference_.get(), enumerator(), [this] { return notes(); }}, seed);
  }

  std::vector<Case> stored_cases() const override {
    std::vector<Case> cases;
    for (const StoredCase& stored : blueprint_.stored) {
      cases.push_back({stored.name, stored.group, read_file(stored.input)});
      if (!stored.answer.empty()) cases.back().answer = decode_text(read_file(stored.answer));
    }
    return cases;
  }

  const Simplifier* simplifier() const override { return why_not_minimised() ? nullptr : this; }

  // A generator or a validator suggests rules that the description does not state.
  const SmallInputs* enumerator() const override {
    if (!blueprint_.description || blueprint_.generator || !blueprint_.validators.empty() ||
        reference_ == nullptr) {
      return nullptr;
    }
    const std::lock_guard lock(enumerating_);
    if (!small_inputs_) small_inputs_.emplace(*blueprint_.description);
    return small_inputs_->count() == 0 ? nullptr : &*small_inputs_;
  }

  std::unique_ptr<Reduction> reduce(const std::string& input) const override {
    if (!blueprint_.description) return descend(input, text_passes);
    return descend(input, [&description = *blueprint_.description](const std::string& current) {
      return record_passes(description, current);
    });
  }

  std::optional<Case> admit(const std::string& candidate) const override {
    return validation_.admits(candidate) ? reference_->admit(candidate) : std::nullopt;
  }

 private:
  std::optional<Phrase> why_not_minimised() const {
    if (reference_ == nullptr) {
      return Phrase{"no reference can answer a new input",
                    "새 입력의 답을 구할 정답 코드가 없습니다"};
    }
    if (blueprint_.description) return std::nullopt;
    if (!blueprint_.unrun_validators.empty()) {
      return phrase(
          "an edited input might be invalid, as {} cannot be run and there is no input.yaml",
          "{}을(를) 실행할 수 없고 input.yaml도 없어 고친 입력이 유효한지 알 수 없습니다",
          join(blueprint_.unrun_validators, ", "));
    }
    if (!blueprint_.validators.empty()) return std::nullopt;
    return Phrase{"an edited input might be invalid, as there is no validator or input description",
                  "검증기도 입력 형식도 없어 고친 입력이 유효한지 알 수 없습니다"};
  }

  std::vector<Note> notes() const {
    std::vector<Note> notes = maker_ == nullptr ? std::vector<Note>() : maker_->notes();
    notes.insert(notes.end(), blueprint_.notes.begin(), blueprint_.notes.end());
    if (const auto reach = reference_ == nullptr ? std::nullopt : reference_->reach()) {
      notes.push_back({"reference-too-slow",
                       phrase("The reference ran out of its {} s or its memory on some inputs, so "
                              "answers were compared up "
                              "to size {}. The rest were run only for time-outs and crashes.",
                              "정답 코드가 일부 입력에서 {}초 또는 메모리 제한을 넘겨 크기 "
                              "{}까지만 답을 비교했습니다. 나머지는 "
                              "시간 초과와 런타임 에러만 확인했습니다.",
                              reference_->time_limit(), with_commas(size(*reach).front()))});
    }
    if (const auto why = why_not_minimised()) {
      notes.push_back(
          {"not-minimised", phrase("Failing inputs are shown as they were found: {}.",
                                   "실패한 입력은 줄이지 않고 그대로 보여 줍니다. {}.", *why)});
    }
    return notes;
  }

  Blueprint blueprint_;
  Validation validation_;
  std::unique_ptr<CaseMaker> maker_;
  std::unique_ptr<Reference> reference_;
  std::deque<OutsideProgram> checkers_;
  std::map<std::string, const CaseRules*> rules_by_name_;
  mutable std::mutex enumerating_;
  mutable std::optional<SmallInputs> small_inputs_;
};

}  // namespace

std::unique_ptr<Problem> build_problem(Blueprint blueprint, const Toolchain& toolchain) {
  return std::make_unique<OutsideProblem>(std::move(blueprint), toolchain);
}

}  // namespace grader
