#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/check/check.h"
#include "grader/cli/options.h"
#include "grader/cli/terminal.h"
#include "grader/problem/case_folder.h"
#include "grader/report/check_report.h"

namespace grader::cli {

// What the options and the configuration come to: the things that every command works with.
class Workspace {
 public:
  // Reads the configuration: the defaults, overridden by --config or else by ./config.yaml.
  explicit Workspace(Choices choices);

  const Choices& choices() const { return choices_; }
  const Yaml& config() const { return config_; }
  const program::Toolchain& toolchain() const { return toolchain_; }
  int jobs() const;

  // A built-in problem by id, or a folder. The workspace must outlive it.
  std::unique_ptr<Problem> open_problem(const std::string& id_or_path) const;

  // The problem that the options give, else the one that `submission`'s path names, else that of
  // the samples near it, else the configured one. In the last three cases it says which on stderr.
  enum class Nearby { kSamples, kNothing };
  std::unique_ptr<Problem> choose_problem(const fs::path& submission,
                                          Nearby nearby = Nearby::kSamples) const;

  // What --problem would take for the problem that choose_problem gives. Empty for loose parts.
  std::string problem_name(const fs::path& submission, std::string* because = nullptr) const;

  // Whether --case-dir replaces the built-in problems' boards.
  bool has_own_boards() const;

  // The problem's saved cases as they are stored: --case-dir's, and the built-in ones unless
  // that folder replaces them.
  std::vector<Case> saved_cases(const Problem& problem) const;

  // The problem's own suite, then its saved cases.
  Suite suite(const Problem& problem, uint64_t seed = kFixedSuiteSeed) const;

  // The configured plan with the options applied and the fixed suite filled in.
  check::CheckPlan plan(const Problem& problem) const;
  check::CheckPlan plan_without_cases() const;

  // Adds the search for a fix to a plan, as the options say.
  void seek_fix(const check::Subject& subject, check::CheckPlan& plan) const;

  // Compiles `file`.
  check::Subject subject(const Problem& problem, const fs::path& file) const;

  // The words of a command that judges as this one does. `problem` is what --problem would take,
  // or empty for none.
  std::vector<std::string> command(const std::string& name, const std::string& path,
                                   const std::string& problem) const;

  // For stdout.
  report::ReportStyle style(const fs::path& file, const std::string& problem) const;
  // The same for the problem that choose_problem gave.
  report::ReportStyle style(const fs::path& file) const;

  void warn_of_missing_isolation() const;

  // Shows progress and, as text, prints the failures while a fix is still being sought.
  std::unique_ptr<check::Listener> display(const Problem& problem,
                                           const report::ReportStyle& style) const;
  // In the chosen format, less what the last display has printed.
  void print_findings(const check::Findings& findings, const report::ReportStyle& style) const;
  // Prints them, and writes their files if --out asks for them.
  ExitStatus report(const check::Findings& findings, const report::ReportStyle& style) const;
  // The same for findings that have been printed in some other way.
  ExitStatus finish_report(const check::Findings& findings, const report::ReportStyle& style) const;

 private:
  Choices choices_;
  Yaml config_;
  program::Toolchain toolchain_;
  CaseFolder cases_;
  // Whether choose_problem took the samples near the program in place of the default problem.
  mutable bool by_nearby_samples_ = false;
  mutable bool failures_printed_ = false;
};

// The id of the built-in problem that a file's path names, or empty.
std::string problem_in_path(const fs::path& file);

}  // namespace grader::cli
