#include <algorithm>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/cli/commands.h"
#include "grader/cli/grade_intake.h"
#include "grader/cli/grade_output.h"
#include "grader/cli/grade_problems.h"
#include "grader/cli/isolation_check.h"
#include "grader/cli/marking.h"
#include "grader/report/class_report.h"
#include "grader/report/gradebook.h"
#include "reference/marble_escape.h"

namespace grader::cli {
namespace {

std::string settings_text(const Yaml& value) {
  if (value.is_scalar()) return value.text();
  std::string text;
  for (const Yaml& child : value.is_map() ? value.entries() : value.items()) {
    text += fmt::format("{}={};", child.key(), settings_text(child));
  }
  return "{" + text + "}";
}

// See GradingContext::conditions. The compiler and the sources are in a program's own fingerprint.
std::string judging_conditions(const Workspace& workspace) {
  const Choices& choices = workspace.choices();
  return content_name(
      fmt::format("{} {} {} {} {} {}", settings_text(workspace.config().at("limits")),
                  settings_text(workspace.config().at("languages")),
                  choices.limits.time_limit.value_or(0), choices.limits.memory_limit_mb.value_or(0),
                  choices.toolchain.sandbox, choices.toolchain.warm_starts) +
      join(choices.toolchain.standards, " "));
}

class GradeCommand : public Command {
 public:
  Help help() const override {
    return {"grade",
            "Grade a class, from the download to the gradebook",
            {"grader grade class.zip --problem 13460 --out results",
             "grader grade repos/ --assignment week3.yaml --roster roster.csv --out results",
             "grader grade class.zip --problem 13460 --shard 2/3 --out shard-2"}};
  }

  std::vector<Option> options() override {
    using Value = const std::string&;
    std::vector<Option> all{
        {"PATH", "PATH", "Downloads, folders, archives or single files",
         [this](Value text) { intake_.download.paths.emplace_back(text); }, true},
        results_option(choices_),
        path_option("--assignment", "FILE", "Problems, their weights and the late rule",
                    assignment_),
        path_option("--roster", "CSV", "The class list, or a Moodle worksheet to fill in",
                    intake_.roster),
        path_option("--teams", "CSV", "Who is in which team, if the roster does not say",
                    intake_.teams),
        switch_option("--drop-missing", "Forgets the work that earlier runs were given",
                      intake_.drop_missing),
        {"--each", "class|student", "What each folder or archive given is; guessed by default",
         [this](Value text) {
           const bool one = chosen_value(text, {"class", "student"}) == "student";
           intake_.download.holds =
               one ? course::Download::Holds::kStudent : course::Download::Holds::kClass;
         }},
        {"--student", "NAME", "Takes everything given as this one student's",
         [this](Value text) { intake_.download.student = text; }},
        {"--search-cases", "N", "Cases to search beyond the suite; they change no score",
         [this](Value text) { search_cases_ = integer_value(text, 0, 1'000'000'000); }},
        {"--reveal", "verdict|input|diagnosis|line|fix", "How much the feedback shows",
         [this](Value text) {
           reveal_ = course::reveal_named(chosen_value(text, course::kRevealLevels));
         }},
        {"--add-case", "FILE", "Adds an input to the frozen suite; can be repeated",
         [this](Value text) { changes_.additions.emplace_back(text); }, true},
        switch_option("--refreeze", "Replaces the suite stored with the results",
                      changes_.refreeze),
        path_option("--gradescope", "FILE", "Writes Gradescope's results.json for one student",
                    gradescope_),
        shard_option(shard_)};
    const std::vector<Option> shared =
        shared_options(choices_, {"--problems", "--config", "--case-dir", "--seed", "limits",
                                  "--compare", "runs", "--format", "--lang"});
    all.insert(all.begin() + 2, shared.begin(), shared.end());
    for (Option& option : marking_.options()) all.push_back(std::move(option));
    return all;
  }

  ExitStatus run() override {
    require_isolation(choices_, intake_.download.paths);
    const Workspace workspace(choices_);
    course::GradingSettings settings =
        course::grading_settings(workspace.config(), marble::groups());
    settings.search_cases = search_cases_.value_or(settings.search_cases);
    settings.reveal = reveal_.value_or(settings.reveal);
    const course::Assignment assignment = chosen_assignment(settings);
    AssignedProblems problems(workspace, assignment);
    check_paths();

    const course::ClassFolder folder(choices_.out);
    // Gradescope's file is about one submission alone.
    intake_.drop_missing |= !gradescope_.empty();
    ClassIntake intake(intake_, choices_.out);
    std::vector<course::HandIn> hand_ins = gather(intake, problems, settings, folder);
    const course::GradingContext context{workspace.toolchain(), settings, folder, choices_.limits,
                                         judging_conditions(workspace)};
    const std::vector<course::ProblemGrader> graders = problems.graders(context, changes_);
    marking_.prepare(assignment, intake, graders, hand_ins, choices_.out);

    course::ClassResults results =
        grade(intake, hand_ins, graders, problems.file_kinds(), workspace.jobs());
    results.title = assignment.title;
    results.worksheet = intake.roster().worksheet;
    marking_.apply(results);
    results.reveal = settings.reveal;
    results.fingerprints["the limits or languages"] = context.conditions;
    results.fingerprints["the feedback settings"] =
        fmt::format("{} {} {}", course::kRevealLevels.at(static_cast<size_t>(results.reveal)),
                    settings.search_cases, settings.minimise_runs) +
        (settings.seeks_fixes() ? fmt::format(" {}", settings.fix_edits) : "");
    intake.kept().save(choices_.out);
    if (!gradescope_.empty()) write_gradescope(results);
    return deliver_results(results, folder, choices_);
  }

 private:
  course::Assignment chosen_assignment(const course::GradingSettings& settings) const {
    course::Assignment assignment;
    for (const std::string& problem : choices_.problems) assignment.parts.push_back({problem});
    if (assignment_.empty()) return assignment;
    if (!assignment.parts.empty()) throw UsageError("give --problem or --assignment, not both");
    return course::read_assignment(Yaml::load(assignment_), assignment_.parent_path(),
                                   settings.max_score);
  }

  void check_paths() const {
    for (const fs::path& path : intake_.download.paths) {
      std::error_code error;
      if (!fs::exists(path, error)) throw UsageError(path.string() + ": no such file or folder");
      if (fs::equivalent(path, choices_.out, error)) {
        throw UsageError(path.string() + " is being graded; give --out a folder of its own");
      }
    }
  }

  std::vector<course::HandIn> gather(ClassIntake& intake, AssignedProblems& problems,
                                     const course::GradingSettings& settings,
                                     const course::ClassFolder& folder) const {
    std::vector<course::HandIn> hand_ins = intake.gather(problems, settings.download, folder);
    if (!gradescope_.empty() && (hand_ins.size() > 1 || shard_.count > 1)) {
      throw UsageError(
          "--gradescope is for one student; --student NAME makes all the files theirs");
    }
    return hand_ins;
  }

  course::ClassResults grade(const ClassIntake& intake, const std::vector<course::HandIn>& hand_ins,
                             const std::vector<course::ProblemGrader>& graders,
                             const course::FileKinds& kinds, int jobs) const {
    const Locale locale = choices_.locale.value_or(user_locale());
    report::ClassProgressDisplay display(locale);
    course::ClassResults results = course::grade_class(
        {hand_ins, graders, kinds, [this](size_t position) { return shard_.holds(position); }, jobs,
         [&](const course::ClassProgress& progress) { display.show(progress); }, intake.kept().run,
         &intake.old_results()});
    results.locale = locale;
    results.shard = shard_.index;
    results.shards = shard_.count;
    return results;
  }

  // Gradescope has no way to say "no score" but the lack of this file.
  void write_gradescope(const course::ClassResults& results) const {
    if (results.students.front().total()) {
      write_file(gradescope_, report::gradescope_json(results, results.students.front()));
    } else {
      fs::remove(gradescope_);
    }
  }

  Choices choices_;
  IntakeChoices intake_;
  fs::path assignment_;
  fs::path gradescope_;
  std::optional<uint64_t> search_cases_;
  std::optional<course::Reveal> reveal_;
  SuiteChanges changes_;
  Marking marking_;
  Shard shard_;
};

}  // namespace

std::unique_ptr<Command> grade_command() { return std::make_unique<GradeCommand>(); }

}  // namespace grader::cli
