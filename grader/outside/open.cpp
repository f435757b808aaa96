#include "grader/outside/open.h"

#include "grader/base/error.h"
#include "grader/base/format_version.h"
#include "grader/base/text.h"
#include "grader/outside/kattis.h"
#include "grader/outside/outside_program.h"
#include "grader/outside/submissions.h"

namespace grader {
namespace {

constexpr double kFolderReferenceSeconds = 5;

Blueprint blueprint_of(const ProblemParts& parts, const Toolchain& toolchain) {
  Blueprint blueprint{.generator_arguments = parts.generator_arguments, .testlib = parts.testlib};
  const auto program = [&](const fs::path& path) { return required_program(path, toolchain); };
  if (!parts.reference.empty()) blueprint.reference = program(parts.reference);
  if (!parts.generator.empty()) blueprint.generator = program(parts.generator);
  if (!parts.validator.empty()) blueprint.validators = {{"", program(parts.validator)}};
  if (!parts.input_format.empty())
    blueprint.description = Description::parse(Yaml::load(parts.input_format));
  blueprint.description_file = parts.input_format;
  if (parts.reference_time_limit) blueprint.reference_time_limit = *parts.reference_time_limit;
  Arguments& flags = blueprint.rules.checker_arguments;
  if (parts.tolerance) flags = {"float_tolerance", fmt::format("{}", *parts.tolerance)};
  if (parts.checker.empty()) {
    flags.emplace_back("case_sensitive");
  } else {
    blueprint.checkers = {program(parts.checker)};
  }
  return blueprint;
}

fs::path description_in(const fs::path& folder) {
  for (const char* name : {"input.yaml", "input.yml"}) {
    if (fs::exists(folder / name)) return folder / name;
  }
  return {};
}

// The file that problem.yaml names for a role, or else the program that is named after the role.
fs::path part_in(const fs::path& folder, const Yaml& settings, const std::string& role,
                 const Toolchain& toolchain) {
  const std::vector<fs::path> entries = visible_entries(folder);
  if (const Yaml* named = settings.find(role)) {
    if (fs::exists(folder / named->text())) return folder / named->text();
    Arguments names;
    for (const fs::path& entry : entries) names.push_back(entry.filename());
    named->fail(
        fmt::format("the folder has no '{}'{}", named->text(), suggestion(named->text(), names)));
  }
  fs::path found;
  for (const fs::path& entry : entries) {
    if (lower_case(entry.stem().string()) != role || !program_at(entry, toolchain)) continue;
    if (!found.empty()) {
      throw UsageError(fmt::format("both {} and {} could be the {}; delete one", found.string(),
                                   entry.string(), role));
    }
    found = entry;
  }
  return found;
}

ProblemParts parts_in(const fs::path& folder, const Yaml& settings, const Toolchain& toolchain) {
  const auto part = [&](const char* role) { return part_in(folder, settings, role, toolchain); };
  ProblemParts parts{.reference = part("reference"),
                     .generator = part("generator"),
                     .validator = part("validator"),
                     .checker = part("checker"),
                     .input_format = description_in(folder),
                     .reference_time_limit = kFolderReferenceSeconds};
  if (const Yaml* words = settings.find("generator_args")) {
    if (words->is_map()) words->fail("put quotes round it, as in \"{size}\"");
    if (parts.generator.empty()) words->fail("the folder has no generator");
    parts.generator_arguments = join(arguments_in(*words), " ");
  }
  if (const Yaml* testlib = settings.find("testlib")) parts.testlib = testlib->boolean();
  if (const Yaml* tolerance = settings.find("tolerance")) parts.tolerance = tolerance->number(0, 1);
  return parts;
}

void read_limits(const Yaml& limits, Blueprint& blueprint) {
  limits.allow_keys({"time", "memory", "output", "reference_time", "language_allowances"});
  ProblemInfo& info = blueprint.info;
  for (const Yaml& limit : limits.entries()) {
    if (limit.key() == "time") info.time_limit = limit.number(0.001, 3600);
    if (limit.key() == "memory") info.memory_limit_mb = limit.integer(1, 1 << 20);
    if (limit.key() == "output") info.output_limit_mb = limit.integer(1, 1024);
    if (limit.key() == "reference_time") blueprint.reference_time_limit = limit.number(0.001, 3600);
    if (limit.key() == "language_allowances") info.language_allowances = limit.boolean();
  }
}

Blueprint folder_blueprint(const fs::path& folder, const Toolchain& toolchain) {
  const Yaml settings = Yaml::load(folder / "problem.yaml");
  refuse_newer_format(settings);
  settings.allow_keys({"format", "title", "limits", "tolerance", "reference", "generator",
                       "generator_args", "validator", "checker", "testlib"});
  Blueprint blueprint = blueprint_of(parts_in(folder, settings, toolchain), toolchain);
  if (const Yaml* title = settings.find("title")) blueprint.info.title = {title->text()};
  if (const Yaml* limits = settings.find("limits")) read_limits(*limits, blueprint);
  for (const char* group : {kSampleGroup, "tests"}) {
    for (StoredCase& stored : find_stored_cases(folder, folder / group, group)) {
      stored.rules = blueprint.rules;
      blueprint.stored.push_back(std::move(stored));
    }
  }
  if (!blueprint.reference) {
    const std::vector<Source> accepted = accepted_programs(folder, toolchain);
    if (!accepted.empty()) blueprint.reference = accepted.front();
  }
  if (!blueprint.reference && (blueprint.generator || blueprint.description)) {
    throw UsageError(folder.string() +
                     " has nothing to answer generated inputs: add reference.py, or a reference "
                     "in another language");
  }
  return blueprint;
}

Blueprint package_blueprint(const fs::path& folder, const Toolchain& toolchain) {
  Blueprint blueprint = kattis_blueprint(KattisPackage::open(folder), toolchain);
  const fs::path description = description_in(folder);
  if (!description.empty()) blueprint.description = Description::parse(Yaml::load(description));
  blueprint.description_file = description;
  return blueprint;
}

}  // namespace

std::unique_ptr<Problem> assemble_problem(const ProblemParts& parts, const Toolchain& toolchain) {
  if (parts.reference.empty())
    throw UsageError("--reference is missing: a trusted solution must give the answers");
  if (parts.generator.empty() && !parts.generator_arguments.empty())
    throw UsageError("--generator-args needs --generator");
  Blueprint blueprint = blueprint_of(parts, toolchain);
  blueprint.info.id = parts.reference.stem();
  blueprint.info.title =
      phrase("compared with {}", "{}와(과) 비교", parts.reference.filename().string());
  return build_problem(std::move(blueprint), toolchain);
}

std::unique_ptr<Problem> open_problem_folder(const fs::path& folder, const Toolchain& toolchain) {
  if (!is_problem_folder(folder))
    throw UsageError(folder.string() + " has no problem.yaml; 'grader init' starts a problem");
  Blueprint blueprint = KattisPackage::is_one(folder) ? package_blueprint(folder, toolchain)
                                                      : folder_blueprint(folder, toolchain);
  blueprint.folder = folder;
  blueprint.info.id = (fs::absolute(folder) / "").lexically_normal().parent_path().filename();
  if (blueprint.info.title.empty()) blueprint.info.title = {blueprint.info.id};
  return build_problem(std::move(blueprint), toolchain);
}

bool is_problem_folder(const fs::path& folder) {
  std::error_code unreadable;
  return fs::is_regular_file(folder / "problem.yaml", unreadable) ||
         fs::is_directory(folder / "data/secret", unreadable);
}

}  // namespace grader
