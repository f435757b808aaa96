#include "grader/outside/problem_spec.h"

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/outside/outside_program.h"

namespace grader::outside {

void ProblemSpec::add_stored(std::vector<StoredCase> cases) {
  for (StoredCase& added : cases) {
    added.rules = rules;
    stored.push_back(std::move(added));
  }
}

void ProblemSpec::compare_by(const Comparison& chosen) {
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
  for (const auto* kind : {&other_references, &generators, &checkers}) {
    all.insert(all.end(), kind->begin(), kind->end());
  }
  for (const NamedSource& validator : validators) all.push_back(validator.source);
  return all;
}

void ProblemSpec::load_description(const fs::path& file) {
  description_file = file;
  if (!file.empty()) description = input::Description::parse(Yaml::load(file));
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
  if (parts.reference_time_limit) spec.reference_time_limit = *parts.reference_time_limit;
  Arguments& flags = spec.rules.checker_arguments;
  if (parts.tolerance) flags = {"float_tolerance", fmt::format("{}", *parts.tolerance)};
  if (parts.checker.empty()) {
    flags.emplace_back("case_sensitive");
  } else {
    spec.checkers = {program(parts.checker)};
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

}  // namespace grader::outside
