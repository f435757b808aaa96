#include "grader/outside/problem_spec.h"

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/outside/outside_program.h"

namespace grader::outside {

void ProblemSpec::load_description(const fs::path& file) {
  description_file = file;
  if (!file.empty()) description = input::Description::parse(Yaml::load(file));
}

ProblemSpec spec_of(const ProblemParts& parts, const program::Toolchain& toolchain) {
  ProblemSpec spec{.generator_arguments = parts.generator_arguments, .testlib = parts.testlib};
  const auto program = [&](const fs::path& path) { return required_program(path, toolchain); };
  if (!parts.reference.empty()) spec.reference = program(parts.reference);
  if (!parts.generator.empty()) spec.generators = {program(parts.generator)};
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

std::vector<StoredCase> find_stored_cases(const fs::path& base, const fs::path& folder,
                                          const std::string& group) {
  std::vector<StoredCase> cases;
  for (const fs::path& entry : visible_entries(folder)) {
    const auto with_extension = [&](const char* kind) {
      return fs::path(entry).replace_extension(kind);
    };
    if (fs::is_directory(entry)) {
      for (StoredCase& inner : find_stored_cases(base, entry, group))
        cases.push_back(std::move(inner));
    } else if (entry.extension() == ".in") {
      StoredCase stored{with_extension("").lexically_relative(base), group, entry};
      for (const char* kind : {".out", ".ans"}) {
        if (fs::exists(with_extension(kind))) stored.answer = with_extension(kind);
      }
      cases.push_back(std::move(stored));
    } else if ((entry.extension() == ".ans" || entry.extension() == ".out") &&
               !fs::exists(with_extension(".in"))) {
      throw UsageError(entry.string() + " is an answer with no .in file of the same name");
    }
  }
  return cases;
}

}  // namespace grader::outside
