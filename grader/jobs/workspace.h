#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/check/check.h"
#include "grader/jobs/events.h"
#include "grader/jobs/request.h"
#include "grader/packages/statement_file.h"
#include "grader/problem/case_folder.h"

namespace grader::jobs {

// What the options and the configuration come to: the things that every job works with.
class Workspace {
 public:
  // Reads the configuration: the defaults, overridden by --config or else by ./config.yaml.
  // `events` must outlive it.
  Workspace(Choices choices, const Events& events);

  const Choices& choices() const { return choices_; }
  const Yaml& config() const { return config_; }
  const program::Toolchain& toolchain() const { return toolchain_; }
  // That of --statement.
  const std::optional<packages::StatementFile>& statement() const { return statement_; }
  int jobs() const;
  // The chosen one, or else the environment's.
  Locale locale() const;
  const Events& events() const { return events_; }
  void remark(const Phrase& words) const { events_.remark(words.in(locale())); }

  // A built-in problem by id, or a folder. The workspace must outlive it.
  // `on_read` sees and may change a folder's contents before anything in it is run.
  std::unique_ptr<Problem> open_problem(
      const std::string& id_or_path,
      const std::function<void(packages::ProblemSpec&)>& on_read = nullptr) const;

  // The problem that the options give, else the one that `submission`'s path names, else that of
  // the samples or the statement near it, else the configured one. In the last three cases a remark
  // says which. With kNothing, it is as open_problem gives it: no statement has a say.
  enum class Nearby { kSamples, kNothing };
  std::unique_ptr<Problem> choose_problem(const fs::path& submission,
                                          Nearby nearby = Nearby::kSamples) const;

  // What --problem would take for the problem that choose_problem gives. Empty for loose parts.
  std::string problem_name(const fs::path& submission, Phrase* because = nullptr) const;

  // Whether --case-dir replaces the built-in problems' boards.
  bool has_own_boards() const;

  // The problem's saved cases as they are stored: --case-dir's, and the built-in ones unless
  // that folder replaces them.
  std::vector<Case> saved_cases(const Problem& problem) const;
  std::vector<Case> saved_cases(const std::string& id) const { return cases_.saved_cases(id); }

  // The problem's own suite, then its saved cases.
  Suite suite(const Problem& problem, uint64_t seed = kFixedSuiteSeed) const;

  // The configured plan with the options applied and the fixed suite filled in.
  check::CheckPlan plan(const Problem& problem) const;
  check::CheckPlan plan_without_cases() const;

  // Adds the search for a fix to a plan, as the options say.
  void seek_fix(const check::Subject& subject, check::CheckPlan& plan) const;

  // The content of the file, or of stdin for "-", in the problem's clean form.
  std::string read_input(const Problem& problem, const fs::path& file) const;

  // The words of a command that judges as this one does. `problem` is what --problem would take,
  // or empty for none.
  std::vector<std::string> command(const std::string& name, const std::string& path,
                                   const std::string& problem) const;

  void warn_of_missing_isolation() const;

 private:
  packages::ProblemSpec package(const std::string& id_or_path) const;
  std::unique_ptr<Problem> problem_to_search(packages::ProblemSpec spec) const;

  Choices choices_;
  const Events& events_;
  Yaml config_;
  program::Toolchain toolchain_;
  CaseFolder cases_;
  std::optional<packages::StatementFile> statement_;
  // Whether choose_problem took what lies near the program in place of the default problem.
  mutable bool by_nearby_files_ = false;
};

// The id of the built-in problem that a file's path names, or empty.
std::string problem_in_path(const fs::path& file);

}  // namespace grader::jobs
