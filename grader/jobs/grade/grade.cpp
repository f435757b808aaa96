#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/course/class_grader.h"
#include "grader/course/similar.h"
#include "grader/jobs/grade/adjustments_file.h"
#include "grader/jobs/grade/delivery.h"
#include "grader/jobs/grade/remembered.h"
#include "grader/jobs/isolation_check.h"
#include "grader/jobs/job.h"
#include "grader/report/gradebook.h"
#include "reference/marble_escape.h"

namespace grader::jobs {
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
                  choices.toolchain.sandbox, join(choices.toolchain.standards, " ")));
}

course::GradingSettings chosen_settings(const Workspace& workspace, const GradeRequest& request) {
  course::GradingSettings settings = course::grading_settings(workspace.config(), marble::groups());
  settings.search_cases = request.search_cases.value_or(settings.search_cases);
  if (request.reveal)
    settings.reveal = course::reveal_named(chosen_value(*request.reveal, course::kRevealLevels));
  if (request.hidden_cases) settings.shows_hidden_cases = request.hidden_cases == "show";
  settings.finds_fixes = request.find_fixes == "yes";
  std::vector<std::string> faults;
  for (const auto& [fault, percent] : settings.penalties) faults.push_back(fault);
  std::set<std::string> priced;
  for (const std::string& given : request.penalties) {
    try {
      const size_t sign = given.find('=');
      if (sign == std::string::npos) throw UsageError("expected FAULT=PERCENT, such as wording=10");
      const std::string fault = chosen_value(given.substr(0, sign), faults);
      if (!priced.insert(fault).second) throw UsageError(fault + " is given twice");
      const size_t digits = given.size() - sign - (given.ends_with('%') ? 2 : 1);
      settings.penalties[fault] = number_value(given.substr(sign + 1, digits), 0, 100);
    } catch (const UsageError& error) {
      throw UsageError(std::string("--penalty: ") + error.what());
    }
  }
  return settings;
}

void check_paths(const GradeRequest& request) {
  for (const fs::path& path : request.intake.download.paths) {
    std::error_code error;
    if (!fs::exists(path, error)) throw UsageError(path.string() + ": no such file or folder");
    if (fs::equivalent(path, request.choices.out, error))
      throw UsageError(path.string() + " is being graded; give --out a folder of its own");
  }
}

// Whose a file is can depend on the problems, so inferring them takes a look of its own.
void infer_problems(const GradeRequest& request, const course::ClassIntake& intake,
                    const course::GradingSettings& settings, const course::ClassFolder& folder,
                    AssignedProblems& problems) {
  std::vector<course::HandIn> all =
      intake.collect(problems.file_kinds(), settings.download, folder.work());
  all.insert(all.end(), intake.kept().history.begin(), intake.kept().history.end());
  const std::vector<fs::path>& paths = request.intake.download.paths;
  problems.infer(all, paths.empty() ? fs::path(".") : paths.front(), folder.earlier());
}

// The column of the last run comes first, since by now it may be full of that run's marks.
std::optional<course::CanvasColumn> canvas_column(const GradeRequest& request,
                                                  const course::Roster& roster,
                                                  const course::ClassResults& results,
                                                  const course::ClassFolder& folder) {
  if (!request.column && !roster.canvas) return std::nullopt;
  std::vector<std::string> titles;
  if (const auto& earlier = folder.earlier(); earlier && earlier->canvas)
    titles.push_back(earlier->canvas->heading);
  titles.push_back(results.title);
  if (results.title.empty() && results.problems.size() == 1) {
    const course::GradedProblem& only = results.problems.front();
    titles.insert(titles.end(), {only.title.english, only.title.korean, only.id});
  }
  const auto columns = roster.canvas.value_or(std::vector<course::CanvasColumn>());
  course::CanvasColumn column = request.column
                                    ? course::named_canvas_column(columns, *request.column)
                                    : course::likely_canvas_column(columns, titles);
  column.fresh = !request.intake.roster.empty();
  return column;
}

// All of the results that no student's program decides. It is made first, so that a fault in it
// shows at once.
course::ClassResults results_frame(const GradeRequest& request,
                                   const course::Assignment& assignment,
                                   const course::Roster& roster,
                                   const course::GradingContext& context,
                                   const std::vector<course::ProblemGrader>& graders) {
  const course::GradingSettings& settings = context.settings;
  course::ClassResults results{.title = assignment.title,
                               .manual_parts = assignment.manual_parts,
                               .penalties = settings.penalties,
                               .reveal = settings.reveal,
                               .shows_hidden_cases = settings.shows_hidden_cases,
                               .locale = request.choices.locale.value(),
                               .worksheet = roster.worksheet,
                               .scale = course::worksheet_scale(roster.worksheet, assignment.scale),
                               .late_rule = assignment.late_rule,
                               .shard = request.shard.index,
                               .shards = request.shard.count};
  for (const fs::path& file : assignment.starter_files)
    results.starter_code.push_back(decode_text(read_file(file)));
  std::map<std::string, std::string>& prints = results.fingerprints;
  for (const course::ProblemGrader& grader : graders) {
    results.problems.push_back(grader.summary());
    prints["the suite"] += grader.suite_fingerprint();
    prints["the problems' limits"] += grader.conditions();
    prints["the scoring"] += grader.rubric().fingerprint();
  }
  results.canvas = canvas_column(request, roster, results, context.folder);
  const course::LateRule rule = assignment.late_rule.value_or(course::LateRule());
  prints["the late rule"] =
      fmt::format("{} {} {} {} {} {}", rule.deadline.value_or(-1), rule.penalty, rule.per,
                  rule.grace, rule.most, rule.cutoff.value_or(-1));
  prints["the limits or languages"] = context.conditions;
  prints["the feedback settings"] =
      fmt::format("{} {} {} {} {}", static_cast<int>(settings.reveal), settings.shows_hidden_cases,
                  settings.search_cases, settings.minimise_runs,
                  settings.seeks_fixes() ? settings.fix_edits : 0);
  return results;
}

// Gradescope has no way to say "no score" but the lack of this file.
void write_gradescope(const fs::path& file, const course::ClassResults& results) {
  const course::StudentResult& student = results.students.front();
  if (student.total() || student.provisional_total) {
    write_file(file, report::gradescope_json(results, student));
  } else {
    fs::remove(file);
  }
}

// Before the suite is frozen, so that the class's header is precompiled beside the reference.
void expect_programs(const std::vector<course::StudentWork>& students,
                     const AssignedProblems& problems, const program::Toolchain& toolchain) {
  const BuildRules& rules = problems.entries().front().problem->info().build_rules;
  for (const course::StudentWork& work : students) {
    for (size_t i = 0; work.own > 0 && i < work.hand_ins.front().files.size(); ++i) {
      const fs::path& copy = work.hand_ins.front().files[i].copy;
      if (toolchain.language_of(copy)) toolchain.expect({.file = copy, .rules = rules});
    }
  }
}

}  // namespace

ExitStatus perform(GradeRequest request, const Events& events) {
  require_isolation(request.choices, request.intake.download.paths, events);
  Remembered remembered(request, events);
  request.choices.heeds_include_variables = false;
  const Workspace workspace(request.choices, events);
  request.choices.locale = workspace.locale();
  const fs::path& out = request.choices.out;
  course::GradingSettings settings = chosen_settings(workspace, request);
  course::Assignment assignment = remembered.assignment(settings.max_score);
  AssignedProblems problems(workspace, assignment);
  check_paths(request);

  const course::ClassFolder folder(out);
  // Gradescope's file is about one submission alone.
  request.intake.drop_missing |= !request.gradescope.empty();
  course::ClassIntake intake(request.intake, out);
  if (problems.entries().empty()) infer_problems(request, intake, settings, folder, problems);
  remembered.require_same_assignment(assignment, problems, folder);
  if (const auto& earlier = folder.earlier())
    remembered.keep_settings_of(*earlier, settings, assignment);
  if (request.intake.roster.empty() && !intake.kept().roster.empty()) {
    events.remark(fmt::format(
        "Using the roster kept in {}. If the gradebook has changed since, give a new --roster",
        out.string()));
  }

  events.send(Phase{"reading"});
  const course::FileKinds kinds = problems.file_kinds();
  course::ClassList list =
      intake.add(intake.collect(kinds, settings.download, folder.work()), kinds);
  AdjustmentsFile adjustments(request.adjustments, out, assignment.manual_parts);
  std::vector<course::GradedProblem> named;
  for (const AssignedProblems::Entry& entry : problems.entries())
    named.push_back({entry.id(), entry.problem->info().title});
  adjustments.keep_reviewed(out, list.people(), named, events);
  adjustments.decide_works(list);
  std::vector<course::StudentWork> students = list.students();
  if (!request.gradescope.empty() && (students.size() > 1 || request.shard.count > 1))
    throw UsageError("--gradescope is for one student; --student NAME makes all the files theirs");

  expect_programs(students, problems, workspace.toolchain());
  events.send(Phase{"freezing"});
  const course::GradingContext context{workspace.toolchain(), settings, folder,
                                       request.choices.limits, judging_conditions(workspace)};
  const std::vector<course::ProblemGrader> graders = problems.graders(context, request.changes);
  course::ClassResults results =
      results_frame(request, assignment, intake.roster(), context, graders);
  std::vector<course::Student> everyone;
  everyone.reserve(students.size());
  for (const course::StudentWork& work : students) everyone.push_back(work.student);
  adjustments.read_rows(std::move(everyone), results.problems);
  course::mark_chosen_files(adjustments.rows(), students);
  adjustments.keep_in(out, events);
  results.fingerprints[kAdjustmentsName] = adjustments.fingerprint();
  results.choices_graded = adjustments.sheet().choices_fingerprint();

  events.send(Phase{"grading"});
  course::Bench bench{{}, kinds, workspace.toolchain()};
  for (const course::ProblemGrader& grader : graders) bench.examiners.push_back(&grader);
  course::grade_class({students,
                       {bench, assignment.late_rule, intake.kept().run},
                       [&](size_t position) { return request.shard.holds(position); },
                       workspace.jobs(),
                       [&](const course::ClassProgress& progress) {
                         events.send(ClassProgress{progress, results.locale});
                       }},
                      results);
  course::adjust_scores(adjustments.rows(), results);
  results.similar = course::similar_programs(results);
  intake.kept().save(out);
  remembered.save(problems);
  if (!request.gradescope.empty()) write_gradescope(request.gradescope, results);
  const ExitStatus status = deliver_results(results, folder, out, events);
  // Gradescope takes any other status for the autograder's failure.
  return status == ExitStatus::kHeld && !request.gradescope.empty() ? ExitStatus::kPassed : status;
}

}  // namespace grader::jobs
