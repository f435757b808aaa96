#include "grader/base/text.h"
#include "grader/cli/commands.h"
#include "grader/cli/job_command.h"

namespace grader::cli {
namespace {

class GradeCommand : public JobCommand<jobs::GradeRequest> {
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
    jobs::GradeRequest& r = request_;
    course::Download& download = r.intake.download;
    std::vector<Option> own{
        {"PATH", "PATH", "Downloads, folders, archives or single files",
         [&](Value text) { download.paths.emplace_back(text); }, true},
        path_option("--assignment", "FILE", "Problems, their weights and the late rule",
                    r.assignment),
        path_option("--roster", "CSV", "The class list, or a Moodle worksheet to fill in",
                    r.intake.roster),
        path_option("--teams", "CSV", "Who is in which team, if the roster does not say",
                    r.intake.teams),
        switch_option("--drop-missing", "Forgets the work that earlier runs were given",
                      r.intake.drop_missing),
        switch_option("--forget-options", "Forgets the options that earlier runs were given",
                      r.forget_options),
        {"--each", "class|student", "What each folder or archive given is; guessed by default",
         [&](Value text) {
           const bool one = chosen_value(text, {"class", "student"}) == "student";
           download.holds =
               one ? course::Download::Holds::kStudent : course::Download::Holds::kClass;
         }},
        {"--student", "NAME", "Takes everything given as this one student's",
         [&](Value text) { download.student = text; }},
        {"--search-cases", "N", "Cases to search beyond the suite; they change no score",
         [&](Value text) { r.search_cases = integer_value(text, 0, 1'000'000'000); }},
        {"--reveal", "verdict|input|diagnosis|line|fix", "How much the feedback shows",
         [&](Value text) { r.reveal = chosen_value(text, course::kRevealLevels); }},
        {"--hidden-cases", "hide|show", "Whether feedback may show a test that is no sample",
         [&](Value text) {
           r.hidden_cases = chosen_value(text, {"hide", "show"});
         }},
        {"--add-case", "FILE", "Adds an input to the frozen suite; can be repeated",
         [&](Value text) { r.changes.additions.emplace_back(text); }, true},
        switch_option("--refreeze", "Replaces the suite stored with the results",
                      r.changes.refreeze),
        path_option("--gradescope", "FILE", "Writes Gradescope's results.json for one student",
                    r.gradescope),
        shard_option(r.shard),
        path_option("--adjustments", "CSV", "Scores, penalties, extensions and notes by hand",
                    r.adjustments),
        {"--column", "NAME", "The assignment to fill in, if the roster is a Canvas gradebook",
         [&](Value text) { r.column = text; }}};
    return with_shared(std::move(own), {"results", "--problems", "--config", "--case-dir", "--seed",
                                        "limits", "--compare", "runs", "--lang"});
  }
};

}  // namespace

std::unique_ptr<Command> grade_command() { return std::make_unique<GradeCommand>(); }

}  // namespace grader::cli
