#include <utility>

#include "grader/base/error.h"
#include "grader/base/format_version.h"
#include "grader/base/text.h"
#include "grader/packages/case_files.h"
#include "grader/packages/formats/build_rules.h"
#include "grader/packages/formats/format.h"
#include "grader/packages/formats/group_weights.h"
#include "grader/packages/outside_program.h"
#include "grader/packages/statement_file.h"

namespace grader::packages {
namespace {

// The file that problem.yaml names for a role, or else the program that is named after the role.
fs::path part_in(const fs::path& folder, const Yaml& settings, const std::string& role,
                 const program::Toolchain& toolchain) {
  const std::vector<fs::path> entries = visible_entries(folder);
  if (const Yaml* named = settings.find(role)) {
    if (fs::exists(folder / named->text())) return folder / named->text();
    Arguments names;
    for (const fs::path& entry : entries) names.push_back(entry.filename());
    named->fail(
        fmt::format("the folder has no '{}'{}", named->text(), suggestion(named->text(), names)));
  }
  std::vector<fs::path> sources;
  std::vector<fs::path> executables;
  for (const fs::path& entry : entries) {
    if (lower_case(entry.stem().string()) != role) continue;
    if (program_at(entry, toolchain)) {
      sources.push_back(entry);
    } else if (executable_at(entry)) {
      executables.push_back(entry);
    }
  }
  // An executable beside a source was most likely built from it.
  const std::vector<fs::path>& found = sources.empty() ? executables : sources;
  if (found.size() > 1) {
    throw UsageError(fmt::format("both {} and {} could be the {}; delete one", found[0].string(),
                                 found[1].string(), role));
  }
  return found.empty() ? fs::path() : found[0];
}

ProblemParts parts_in(const fs::path& folder, const Yaml& settings,
                      const program::Toolchain& toolchain) {
  const auto part = [&](const char* role) { return part_in(folder, settings, role, toolchain); };
  constexpr double kReferenceSeconds = 5;
  ProblemParts parts{.reference = part("reference"),
                     .generator = part("generator"),
                     .validator = part("validator"),
                     .checker = part("checker"),
                     .interactor = part("interactor"),
                     .input_format = description_in(folder),
                     .reference_time_limit = kReferenceSeconds};
  if (const Yaml* words = settings.find("generator_args")) {
    if (words->is_map()) words->fail("put quotes round it, as in \"{size}\"");
    if (parts.generator.empty()) words->fail("the folder has no generator");
    parts.generator_arguments = join(arguments_in(*words), " ");
  }
  if (const Yaml* testlib = settings.find("testlib")) parts.testlib = testlib->boolean();
  if (const Yaml* tolerance = settings.find("tolerance")) parts.tolerance = tolerance->number(0, 1);
  return parts;
}

void read_limits(const Yaml& limits, ProblemSpec& spec) {
  limits.allow_keys({"time", "memory", "output", "reference_time", "language_allowances"});
  ProblemInfo& info = spec.info;
  for (const Yaml& limit : limits.entries()) {
    if (limit.key() == "time") info.time_limit = limit.number(0.001, 3600);
    if (limit.key() == "memory") info.memory_limit_mb = limit.integer(1, 1 << 20);
    if (limit.key() == "output") info.output_limit_mb = limit.integer(1, 1024);
    if (limit.key() == "reference_time") spec.reference_time_limit = limit.number(0.001, 3600);
    if (limit.key() == "language_allowances") info.language_allowances = limit.boolean();
  }
}

void read_comparison(const Yaml& compare, ProblemSpec& spec) {
  const std::string words = join(arguments_in(compare), " ");
  try {
    spec.compare_by(Comparison::parse(words));
  } catch (const UsageError& error) {
    compare.fail(error.what());
  }
}

void read_checker_settings(const Yaml& settings, ProblemSpec& spec) {
  const bool has_judge = spec.interactor || !spec.checkers.empty();
  if (const Yaml* passes = settings.find("passes")) {
    spec.most_passes = static_cast<int>(passes->integer(1, 100'000));
    if (spec.testlib || !has_judge) passes->fail("this needs a Kattis checker or interactor");
  }
  if (const Yaml* points = settings.find("full_points")) {
    spec.full_points = points->number(1e-9, 1e12);
    if (!spec.testlib || !has_judge) points->fail("this needs a testlib checker or interactor");
  }
}

void read_group(const fs::path& folder, const std::string& group, ProblemSpec& spec) {
  CaseFiles found = find_cases(folder / group, group, folder);
  for (const fs::path& file : found.unused) {
    if ((file.extension() == ".out" || file.extension() == ".ans") &&
        !fs::exists(fs::path(file).replace_extension(".in"))) {
      throw UsageError(file.string() + " is an answer with no .in file of the same name");
    }
    spec.unused_files.push_back(file);
  }
  spec.add_stored(std::move(found.cases));
}

std::vector<KnownSubmission> folder_submissions(const fs::path& folder,
                                                const program::Toolchain& toolchain) {
  const fs::path settings = folder / "submissions/submissions.yaml";
  return read_submissions(folder, fs::exists(settings) ? Yaml::load(settings) : Yaml(),
                          /*legacy=*/false, toolchain);
}

ProblemSpec read_folder(const fs::path& folder, const program::Toolchain& toolchain) {
  const Yaml settings = Yaml::load(folder / "problem.yaml");
  refuse_newer_format(settings);
  settings.allow_keys({"format", "title", "limits", "tolerance", "reference", "generator",
                       "generator_args", "validator", "checker", "testlib", "compare", "groups",
                       "flags", "driver_sources", "interactor", "passes", "full_points"});
  ProblemSpec spec = spec_of(parts_in(folder, settings, toolchain), toolchain);
  if (const Yaml* title = settings.find("title")) spec.info.title = {title->text()};
  if (const Yaml* limits = settings.find("limits")) read_limits(*limits, spec);
  if (const Yaml* compare = settings.find("compare")) read_comparison(*compare, spec);
  read_checker_settings(settings, spec);
  for (const char* group : {kSampleGroup, "tests"}) read_group(folder, group, spec);
  if (const Yaml* groups = settings.find("groups")) read_group_weights(*groups, spec);
  if (!spec.reference) {
    const auto accepted = runnable_accepted(folder_submissions(folder, toolchain), toolchain);
    if (!accepted.empty()) spec.reference = accepted.front().source;
  }
  read_build_rules(folder, settings, toolchain, spec);
  if (spec.reference || spec.judges_itself()) return spec;
  // As `init` leaves it, given only a statement. Unanswered inputs stay out of the suite.
  if (spec.generators.empty() && !spec.description_file.empty() && !statement_in(folder).empty()) {
    if (spec.description) spec.saved_guess = std::exchange(spec.description, std::nullopt);
    spec.info.warnings = {folder.string() +
                          " has no reference, so only its stored cases count. New inputs are run "
                          "only for crashes and limits."};
    return spec;
  }
  if (!spec.generators.empty() || !spec.description_file.empty()) {
    throw UsageError(folder.string() +
                     " has nothing to answer generated inputs: add reference.py, or a reference "
                     "in another language");
  }
  spec.notes.push_back(
      {"samples-only", phrase("Only the stored cases were run. To search further, add a "
                              "reference to the problem's folder.")});
  return spec;
}

bool has_problem_yaml(const fs::path& folder) {
  std::error_code unreadable;
  return fs::is_regular_file(folder / "problem.yaml", unreadable);
}

}  // namespace

const ProblemFormat kFolderFormat{has_problem_yaml, read_folder, folder_submissions};

}  // namespace grader::packages
