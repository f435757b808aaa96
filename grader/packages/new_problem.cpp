#include "grader/packages/new_problem.h"

#include <fmt/core.h>
#include <yaml-cpp/emitter.h>

#include <regex>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/resources.h"
#include "grader/base/text.h"
#include "grader/program/staging.h"

namespace grader::packages {
namespace {

constexpr const char* kSettings =
    R"(# Students may see the cases in samples/. Those in tests/ are hidden. To search beyond them, add a
# solution that you trust, as reference.<its extension>, and describe the input in input.yaml.
format: 1
title: {}

limits:
  time: {}       # CPU seconds, before a language's allowance
  memory: {}   # MB
)";

std::string quoted_yaml(const std::string& text) {
  YAML::Emitter emitter;
  emitter << YAML::DoubleQuoted << printable(text);
  return emitter.c_str();
}

}  // namespace

FolderFiles NewProblem::files() const {
  const std::string starter = starter_files().at("problem.yaml");
  FolderFiles made{
      {"problem.yaml", fmt::format(kSettings, quoted_yaml(title), time_limit, memory_limit_mb) +
                           starter.substr(starter.find("  # reference_time"))}};
  for (size_t i = 0; i < samples.size(); ++i) {
    made[fmt::format("samples/{}.in", i + 1)] = samples[i].input;
    if (const auto& answer = samples[i].answer)
      made[fmt::format("samples/{}.out", i + 1)] = *answer;
  }
  return made;
}

void add_parts(const ProblemParts& parts, const ProblemSpec& spec, FolderFiles& files) {
  if (spec.generators.size() > 1) throw UsageError("a problem folder takes one generator");
  std::string& settings = files.at("problem.yaml");
  const auto copy = [&](const program::Source& source, const fs::path& folder) {
    auto all = program::companions_by_name(source);
    all[source.file.filename()] = source.file;
    for (const auto& [name, file] : all) {
      const fs::path place = (folder / name).lexically_normal();
      if (*place.begin() == "..")
        throw UsageError(
            fmt::format("{} needs {}, which would lie outside the new folder; move it nearer",
                        source.file.string(), fs::path(name).string()));
      const std::string content = read_file(file);
      if (files.try_emplace(place, content).first->second != content)
        throw UsageError("two of the parts have a file named " + place.string());
    }
  };
  // Each keeps its name, which a Java class must, and a folder of its own for its other files.
  const auto add_role = [&](const std::string& role, const program::Source& source) {
    // At the top, a file with another role's name would be taken for that too.
    const std::string stem = lower_case(source.file.stem().string());
    const bool alone = source.companions.empty() &&
                       (stem == role || !contains({"reference", "generator", "validator", "checker",
                                                   "interactor", "driver"},
                                                  stem));
    copy(source, alone ? "" : role);
    settings += fmt::format("{}: {}\n", role, alone ? quoted_yaml(source.file.filename()) : role);
  };
  if (spec.reference) add_role("reference", *spec.reference);
  for (const program::Source& other : spec.other_references) copy(other, "submissions/accepted");
  for (const program::Source& generator : spec.generators) add_role("generator", generator);
  for (const packages::InputValidator& validator : spec.validators)
    add_role("validator", validator.source);
  for (const program::Source& checker : spec.checkers) add_role("checker", checker);
  if (spec.interactor) add_role("interactor", *spec.interactor);
  if (!spec.description_file.empty()) files["input.yaml"] = read_file(spec.description_file);
  if (!parts.generator_arguments.empty())
    settings += "generator_args: " + quoted_yaml(parts.generator_arguments) + "\n";
  if (parts.testlib) settings += "testlib: true\n";
  if (parts.tolerance) settings += fmt::format("tolerance: {}\n", *parts.tolerance);
  if (parts.reference_time_limit) {
    settings = with_replaced(settings, "# reference_time: 5",
                             fmt::format("reference_time: {}", *parts.reference_time_limit));
  }
}

bool names_a_sample(const fs::path& path) {
  static const std::regex sample(
      "(^|[^A-Za-z])([Ss]ample|[Ee]xample|SAMPLE|EXAMPLE)s?(?![a-z])|예제");
  static const std::regex secret("secret|hidden|private", std::regex::icase);
  return std::regex_search(path.string(), sample) && !std::regex_search(path.string(), secret);
}

void count_samples_singly(const ProblemSpec& spec, FolderFiles& files) {
  // They weigh what tests would, unless there are other cases to carry the mark.
  const int weight = spec.generators.empty() && !spec.description ? 90 : 10;
  std::string& settings = files.at("problem.yaml");
  const size_t example = settings.find("# groups:");
  settings.replace(example, settings.find('\n', example) - example,
                   fmt::format("groups: {{samples: {{weight: {}, rule: proportional}}}}", weight));
}

FolderFiles starter_files() {
  FolderFiles files;
  for (const Resource& file : resources_under("grader/packages/assets/starter/"))
    files.emplace(file.path, file.content);
  return files;
}

}  // namespace grader::packages
