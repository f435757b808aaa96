#include "grader/jobs/statement.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/jobs/samples.h"
#include "grader/report/wording.h"

namespace grader::jobs {
namespace {

using packages::ProblemSpec;
using packages::StatementFile;

// A file that nobody named must not stop a check.
std::optional<StatementFile> read_if_possible(const Workspace& workspace, const fs::path& file) {
  if (file.empty()) return std::nullopt;
  try {
    return packages::read_statement_file(file, workspace.toolchain());
  } catch (const UsageError& error) {
    workspace.remark(phrase("Not used as the statement: {}", error.what()));
    return std::nullopt;
  }
}

void tell_of_powers(const Workspace& workspace, const StatementFile& statement) {
  std::vector<Phrase> readings;
  for (const std::string& power : statement.content.restored_powers) {
    constexpr std::string_view kArrow = " → ";
    const size_t arrow = power.find(kArrow);
    const Phrase reading =
        phrase("{} was read as {}", power.substr(0, arrow), power.substr(arrow + kArrow.size()));
    if (std::ranges::count(readings, reading) == 0) readings.push_back(reading);
  }
  if (readings.empty()) return;
  workspace.remark(phrase("The text has lost its superscripts: {}. --limits corrects a wrong one.",
                          report::joined_phrases(readings, "; ")));
}

// The limits of a run and the tolerance, where nothing else gives them. Returns those it took.
std::vector<Phrase> take_settings(const Choices& choices, const statement::Statement& stated,
                                  ProblemSpec& spec) {
  std::vector<Phrase> taken;
  if (stated.time_limit && !spec.info.time_limit && !choices.limits.time_limit) {
    spec.info.time_limit = stated.time_limit;
    if (!choices.parts.reference_time_limit)
      spec.reference_time_limit = std::max(spec.reference_time_limit, *stated.time_limit);
    taken.push_back(phrase("a time limit of {:g} s", *stated.time_limit));
  }
  if (stated.memory_limit_mb && !spec.info.memory_limit_mb && !choices.limits.memory_limit_mb) {
    spec.info.memory_limit_mb = stated.memory_limit_mb;
    taken.push_back(phrase("a memory limit of {} MB", *stated.memory_limit_mb));
  }
  if (stated.tolerance && !choices.comparison && packages::takes_tolerance(spec)) {
    packages::take_tolerance(*stated.tolerance, spec);
    taken.push_back(phrase("a tolerance of {:g}", *stated.tolerance));
  }
  return taken;
}

// `samples` of its examples are in the spec already.
void take_statement(const Workspace& workspace, const StatementFile& statement, size_t samples,
                    ProblemSpec& spec) {
  std::vector<Phrase> taken = take_settings(workspace.choices(), statement.content, spec);
  if (samples > 0) taken.insert(taken.begin(), report::counted(samples, phrase("sample")));
  packages::take_rules(statement, spec);
  spec.allows_several = statement.content.allows_several;
  if (spec.stated_input && !spec.stated_input->claims.empty())
    taken.push_back(phrase("rules for the input"));
  workspace.remark(taken.empty() ? phrase("Nothing was taken from {}.", statement.name)
                                 : phrase("Taken from {}: {}.", statement.name,
                                          report::joined_phrases(taken, ", ")));
  if (spec.stated_input) tell_of_powers(workspace, statement);
  if (spec.generators.empty() && spec.description_file.empty()) return;
  const fs::path& maker =
      spec.generators.empty() ? spec.description_file : spec.generators.front().file;
  workspace.remark(phrase("Inputs come from {}, not from the statement's rules.", maker.string()));
}

void tell_if_interactive(const Workspace& workspace, const StatementFile& statement) {
  workspace.remark(
      phrase("{} describes an interactive problem, which needs --interactor. Its examples are "
             "conversations, and were not taken as samples.",
             statement.name));
}

packages::CaseFiles usable_examples(const Workspace& workspace, const StatementFile& statement,
                                    const std::vector<packages::StoredCase>& known,
                                    bool has_reference) {
  packages::CaseFiles examples{packages::samples_in(statement, known, workspace.toolchain())};
  if (!has_reference) examples.drop_if(lacks_answer);
  return examples;
}

// A command with a reference and a maker of inputs is complete, so another problem's statement must
// not upset it.
bool is_of_another_problem(const Workspace& workspace, const StatementFile& statement) {
  const packages::ProblemParts& parts = workspace.choices().parts;
  if (parts.reference.empty() || (parts.generator.empty() && parts.input_format.empty()) ||
      !statement.content.allows_several.empty())
    return false;
  packages::CaseFiles examples = usable_examples(workspace, statement, {}, /*has_reference=*/false);
  const size_t count = examples.cases.size();
  packages::ProblemParts tolerant = workspace.choices().compared_parts();
  if (!parts.tolerance && parts.interactor.empty() && parts.checker.empty() && !tolerant.comparison)
    tolerant.tolerance = statement.content.tolerance;
  keep_confirmed(examples, tolerant, workspace.toolchain());
  return examples.cases.size() < count;
}

}  // namespace

std::optional<StatementFile> chosen_statement(const Workspace& workspace, const fs::path& program) {
  if (workspace.statement() || program.empty()) return workspace.statement();
  std::optional<StatementFile> found =
      read_if_possible(workspace, packages::statement_in(program.parent_path()));
  if (!found) return found;
  if (is_of_another_problem(workspace, *found)) {
    workspace.remark(phrase("Not used: {}, whose samples the reference fails", found->name));
    return std::nullopt;
  }
  workspace.remark(phrase("Found the statement {} (--statement chooses another)", found->name));
  return found;
}

std::optional<StatementFile> own_statement(const Workspace& workspace, const fs::path& folder) {
  return read_if_possible(workspace, packages::statement_of_package(folder));
}

ProblemSpec stated_spec(const Workspace& workspace, std::vector<packages::StoredCase> samples,
                        const std::optional<StatementFile>& statement) {
  const Choices& choices = workspace.choices();
  const packages::ProblemParts parts = choices.compared_parts();
  const size_t own_samples = samples.size();
  if (statement && parts.interactor.empty()) {
    if (statement->content.is_interactive) tell_if_interactive(workspace, *statement);
    std::ranges::move(
        usable_examples(workspace, *statement, samples, !parts.reference.empty()).cases,
        std::back_inserter(samples));
  }
  if (samples.empty() && parts.generator.empty() && parts.input_format.empty() &&
      parts.interactor.empty()) {
    if (statement) {
      workspace.remark(phrase(
          "{} has no samples. Put them beside the program, as 1.in with 1.out, or give --tests.",
          statement->name));
    } else if (parts.reference.empty()) {
      throw UsageError("there is nothing to judge by: give --statement, --tests or --reference");
    }
  }
  const size_t examples = samples.size() - own_samples;
  ProblemSpec spec =
      packages::loose_spec(parts, std::move(samples), workspace.toolchain(), choices.hunts_crashes);
  packages::take_limits(choices.input_limits, spec);
  if (statement) take_statement(workspace, *statement, examples, spec);
  spec.info.may_need_checker = !statement && spec.checkers.empty() && !spec.interactor;
  return spec;
}

void add_statement(const Workspace& workspace, ProblemSpec& package) {
  packages::take_limits(workspace.choices().input_limits, package);
  if (const std::optional<StatementFile>& given = workspace.statement()) {
    const size_t before = package.stored.size();
    if (!package.is_interactive()) {
      if (given->content.is_interactive) tell_if_interactive(workspace, *given);
      package.add_stored(
          usable_examples(workspace, *given, package.stored, package.reference.has_value()).cases);
      std::stable_partition(
          package.stored.begin(), package.stored.end(),
          [](const packages::StoredCase& stored) { return stored.group == kSampleGroup; });
    }
    return take_statement(workspace, *given, package.stored.size() - before, package);
  }
  // A finished package with no checker is judged by comparison, whatever its statement says.
  if (package.finished_data && !packages::takes_rules(package)) return;
  const std::optional<StatementFile> own = own_statement(workspace, package.folder);
  if (!own) return;
  if (!package.finished_data) package.allows_several = own->content.allows_several;
  packages::take_rules(*own, package);
  if (!package.stated_input) return;
  workspace.remark(phrase("The search takes its rules from {}", own->name));
  tell_of_powers(workspace, *own);
}

}  // namespace grader::jobs
