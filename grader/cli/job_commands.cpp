// The commands whose options fill in a request for a job.

#include "grader/base/text.h"
#include "grader/cli/commands.h"
#include "grader/cli/options.h"
#include "grader/jobs/job.h"

namespace grader::cli {
namespace {

using Value = const std::string&;

// Its options are those that `own` gives for the request, the `shared` ones, and --format.
template <typename Request>
Command job_command(Command::Help help, const std::vector<std::string>& shared,
                    const std::function<std::vector<Option>(Request&)>& own) {
  const auto request = std::make_shared<Request>();
  const auto format = std::make_shared<Format>();
  std::vector<Option> options = with_shared(own(*request), request->choices, shared);
  options.push_back(format_option(*format, {"text", "json", "events"}));
  return {std::move(help), std::move(options), [=] {
            return jobs::run(*request,
                             jobs::Events(*format == Format::kEvents ? event_lines()
                                                                     : terminal_display(*format)));
          }};
}

const std::vector<std::string> kProgramOptions{
    "--problem", "statements", "searches", "fixes",    "limits",     "--compare", "--lang",
    "--out",     "builds",     "runs",     "--config", "--case-dir", "parts"};

}  // namespace

Command check_command() {
  return job_command<jobs::CheckRequest>(
      {"check",
       "Judge one program; on failure, minimise and explain",
       {"grader check solution.py --statement problem.html --reference accepted.cpp",
        "grader check solution.py --problem 13459", "grader check solution.cpp --input board.txt",
        "grader check Main.java --budget 60 --out report"}},
      kProgramOptions, [](jobs::CheckRequest& r) -> std::vector<Option> {
        return {
            file_operand("FILE", "The program", r.file),
            path_option("--input", "FILE",
                        "Runs just this input (- for stdin) and shows all the output", r.input)};
      });
}

Command shrink_command() {
  return job_command<jobs::ShrinkRequest>(
      {"shrink",
       "Minimise a failing input that you already have",
       {"grader shrink solution.py board.txt", "grader shrink solution.py - --problem 15653"}},
      {"--problem", "statements", "--seed", "fixes", "limits", "--compare", "--lang", "--out",
       "builds", "runs", "--config", "--case-dir", "parts"},
      [](jobs::ShrinkRequest& r) -> std::vector<Option> {
        return {file_operand("FILE", "The program", r.file),
                file_operand("INPUT", "The input that it fails on, or - for stdin", r.input),
                {"--budget", "SECONDS", "Time for minimising",
                 [&](Value text) { r.seconds = number_value(text, 0, kLongestBudget); }}};
      });
}

Command stress_command() {
  return job_command<jobs::StressRequest>(
      {"stress",
       "Keep searching for a failure; --watch reruns on every save",
       {"grader stress solution.cpp --problem 13460 --watch",
        "grader stress solution.py --slowest --budget 30",
        "grader stress sol.cpp --reference brute.py --generator gen.py"}},
      kProgramOptions, [](jobs::StressRequest& r) -> std::vector<Option> {
        return {file_operand("FILE", "The program", r.file),
                switch_option("--watch", "Runs again whenever FILE is saved", r.watch),
                switch_option("--slowest", "Searches for the input that takes longest", r.slowest),
                switch_option("--forget", "First drops the remembered counterexamples", r.forget)};
      });
}

Command grade_command() {
  return job_command<jobs::GradeRequest>(
      {"grade",
       "Grade a class, from the download to the gradebook",
       {"grader grade class.zip --problem 13460 --out results",
        "grader grade repos/ --assignment week3.yaml --roster roster.csv --out results",
        "grader grade class.zip --problem 13460 --shard 2/3 --out shard-2"}},
      {"results", "--problems", "--config", "--case-dir", "--seed", "limits", "--compare", "runs",
       "--lang"},
      [](jobs::GradeRequest& r) -> std::vector<Option> {
        return {
            {"PATH", "PATH", "Downloads, folders, archives or single files",
             [&](Value text) { r.intake.download.paths.emplace_back(text); }, true},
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
               r.intake.download.holds =
                   one ? course::Download::Holds::kStudent : course::Download::Holds::kClass;
             }},
            {"--student", "NAME", "Takes everything given as this one student's",
             [&](Value text) { r.intake.download.student = text; }},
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
            {"--drop-case", "NAME",
             "Leaves a case out of the marks; can be repeated, and - is none",
             [&](Value text) { r.changes.dropped.push_back(text); }, true},
            {"--penalty", "FAULT=PERCENT",
             "What a near miss costs, as in wording=10; can be repeated",
             [&](Value text) { r.penalties.push_back(text); }, true},
            {"--find-fixes", "yes|no", "Whether to seek fixes for you, even if students see none",
             [&](Value text) {
               r.find_fixes = chosen_value(text, {"yes", "no"});
             }},
            switch_option("--refreeze", "Replaces the suite stored with the results",
                          r.changes.refreeze),
            path_option("--gradescope", "FILE", "Writes Gradescope's results.json for one student",
                        r.gradescope),
            shard_option(r.shard),
            path_option("--adjustments", "CSV", "Scores, penalties, extensions and notes by hand",
                        r.adjustments),
            {"--column", "NAME", "The assignment to fill in, if the roster is a Canvas gradebook",
             [&](Value text) { r.column = text; }}};
      });
}

Command merge_command() {
  return job_command<jobs::MergeRequest>(
      {"merge",
       "Join the shards of a class's results",
       {"grader merge shard-1 shard-2 shard-3 --out results"}},
      {"results"}, [](jobs::MergeRequest& r) -> std::vector<Option> {
        return {{"DIR", "PATH", "The --out of each grade --shard",
                 [&](Value text) { r.shards.emplace_back(text); }, true, true},
                switch_option("--drop-missing", "Forgets what --out holds and the shards lack",
                              r.drop_missing)};
      });
}

Command regress_command() {
  return job_command<jobs::RegressRequest>(
      {"regress",
       "Check that known programs still get their verdicts, and the stored cases",
       {"grader regress", "grader regress problems --budget 60 --shard 1/4 --junit junit.xml",
        "grader regress my-library --problems library-checker-problems",
        "grader regress --baseline last-night/regress.json --save"}},
      {"--problems", "searches", "limits", "--compare", "--out", "runs", "--config", "--case-dir"},
      [](jobs::RegressRequest& r) -> std::vector<Option> {
        return {
            path_option(
                "DIR", "PATH",
                "Holds <problem>/<verdict>/, problem folders or a library; submissions by default",
                r.folder),
            path_option("--problems", "DIR",
                        "Takes the first DIR for a library, whose tests name problems in this one",
                        r.problems),
            {"--only", "TEXT", "Only the checks whose id contains this; can be repeated",
             [&](Value text) { r.only.push_back(text); }, true},
            shard_option(r.shard),
            switch_option("--save", "Stores new counterexamples, and cases for the suite's gaps",
                          r.save),
            switch_option("--strength",
                          "Also lists wrong edits of a right program that the suite passes",
                          r.strength),
            {"--baseline", "FILE", "An earlier run's JSON, to replay and compare; can be repeated",
             [&](Value file) { r.baselines.emplace_back(file); }, true},
            path_option("--known-failures", "FILE",
                        "Failures to tolerate; DIR/known-failures.yaml by default",
                        r.known_failures),
            path_option("--junit", "FILE", "Writes the results as JUnit XML", r.junit)};
      });
}

}  // namespace grader::cli
