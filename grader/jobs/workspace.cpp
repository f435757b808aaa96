#include "grader/jobs/workspace.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "grader/base/error.h"
#include "grader/base/pool.h"
#include "grader/base/text.h"
#include "grader/jobs/configuration.h"
#include "grader/jobs/samples.h"
#include "grader/jobs/statement.h"
#include "grader/oracle/outside_problem.h"
#include "grader/packages/zipped.h"
#include "reference/marble_escape.h"

namespace grader::jobs {
namespace {

const Phrase kByDefault = phrase("the configured default");
// A counted run should end by count everywhere, so its clocks are set this many times as long.
constexpr double kBackstop = 20;

CaseFolder chosen_cases(const fs::path& folder) {
  CaseFolder cases = CaseFolder::built_in();
  if (folder.empty()) return cases;
  CaseFolder own = CaseFolder::load(folder);
  if (marble::has_boards(own)) return own;
  own.files.merge(cases.files);
  return own;
}

// The nearest folder above the file that is a problem's, or empty.
fs::path enclosing_problem_folder(const fs::path& file) {
  // Deep enough for PROBLEM/submissions/CATEGORY/PROGRAM/FILE.
  constexpr int kLevels = 4;
  fs::path folder = fs::absolute(file).lexically_normal();
  for (int level = 0; level < kLevels && folder.has_relative_path(); ++level) {
    folder = folder.parent_path();
    if (packages::is_problem_folder(folder)) return fs::proximate(folder);
  }
  return {};
}

bool has_parts(const packages::ProblemParts& parts) { return parts != packages::ProblemParts(); }

void refuse_what_built_in_has(const Choices& choices, const std::string& id) {
  if (!contains(marble::problem_ids(), id)) return;
  if (choices.comparison)
    throw UsageError("problem " + id + " has a checker of its own, so --compare does not apply");
  if (!choices.statement.empty() || !choices.input_limits.empty()) {
    throw UsageError(fmt::format("problem {} is built in and knows its rules, so {} does not apply",
                                 id, choices.statement.empty() ? "--limits" : "--statement"));
  }
}

}  // namespace

Workspace::Workspace(Choices choices, const Events& events)
    : choices_(std::move(choices)),
      events_(events),
      config_(load_configuration(choices_.config, choices_.trusts_config)),
      toolchain_(config_, toolchain_options(choices_, config_)),
      cases_(chosen_cases(choices_.case_folder)) {
  if (choices_.statement.empty()) return;
  if (choices_.statement == "-" && ::isatty(STDIN_FILENO) != 0)
    remark(phrase("Paste the statement, then press Ctrl-D."));
  statement_ = packages::read_statement_file(choices_.statement, toolchain_);
}

int Workspace::jobs() const { return choices_.jobs.value_or(available_cores()); }

Locale Workspace::locale() const {
  if (choices_.locale) return *choices_.locale;
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const std::string value(environment_value(name));
    if (value.empty()) continue;
    return value.substr(0, value.find_first_of("_.@")) == "ko" ? Locale::kKorean : Locale::kEnglish;
  }
  return Locale::kEnglish;
}

std::unique_ptr<Problem> Workspace::open_problem(
    const std::string& id_or_path,
    const std::function<void(packages::ProblemSpec&)>& on_read) const {
  refuse_what_built_in_has(choices_, id_or_path);
  if (auto problem = marble::open_problem(id_or_path, cases_)) return problem;
  packages::ProblemSpec spec = package(id_or_path);
  if (on_read) on_read(spec);
  return oracle::build_problem(std::move(spec), toolchain_);
}

std::unique_ptr<Problem> Workspace::problem_to_search(packages::ProblemSpec spec) const {
  spec.doubts_differences = true;
  std::unique_ptr<Problem> problem = oracle::build_problem(std::move(spec), toolchain_);
  // A mistake in them is an error even if the search is never reached.
  if (!choices_.input_limits.empty()) problem->inferred_description();
  return problem;
}

packages::ProblemSpec Workspace::package(const std::string& id_or_path) const {
  toolchain_.require_hidden(id_or_path);
  if (fs::is_directory(id_or_path) || packages::is_zipped(id_or_path)) {
    return packages::read_package(id_or_path, toolchain_,
                                  {[this](std::string_view text) { events_.remark(text); },
                                   choices_.comparison, choices_.limits.time_limit, jobs()});
  }
  throw UsageError(fmt::format("unknown problem '{}': expected {} or a problem's folder{}",
                               id_or_path, join(marble::problem_ids(), ", "),
                               suggestion(id_or_path, marble::problem_ids())));
}

std::string Workspace::problem_name(const fs::path& submission, Phrase* because) const {
  const auto chosen = [&](std::string name, const Phrase& reason) {
    if (because != nullptr) *because = reason;
    return name;
  };
  if (!choices_.problems.empty()) return choices_.problems.front();
  if (has_parts(choices_.parts) || by_nearby_files_) return "";
  if (!submission.empty()) {
    const fs::path folder = enclosing_problem_folder(submission);
    if (!folder.empty()) return chosen(folder, phrase("the file is in its folder"));
    const std::string id = statement_ ? "" : problem_in_path(submission);
    if (!id.empty()) return chosen(id, phrase("from the file's path"));
  }
  if (statement_) return "";
  const Yaml& configured = config_.at("problem");
  return chosen(configured.is_null() ? "" : configured.text(), kByDefault);
}

std::unique_ptr<Problem> Workspace::choose_problem(const fs::path& submission,
                                                   Nearby nearby) const {
  const fs::path program = nearby == Nearby::kSamples ? submission : fs::path();
  if (has_parts(choices_.parts) && !choices_.problems.empty()) {
    throw UsageError(
        "--problem names a whole problem, so it cannot go with --tests, --reference or its kin");
  }
  Phrase because;
  const std::string name = problem_name(submission, &because);
  if (has_parts(choices_.parts) || (statement_ && name.empty())) {
    std::vector<packages::StoredCase> samples = loose_samples(*this, program);
    return problem_to_search(
        stated_spec(*this, std::move(samples), chosen_statement(*this, program)));
  }
  std::unique_ptr<Problem> problem = marble::open_problem(name, cases_);
  if (problem == nullptr && !name.empty()) {
    packages::ProblemSpec spec = package(name);
    if (nearby == Nearby::kSamples) add_statement(*this, spec);
    problem = nearby == Nearby::kSamples ? problem_to_search(std::move(spec))
                                         : oracle::build_problem(std::move(spec), toolchain_);
  }
  if (because == kByDefault && !program.empty()) {
    packages::CaseFiles samples = nearby_samples(program, /*has_reference=*/false);
    const std::optional<packages::StatementFile> statement = chosen_statement(*this, program);
    packages::CaseFiles all = samples;
    if (statement) all.add({packages::samples_in(*statement, {}, toolchain_)});
    by_nearby_files_ = problem == nullptr ? statement || !all.cases.empty()
                                          : !all.cases.empty() && !reads_any(*problem, all);
    if (by_nearby_files_)
      return problem_to_search(stated_spec(*this, announced(std::move(samples), *this), statement));
    if (statement)
      remark(phrase("Not used: {}, as no sample rules out problem {}", statement->name, name));
  }
  if (problem == nullptr) {
    throw UsageError(fmt::format(
        "which problem is it? Give --problem with a problem's folder or one of {}{}",
        join(marble::problem_ids(), ", "),
        nearby == Nearby::kSamples ? ", or give --statement, --tests or --reference" : ""));
  }
  refuse_what_built_in_has(choices_, name);
  if (!because.english.empty())
    remark(phrase("Problem {} ({}; --problem chooses another)", name, because));
  return problem;
}

std::vector<Case> Workspace::saved_cases(const Problem& problem) const {
  return cases_.saved_cases(problem.info().id);
}

Suite Workspace::suite(const Problem& problem, uint64_t seed) const {
  std::vector<Case> saved;
  for (const Case& stored : saved_cases(problem)) {
    saved.push_back(saved_case_to_run(problem, stored));
    saved.back().name = "saved " + fs::path(stored.name).stem().string();
  }
  const packages::ProblemParts& parts = choices_.parts;
  const bool has_no_others = !parts.reference.empty() && parts.generator.empty() &&
                             parts.input_format.empty() && problem.stored_cases().empty();
  Suite cases = has_no_others && !saved.empty() ? Suite() : problem.suite(seed);
  for (SuiteCase& place : suite_of(std::move(saved))) cases.push_back(std::move(place));
  return cases;
}

check::CheckPlan Workspace::plan(const Problem& problem) const {
  check::CheckPlan plan = plan_without_cases();
  Suite& cases = plan.search.suite = suite(problem);
  // The tests that the user has go first, and no budget cuts them short.
  const auto first_saved = cases.end() - std::ssize(saved_cases(problem));
  const auto own = contains(marble::problem_ids(), problem.info().id)
                       ? std::ranges::count(cases, kSampleGroup, &SuiteCase::group)
                       : std::ssize(problem.stored_cases());
  const auto others =
      std::rotate(std::min(cases.begin() + own, first_saved), first_saved, cases.end());
  plan.search.required_cases = others - cases.begin();
  return plan;
}

check::CheckPlan Workspace::plan_without_cases() const {
  check::CheckPlan plan = check::configured_plan(config_);
  plan.search.seed = choices_.seed.value_or(plan.search.seed);
  plan.search.jobs = jobs();
  plan.search.cases = choices_.cases;
  if (choices_.budget || choices_.cases) plan.search.search_seconds = choices_.budget;
  if (choices_.cases && !choices_.budget) plan.triage.minimise_seconds *= kBackstop;
  return plan;
}

void Workspace::seek_fix(const check::Subject& subject, check::CheckPlan& plan) const {
  if (choices_.no_fix && choices_.fix_budget)
    throw UsageError("--no-fix turns off the search that --fix-budget is for; give one of them");
  if (choices_.fix_budget && !toolchain_.dialect_of(subject.build.source))
    remark(
        phrase("Fixes are sought only in C, C++, Python and Java, so --fix-budget has no effect."));
  plan.repair.seeks_fix = !choices_.no_fix;
  plan.repair.fix_seconds = choices_.fix_budget.value_or(plan.repair.fix_seconds);
  if (choices_.cases && !choices_.fix_budget) {
    plan.repair.fix_seconds *= kBackstop;
    plan.repair.limit = repair::RepairPlan::Limit::kCount;
  }
}

std::string Workspace::read_input(const Problem& problem, const fs::path& file) const {
  if (file != "-") return problem.validate(read_file(file), file);
  if (choices_.statement == "-")
    throw UsageError("the statement and the input cannot both come from stdin");
  if (::isatty(STDIN_FILENO) != 0) remark(phrase("Paste the input, then press Ctrl-D."));
  return problem.validate(read_standard_input(), "stdin");
}

bool Workspace::has_own_boards() const {
  return !choices_.case_folder.empty() &&
         marble::has_boards(CaseFolder::load(choices_.case_folder));
}

std::vector<std::string> Workspace::command(const std::string& name, const std::string& path,
                                            const std::string& problem) const {
  std::vector<std::string> words{program_invocation_name, name,
                                 path.starts_with('-') ? "./" + path : path};
  if (!problem.empty()) words.insert(words.end(), {"--problem", problem});
  words.insert(words.end(), choices_.judging_words.begin(), choices_.judging_words.end());
  if (statement_) words.insert(words.end(), {"--statement", statement_->file});
  return words;
}

void Workspace::warn_of_missing_isolation() const {
  const std::vector<std::string> missing = toolchain_.missing_isolation();
  if (missing.empty() || !choices_.toolchain.sandbox) return;
  remark(phrase("Warning: the program is not fully isolated ({}). See 'grader doctor'.",
                join(missing, "; ")));
}

std::string problem_in_path(const fs::path& file) {
  const fs::path whole = fs::absolute(file).lexically_normal();
  const std::vector<std::string> ids = marble::problem_ids();
  // The innermost name wins.
  for (auto part = whole.end(); part != whole.begin();) {
    const std::string name = (--part)->string();
    for (size_t end = 0, at = 0;
         (at = name.find_first_of("0123456789", end)) != std::string::npos;) {
      end = name.find_first_not_of("0123456789", at);
      std::string number = name.substr(at, end - at);
      if (contains(ids, number)) return number;
    }
    if (std::string id = marble::problem_titled(name); !id.empty()) return id;
  }
  return "";
}

}  // namespace grader::jobs
