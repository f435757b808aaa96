#include "grader/packages/problem_spec.h"

#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/packages/outside_program.h"

namespace grader::packages {

std::string CaseRules::checking_text() const {
  std::string text = fmt::format("{} {}", join(checker_arguments, " "), full_score.value_or(-1));
  if (highest_score || usual_score)
    text += fmt::format(" {} {}", highest_score.value_or(-1), usual_score.value_or(-1));
  return text;
}

Case StoredCase::read() const {
  Case test{name, group, test_file_bytes(make_input ? make_input() : read_file(input))};
  if (!answer.empty()) test.answer = test_file_bytes(read_file(answer));
  if (make_answer) test.answer = test_file_bytes(make_answer());
  test.answer_file = answer;
  test.origin = Origin::kStored;
  return test;
}

bool ProblemSpec::judges_itself() const {
  // A lone line end is no answer.
  const auto has_answer = [](const StoredCase& test) {
    return !test.answer.empty() && fs::file_size(test.answer) > 1;
  };
  return is_interactive() && (!interactor || checkers.empty()) &&
         std::ranges::none_of(stored, has_answer);
}

const StoredCase* ProblemSpec::find_stored(const Case& test) const {
  if (test.origin != Origin::kStored && test.origin != Origin::kFrozen) return nullptr;
  const auto found = std::ranges::find(stored, test.name, &StoredCase::name);
  return found == stored.end() ? nullptr : &*found;
}

const CaseRules& ProblemSpec::rules_of(const Case& test) const {
  const StoredCase* found = find_stored(test);
  return found == nullptr ? rules : found->rules;
}

void ProblemSpec::add_stored(std::vector<StoredCase> cases) {
  for (StoredCase& added : cases) {
    added.rules = rules;
    stored.push_back(std::move(added));
  }
}

void ProblemSpec::compare_by(const Comparison& chosen) {
  if (interactor)
    throw UsageError("the interactor decides what is right, so there is no choice of comparison");
  if (!checkers.empty()) {
    throw UsageError(
        fmt::format("the checker {} decides what is right, so there is no choice of "
                    "comparison",
                    checkers.front().file.string()));
  }
  comparison = chosen;
  const auto adapt = [&](Arguments& flags) {
    std::erase(flags, "case_sensitive");
    std::erase(flags, "space_change_sensitive");
    if (chosen.mode == Comparison::Mode::kExact && !flags.empty())
      throw UsageError("an exact comparison cannot go with a tolerance; use lines");
    if (!chosen.ignores_case) flags.emplace_back("case_sensitive");
  };
  adapt(rules.checker_arguments);
  for (StoredCase& test : stored) adapt(test.rules.checker_arguments);
}

std::vector<program::Source> ProblemSpec::programs() const {
  std::vector<program::Source> all;
  if (reference) all.push_back(*reference);
  if (interactor) all.push_back(*interactor);
  for (const auto* kind : {&other_references, &generators, &checkers}) {
    all.insert(all.end(), kind->begin(), kind->end());
  }
  for (const InputValidator& validator : validators) all.push_back(validator.source);
  return all;
}

void ProblemSpec::load_description(const fs::path& file) {
  description_file = file;
  if (file.empty()) return;
  // The mark of a guess in files from before there was a key for it.
  constexpr std::string_view kOldMark =
      "# Inferred from the samples. Check each guess against the statement.";
  input::Description parsed = input::Description::parse(Yaml::load(file));
  const bool has_old_mark = decode_text(read_file(file)).starts_with(kOldMark);
  if (!parsed.guessed && !has_old_mark) {
    description = std::move(parsed);
    return;
  }
  saved_guess = std::move(parsed);
  info.warnings.push_back(fmt::format(
      "{} is an unconfirmed guess, so its inputs can flag a program but do not count. To make "
      "them count, check it against the statement, delete its {}, and grade with --refreeze.",
      file.string(), has_old_mark ? "first line" : "line 'guessed: true'"));
}

ProblemSpec spec_of(const ProblemParts& parts, const program::Toolchain& toolchain) {
  ProblemSpec spec{.generator_arguments = parts.generator_arguments, .testlib = parts.testlib};
  const auto program = [&](const fs::path& path) { return required_program(path, toolchain); };
  if (!parts.reference.empty()) spec.reference = program(parts.reference);
  if (!parts.generator.empty()) spec.generators = {program(parts.generator)};
  for (const fs::path& other : parts.other_references)
    spec.other_references.push_back(program(other));
  for (const fs::path& other : parts.other_generators) spec.generators.push_back(program(other));
  if (!parts.validator.empty()) spec.validators = {{"", program(parts.validator)}};
  spec.load_description(parts.input_format);
  spec.info.time_limit = parts.time_limit;
  spec.info.memory_limit_mb = parts.memory_limit_mb;
  spec.reference_time_limit = std::max(spec.reference_time_limit, parts.time_limit.value_or(0));
  if (parts.reference_time_limit) spec.reference_time_limit = *parts.reference_time_limit;
  Arguments& flags = spec.rules.checker_arguments;
  if (parts.tolerance) flags = {"float_tolerance", fmt::format("{}", *parts.tolerance)};
  if (!parts.checker.empty()) spec.checkers = {program(parts.checker)};
  if (!parts.interactor.empty()) spec.interactor = program(parts.interactor);
  if (!spec.interactor && spec.checkers.empty()) flags.emplace_back("case_sensitive");
  if (spec.interactor && (parts.tolerance || !parts.other_references.empty()))
    throw UsageError(
        "the interactor decides what is right, so it goes with no tolerance and only one "
        "reference");
  if (parts.tolerance && spec.testlib && !spec.checkers.empty())
    throw UsageError("a testlib checker is told of no tolerance, so leave that out");
  if (spec.interactor && !spec.checkers.empty() && !spec.testlib) {
    throw UsageError(
        "a Kattis interactor is its own checker; only a testlib one goes with another, and needs "
        "--testlib");
  }
  if (parts.comparison) spec.compare_by(*parts.comparison);
  return spec;
}

fs::path description_in(const fs::path& folder) {
  for (const char* name : {"input.yaml", "input.yml"}) {
    if (fs::exists(folder / name)) return folder / name;
  }
  return {};
}

Arguments arguments_in(const Yaml& setting) {
  if (!setting.is_scalar()) return setting.texts();
  const auto words = split_tokens(setting.text());
  return {words.begin(), words.end()};
}

std::vector<fs::path> ProblemParts::files() const {
  std::vector<fs::path> all{reference, generator, validator, checker, interactor, input_format};
  all.insert(all.end(), other_references.begin(), other_references.end());
  all.insert(all.end(), other_generators.begin(), other_generators.end());
  return all;
}

}  // namespace grader::packages
