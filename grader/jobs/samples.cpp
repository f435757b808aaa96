#include "grader/jobs/samples.h"

#include <algorithm>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/text.h"
#include "grader/oracle/outside_problem.h"

namespace grader::jobs {
namespace {

using packages::CaseFiles;
using packages::StoredCase;

std::vector<StoredCase> after_naming_unused(CaseFiles files, const Events& events) {
  if (!files.unused.empty()) events.remark(packages::unused_files_remark(files.unused));
  return std::move(files.cases);
}

}  // namespace

void keep_confirmed(CaseFiles& nearby, const packages::ProblemParts& parts,
                    const program::Toolchain& toolchain) {
  const std::unique_ptr<Problem> problem =
      oracle::build_problem(packages::loose_spec(parts, {}, toolchain), toolchain);
  nearby.drop_if([&](const StoredCase& stored) {
    if (lacks_answer(stored)) return true;
    try {
      const std::string expected = test_file_bytes(read_file(stored.answer));
      Case test{stored.name, stored.group, test_file_bytes(read_file(stored.input)), expected};
      test.input = problem->validate_stored(test);
      const std::optional<std::string> answer = problem->solve(test.input);
      return !answer || !problem->agrees(test, expected, *answer);
    } catch (const UsageError&) {
      return true;
    } catch (const HarnessError&) {
      return true;
    }
  });
}

std::vector<StoredCase> given_samples(const Workspace& workspace, const fs::path& program,
                                      bool has_reference) {
  const packages::ProblemParts& parts = workspace.choices().parts;
  const fs::path& folder = parts.tests;
  if (!fs::is_directory(folder))
    throw UsageError("--tests: " + folder.string() + " is not a folder");
  CaseFiles files = packages::find_cases(folder);
  std::vector<fs::path> in_use = parts.files();
  in_use.push_back(program);
  if (const auto& statement = workspace.statement()) {
    in_use.push_back(statement->file);
  } else if (!program.empty()) {
    in_use.push_back(packages::statement_in(program.parent_path()));
  }
  for (const fs::path& used : in_use) {
    std::error_code absent;
    std::erase_if(files.unused,
                  [&](const fs::path& file) { return fs::equivalent(file, used, absent); });
  }
  const bool has_inputs = !files.cases.empty();
  if (!has_reference) files.drop_if(lacks_answer);
  std::vector<StoredCase> cases = after_naming_unused(std::move(files), workspace.events());
  if (!cases.empty()) return cases;
  throw UsageError("--tests: " + folder.string() +
                   (has_inputs ? " has inputs but no answers; add them, or give --reference"
                               : " has no cases; name them like 1.in with 1.out"));
}

CaseFiles nearby_samples(const fs::path& program, bool has_reference) {
  CaseFiles nearby = packages::find_samples_near(program);
  if (!has_reference) nearby.drop_if(lacks_answer);
  return nearby;
}

std::vector<StoredCase> announced(CaseFiles nearby, const Workspace& workspace) {
  std::vector<std::string> folders;
  for (const StoredCase& stored : nearby.cases) {
    const std::string folder =
        (stored.input.has_parent_path() ? stored.input.parent_path() : ".") / "";
    if (!contains(folders, folder)) folders.push_back(folder);
  }
  if (const size_t count = nearby.cases.size(); count > 0) {
    const std::string where = join(folders, " and ");
    workspace.remark(count == 1
                         ? phrase("Found 1 sample in {} (--tests chooses others)", where)
                         : phrase("Found {} samples in {} (--tests chooses others)", count, where));
  }
  return after_naming_unused(std::move(nearby), workspace.events());
}

bool reads_any(const Problem& problem, const CaseFiles& samples) {
  return std::ranges::any_of(samples.cases, [&](const StoredCase& stored) {
    try {
      problem.validate(read_file(stored.input), stored.name);
      return true;
    } catch (const UsageError&) {
      return false;
    }
  });
}

std::vector<StoredCase> loose_samples(const Workspace& workspace, const fs::path& program) {
  const Choices& choices = workspace.choices();
  const Events& events = workspace.events();
  const packages::ProblemParts& parts = choices.parts;
  const bool has_reference = !parts.reference.empty() || !parts.interactor.empty();
  CaseFiles given;
  if (!parts.tests.empty()) given.cases = given_samples(workspace, program, has_reference);
  std::error_code absent;
  if (!choices.case_folder.empty() && !fs::equivalent(choices.case_folder, parts.tests, absent)) {
    given.add(packages::find_cases_among_files(choices.case_folder));
    if (!has_reference) given.drop_if(lacks_answer);
  }
  std::vector<StoredCase> cases = after_naming_unused(std::move(given), events);
  // The samples of an interactive problem show a conversation, not the interactor's input.
  if (!cases.empty() || program.empty() || !parts.interactor.empty()) return cases;
  CaseFiles nearby = nearby_samples(program, has_reference);
  // Such a command is complete without samples, so another problem's files must not upset it.
  const bool makes_inputs = !parts.generator.empty() || !parts.input_format.empty();
  if (has_reference && makes_inputs && !nearby.cases.empty())
    keep_confirmed(nearby, choices.compared_parts(), workspace.toolchain());
  return announced(std::move(nearby), workspace);
}

}  // namespace grader::jobs
