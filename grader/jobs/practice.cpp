#include "grader/jobs/practice.h"

#include <nlohmann/json.hpp>
#include <unordered_set>

#include "grader/base/error.h"
#include "grader/base/pool.h"
#include "grader/base/text.h"
#include "grader/course/scoring/assignment.h"
#include "grader/jobs/isolation_check.h"
#include "grader/jobs/job.h"
#include "grader/jobs/statement.h"
#include "grader/packages/kit.h"
#include "grader/report/student_view.h"
#include "grader/report/wording.h"
#include "reference/marble_escape.h"

namespace grader::jobs {
namespace {

constexpr const char* kPracticeIndex = "index.json";

// With no stored case but the samples, so that nothing is inferred from a hidden one or made of it.
std::unique_ptr<Problem> public_problem(const Workspace& workspace, const std::string& name,
                                        std::optional<double> time_limit) {
  return workspace.open_problem(name, [&](packages::ProblemSpec& spec) {
    std::erase_if(spec.stored,
                  [](const packages::StoredCase& stored) { return stored.group != kSampleGroup; });
    spec.info.time_limit = time_limit;
    add_statement(workspace, spec);
  });
}

// Its samples, then searched cases, which start small, and then a suite of another seed.
Suite practice_suite(const Workspace& workspace, const Problem& problem) {
  Suite suite = problem.suite(packages::kPracticeSeed);
  auto place = std::stable_partition(
      suite.begin(), suite.end(), [](const SuiteCase& each) { return each.group == kSampleGroup; });
  if (!problem.info().has_reference) return {suite.begin(), place};
  const uint64_t count = workspace.choices().cases.value_or(
      course::grading_settings(workspace.config(), marble::groups()).search_cases);
  const std::shared_ptr<CaseSource> search = problem.search(packages::kPracticeSeed);
  Suite searched;
  for (PendingCase next; searched.size() < count && (next = search->next());)
    searched.push_back({kSearchGroup, [search, next] { return next(); }});
  suite.insert(place, searched.begin(), searched.end());
  return suite;
}

ProblemSheet prepare_problem(const Workspace& workspace, const std::string& name,
                             const fs::path& folder) {
  const std::unique_ptr<Problem> whole = workspace.open_problem(name);
  Suite marked = workspace.suite(*whole);
  if (const std::optional<uint64_t> seed = workspace.choices().seed)
    std::ranges::move(whole->suite(*seed), std::back_inserter(marked));
  std::unordered_set<size_t> graded = packages::words_hashes(marked);
  std::erase_if(marked, [](const SuiteCase& place) { return place.group != kSampleGroup; });
  for (const size_t sample : packages::words_hashes(marked)) graded.erase(sample);

  const std::optional<double> time_limit = whole->info().time_limit;
  const std::unique_ptr<Problem> problem = public_problem(workspace, name, time_limit);
  const Suite suite = marked.empty() && problem->info().inputs_guessed
                          ? Suite()
                          : practice_suite(workspace, *problem);
  nlohmann::json cases = nlohmann::json::array();
  std::unordered_set<size_t> taken = graded;
  auto place = suite.begin();
  run_in_order(workspace.jobs(), [&]() -> Task {
    if (place == suite.end()) return {};
    return [&, &each = *place++]() -> Delivery {
      std::optional<Case> test = each.make();
      if (test && !test->unanswerable) test->answer = problem->answer_to(*test);
      return [&, test] {
        if (!test || !taken.insert(packages::words_hash(test->input)).second) return true;
        const std::string stem = folder / std::to_string(cases.size());
        write_file(stem + ".in", test->input);
        if (test->answer) write_file(stem + ".ans", *test->answer);
        cases.push_back({{"name", test->name}, {"group", each.group}, {"origin", test->origin}});
        return true;
      };
    };
  });
  if (cases.empty())
    throw UsageError(name + " has only graded cases; put some in its samples/ for practice");
  nlohmann::json index{{"cases", cases}, {"graded", graded}};
  if (time_limit) index["time_limit"] = *time_limit;
  write_file(folder / kPracticeIndex, index.dump());

  ProblemSheet sheet = sheet_of(workspace, name, *problem);
  sheet.cases = folder;
  const auto rules = problem->inferred_rules();
  workspace.events().remark(fmt::format(
      "{}: {} practice cases{}{}", name, cases.size(),
      rules ? ", whose rules were inferred ('grader gen' shows them)" : "",
      sheet.statement.empty() ? "; it has no statement.md, so students see only the samples" : ""));
  return sheet;
}

Suite stored_practice(const fs::path& folder, const nlohmann::json& cases, bool interactive) {
  Suite suite;
  for (const nlohmann::json& entry : cases) {
    const std::string stem = folder / std::to_string(suite.size());
    suite.push_back({entry.at("group"), [entry, stem, interactive] {
                       Case test{.name = entry.at("name"),
                                 .group = entry.at("group"),
                                 .input = read_file(stem + ".in"),
                                 .origin = entry.at("origin")};
                       if (fs::exists(stem + ".ans")) test.answer = read_file(stem + ".ans");
                       test.unanswerable = !test.answer && !interactive;
                       return test;
                     }});
  }
  return suite;
}

// Every event of a practice job passes through here, and loses what is not for a student.
class PracticeListener : public check::Listener {
 public:
  PracticeListener(const check::Subject& subject, report::ReportStyle style, const Events& events)
      : subject_(subject), style_(std::move(style)), events_(events) {}

  void on_progress(const search::Progress& progress) override {
    events_.send(ProgramProgress{subject_.problem.info(), progress, style_.locale});
  }
  void on_counterexample(const explain::Counterexample& found) override {
    on_explained(check::findings_of(found, subject_.problem.info()));
  }
  void on_explained(const check::Findings& findings) override {
    tell(ProgramReport::Kind::kBeforeFix, findings);
  }

  void tell(ProgramReport::Kind kind, check::Findings findings) const {
    for (explain::Counterexample& found : findings.counterexamples) {
      found.hidden = subject_.withheld(found.input);
      // A withheld input may be smaller.
      if (found.minimal == minimise::Minimality::kProven)
        found.minimal = minimise::Minimality::kLocal;
    }
    findings = report::findings_for_student(std::move(findings), /*shows_hidden_cases=*/false);
    if (findings.verdict == judge::Verdict::kAC && !findings.interrupted) {
      findings.notes.push_back(
          {"practice", phrase("It passes {}. The marking has other cases, so this is no promise of "
                              "full marks.",
                              report::counted(findings.cases_run, findings.problem.input_noun))});
    }
    events_.send(ProgramReport{kind, findings, style_});
  }

 private:
  const check::Subject& subject_;
  const report::ReportStyle style_;
  const Events& events_;
};

}  // namespace

std::vector<ProblemSheet> prepare_practice(const Workspace& workspace, const std::string& subject,
                                           const fs::path& folder) {
  std::vector<course::Assignment::Part> parts{{subject}};
  const fs::path file = subject;
  if (contains({".yaml", ".yml"}, lower_case(file.extension().string())))
    parts = course::read_assignment(Yaml::load(file), file.parent_path(), 1).parts;
  if (parts.empty()) throw UsageError(subject + " names no problems");
  std::vector<ProblemSheet> sheets;
  sheets.reserve(parts.size());
  for (const course::Assignment::Part& part : parts)
    sheets.push_back(
        prepare_problem(workspace, part.problem, folder / std::to_string(sheets.size())));
  return sheets;
}

ExitStatus perform(PracticeRequest request, const Events& events) {
  // The class is waiting, so these are short.
  constexpr double kMinimiseSeconds = 3;
  constexpr double kFixSeconds = 10;
  // Remarks are about the problem's own files.
  const Events unheard([](const Event&) {});
  require_isolation(request.choices, {}, unheard);
  request.choices.heeds_include_variables = false;
  request.choices.cases.reset();
  const Workspace workspace(request.choices, unheard);
  const course::Reveal reveal =
      request.reveal ? course::reveal_named(*request.reveal)
                     : course::grading_settings(workspace.config(), marble::groups()).reveal;
  const auto index = nlohmann::json::parse(read_file(request.cases / kPracticeIndex));
  const std::unique_ptr<Problem> problem = public_problem(
      workspace, request.choices.problems.at(0),
      index.contains("time_limit") ? std::optional<double>(index["time_limit"]) : std::nullopt);
  const std::unordered_set<size_t> graded = index.at("graded");

  events.send(Phase{"compiling"});
  const program::Toolchain& toolchain = workspace.toolchain();
  const check::Subject subject{*problem, toolchain,
                               toolchain.build({.file = request.file,
                                                .language = request.choices.language,
                                                .rules = problem->info().build_rules}),
                               request.choices.limits, [&](const std::string& input) {
                                 return graded.contains(packages::words_hash(input));
                               }};
  check::CheckPlan plan = workspace.plan_without_cases();
  // The prepared cases are all: a search that the program could steer would let it choose inputs.
  plan.search = {{.jobs = 1}};
  plan.search.steering = search::SearchPlan::Steering::kNone;
  plan.search.suite =
      stored_practice(request.cases, index.at("cases"), problem->info().interactive);
  plan.search.cases = plan.search.suite.size();
  plan.triage.most_counterexamples = 1;
  plan.triage.minimise_seconds = std::min(plan.triage.minimise_seconds, kMinimiseSeconds);
  plan.triage.locate_crashes = false;
  if (reveal == course::Reveal::kVerdict) plan.triage = {.diagnose = false};
  plan.repair.fix_seconds = std::min(plan.repair.fix_seconds, kFixSeconds);
  plan.repair.most_fixes = 1;
  if (reveal >= course::Reveal::kLine) workspace.seek_fix(subject, plan);

  PracticeListener listener(
      subject, {.locale = workspace.locale(), .reveal = reveal, .for_student = true}, events);
  const check::Findings findings = check::find_failures(subject, plan, listener);
  listener.tell(ProgramReport::Kind::kWhole, findings);
  if (findings.interrupted) return ExitStatus::kInterrupted;
  return findings.verdict == judge::Verdict::kAC ? ExitStatus::kPassed : ExitStatus::kFailed;
}

}  // namespace grader::jobs
