#include "grader/inputs/validation.h"

#include <algorithm>
#include <csignal>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/input/record.h"
#include "grader/inputs/guess.h"

namespace grader::inputs {
namespace {

constexpr int kKattisValid = 42;
constexpr const char* kGrammarFile = "grammar.ctd";

// A validator in a folder runs among that folder's data files.
std::map<std::string, std::string> working_files(const packages::InputValidator& validator,
                                                 const program::Toolchain& toolchain) {
  if (!validator.grammar.empty()) return {{kGrammarFile, read_file(validator.grammar)}};
  std::map<std::string, std::string> files;
  const program::Source& source = validator.source;
  for (const fs::path& file : source.companions) {
    if (source.scripted || (!packages::is_header(file) && !toolchain.language_of(file)))
      files[file.lexically_relative(source.file.parent_path())] = read_file(file);
  }
  return files;
}

// As tidy_text, but also without blank lines, indentation, or more than one space together.
std::string squeezed_text(std::string_view tidy) {
  std::string text;
  for (const std::string_view line : split_lines(tidy)) {
    const auto tokens = split_tokens(line);
    if (!tokens.empty()) text += join({tokens.begin(), tokens.end()}, " ") + '\n';
  }
  return text;
}

std::string rejection(const OutsideProgram& validator, const sandbox::Run& run, bool testlib) {
  std::string text = fmt::format("{} rejects it with status {}", validator.title(), run.code);
  if (run.ending == sandbox::Run::Ending::kSignalled)
    text = fmt::format("{} rejects it with signal {}", validator.title(), run.code);
  if (run.code == 0) text += "; a Kattis validator accepts with 42, and testlib's needs --testlib";
  if (testlib && run.code == kKattisValid) text += ", which is how a Kattis validator accepts";
  const auto said = split_lines(trim(run.errors.empty() ? run.output : run.errors));
  return said.empty() ? text : text + ": " + printable(clip(said.back(), 300));
}

}  // namespace

std::string tidy_text(std::string_view bytes) {
  return without_trailing_spaces(decode_pasted_text(bytes));
}

std::string without_trailing_spaces(std::string_view text) {
  std::string kept;
  for (const std::string_view line : split_lines(text))
    kept.append(line.substr(0, line.find_last_not_of(" \t") + 1)) += '\n';
  return kept;
}

std::vector<std::string> sample_inputs(const ProblemSpec& spec) {
  constexpr size_t kMostSamples = 30;
  constexpr uintmax_t kMostBytes = 64 << 10;
  std::vector<std::string> inputs;
  for (const StoredCase& stored : spec.stored) {
    if (inputs.size() < kMostSamples && !stored.make_input &&
        fs::file_size(stored.input) <= kMostBytes)
      inputs.push_back(tidy_text(read_file(stored.input)));
  }
  if (!inputs.empty() || spec.stored.empty() || spec.stored.front().make_input) return inputs;
  const auto bytes = [](const StoredCase& stored) { return fs::file_size(stored.input); };
  return {tidy_text(read_file(std::ranges::min_element(spec.stored, {}, bytes)->input))};
}

Validation::Validation(const ProblemSpec& spec, const program::Toolchain& toolchain)
    : spec_(spec),
      argument_sets_{spec.rules.validator_arguments},
      search_argument_sets_(argument_sets_) {
  for (const packages::InputValidator& validator : spec.validators) {
    validators_.emplace_back("validator", validator.source, toolchain);
    own_files_.push_back(working_files(validator, toolchain));
  }
  for (const StoredCase& stored : spec.stored) {
    const packages::ValidatorArguments& arguments = stored.rules.validator_arguments;
    if (std::ranges::count(argument_sets_, arguments) == 0) argument_sets_.push_back(arguments);
    if (stored.group != kSampleGroup &&
        stored.rules.checker_arguments == spec.rules.checker_arguments &&
        std::ranges::count(search_argument_sets_, arguments) == 0) {
      search_argument_sets_.push_back(arguments);
    }
  }
}

std::string Validation::clean(std::string_view text, const std::string& origin) const {
  std::vector<std::string> readings{tidy_text(text)};
  if (const auto& description = spec_.description) {
    readings = {
        input::write_record(*description, input::read_record(*description, readings[0], origin))};
  } else {
    // Only a validator can tell which white space is part of the input.
    readings.push_back(squeezed_text(readings[0]));
    readings.push_back(decode_text(text));
    readings.erase(std::unique(readings.begin(), readings.end()), readings.end());
  }
  std::optional<std::string> first_objection;
  for (const std::string& reading : readings) {
    const auto cause = objection(reading, true);
    if (!cause) return reading;
    if (!first_objection) first_objection = cause;
  }
  throw UsageError(origin + ": " + first_objection.value_or(""));
}

std::string Validation::vouch(std::string_view text, const std::string& origin) const {
  try {
    return clean(text, origin);
  } catch (const UsageError& error) {
    throw HarnessError(fmt::format("{}\nThe input:{}", error.what(), packages::quoted_input(text)));
  }
}

std::string Validation::stored(const Case& test, const std::string& origin) const {
  const std::string& bytes = test.input;
  const bool described = !spec_.description || describes(*spec_.description, bytes);
  if (!described) require_described(spec_.finished_data ? bytes : tidy_text(bytes), origin);
  if (!spec_.finished_data)
    return test.answer && described && !objection(bytes, true) ? bytes : clean(bytes, origin);
  if (const auto cause = objection(bytes, spec_.rules_of(test).validator_arguments, true))
    throw UsageError(origin + ": " + *cause);
  return bytes;
}

void Validation::require_described(std::string_view stored, const std::string& origin) const {
  try {
    input::read_record(spec_.description.value(), stored, origin);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}. Either {} is too strict, or this case is invalid",
                                 error.what(), spec_.description_file.string()));
  }
}

bool Validation::admits_to_search(const std::string& input) const {
  return std::ranges::any_of(search_argument_sets_,
                             [&](const packages::ValidatorArguments& arguments) {
                               return !objection(input, arguments, false);
                             });
}

std::optional<std::string> Validation::objection(const std::string& input, bool careful) const {
  std::optional<std::string> first;
  for (const packages::ValidatorArguments& arguments : argument_sets_) {
    const auto cause = objection(input, arguments, careful);
    if (!cause) return std::nullopt;
    if (!first) first = cause;
  }
  return first;
}

std::optional<std::string> Validation::objection(const std::string& input,
                                                 const packages::ValidatorArguments& arguments,
                                                 bool careful) const {
  for (size_t i = 0; i < validators_.size(); ++i) {
    const packages::InputValidator& validator = spec_.validators[i];
    const int valid = spec_.testlib || !validator.grammar.empty() ? 0 : kKattisValid;
    sandbox::Invocation invocation{.input = input, .limits = packages::kToolLimits};
    // A nonsensical candidate may send a validator into a loop.
    if (!careful) invocation.limits.cpu_seconds = 2;
    for (const std::string& name : {std::string(), validator.name}) {
      if (arguments.contains(name)) invocation.arguments = arguments.at(name);
    }
    invocation.files = own_files_[i];
    if (!validator.grammar.empty()) invocation.arguments = {kGrammarFile};
    const sandbox::Run run = validators_[i].run_warm(invocation, [&](const sandbox::Run& warm) {
      return !careful || packages::exited_with(warm, valid);
    });
    if (packages::exited_with(run, valid)) continue;
    // Many validators reject by an assertion.
    const bool asserted = run.ending == sandbox::Run::Ending::kSignalled && run.code == SIGABRT;
    if (careful && run.ending != sandbox::Run::Ending::kExited && !asserted)
      validators_[i].blame(run, "on this input:" + packages::quoted_input(input));
    return rejection(validators_[i], run, spec_.testlib);
  }
  return std::nullopt;
}

}  // namespace grader::inputs
