#include "grader/course/problem_grader.h"

#include <algorithm>
#include <climits>
#include <utility>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"
#include "grader/course/hidden_cases.h"
#include "grader/course/scoring/balance.h"
#include "grader/course/shown_sources.h"

namespace grader::course {
namespace {

Note penalty_remark(const std::string& fault, double percent) {
  static const std::map<std::string, Phrase> causes{
      {"needs-input-txt", phrase("it reads input.txt")},
      {"needs-output-txt", phrase("it writes its answer to a file")},
      {"class-not-main", phrase("its class is not Main")},
      {"debug-output", phrase("it prints more than the answer")},
      {"layout", phrase("its spaces or line breaks are wrong")},
      {"wording", phrase("its wording differs from the exercise's")},
      {"exit-status", phrase("it ends with a status other than 0")}};
  return {"penalty",
          phrase("Penalty: {}% of the points for each case where {}.", percent, causes.at(fault))};
}

Note beyond_suite_remark() {
  return {"failed-beyond-suite",
          phrase("It passed the graded cases but failed on another. The score is not affected.")};
}

Note overruns_remark(int overruns) {
  return {
      "cut-short",
      phrase(
          "After {} cases of a group were over the time, memory or output limit, the rest of that "
          "group failed without being run.",
          overruns)};
}

// Whether the failure could as well be the driver's: nothing ran, and not for an error that lies in
// the student's own file alone.
bool may_be_drivers_fault(const check::Findings& findings, double score) {
  if (findings.verdict == judge::Verdict::kRE) return score == 0;
  return findings.verdict == judge::Verdict::kCE &&
         (findings.message.english.find("driver.") != std::string::npos ||
          findings.message.english.find("undefined reference") != std::string::npos);
}

}  // namespace

// Grades one program. It is compiled and run only if its cached result falls short.
class ProblemGrader::GradingJob : judge::SuiteRules {
 public:
  GradingJob(const ProblemGrader& owner, program::Source source)
      : grader_(owner),
        context_(owner.context_),
        source_(std::move(source)),
        progress_(owner.rubric_) {
    source_.rules = grader_.problem_.info().build_rules;
    // The file's name shows in messages, which must never be another student's.
    key_ = grader_.record_key(source_, source_.file.filename());
    cached_ = context_.folder.load(key_);
  }

  GradedProgram grade() {
    const bool enough =
        cached_.findings &&
        (!compiles() ||
         (recall_outcomes() && cached_.findings_key == findings_key() && !lacks_fix_search()));
    if (!enough) run();
    return {marked(), outcomes_, !enough};
  }

 private:
  bool compiles() const { return cached_.findings.value().verdict != judge::Verdict::kCE; }

  bool lacks_fix_search() const {
    return context_.settings.seeks_fixes() && judge::is_failure(cached_.findings.value().verdict) &&
           (cached_.fix_edits != context_.settings.fix_edits ||
            cached_.survival_cases != context_.settings.survival_cases);
  }

  const CaseOutcome* cached_outcome(size_t index) const {
    const auto found = cached_.outcomes.find(grader_.entries_[index].key);
    return found == cached_.outcomes.end() ? nullptr : &found->second;
  }

  // Returns whether the cache has every outcome that the rubric asks for.
  bool recall_outcomes() {
    bool complete = true;
    outcomes_ = grader_.rubric_.walk([&](size_t index) {
      const CaseOutcome* outcome = cached_outcome(index);
      complete &= outcome != nullptr;
      return outcome != nullptr ? *outcome : CaseOutcome();
    });
    return complete;
  }

  bool failed_suite() const {
    return std::ranges::any_of(outcomes_, [](const auto& outcome) {
      return outcome && judge::is_failure(outcome->verdict);
    });
  }

  std::string findings_key() const {
    std::string key = fmt::format(
        "{} {} {} {}", grader_.suite_fingerprint(), join(grader_.public_groups_, ","),
        context_.settings.minimise_runs, failed_suite() ? 0 : context_.settings.search_cases);
    for (const std::optional<CaseOutcome>& outcome : outcomes_) key += outcome ? '+' : '-';
    return content_name(key);
  }

  void run() {
    // Only backstops: counts are what end minimising and the search for a fix.
    constexpr double kMinimiseSeconds = 5;
    constexpr double kFixSeconds = 120;
    program::Build build = context_.toolchain.build(source_);
    if (build.program == nullptr && !cached_.outcomes.empty())
      throw HarnessError("it compiled before, but now does not");
    build_notes_ = build.notes;
    check::CheckPlan plan{.triage = {.minimise_runs = context_.settings.minimise_runs,
                                     .minimise_seconds = kMinimiseSeconds,
                                     .locate_crashes = false}};
    plan.search.seed = grader_.seed_;
    plan.search.suite = grader_.suite_;
    plan.search.rules = this;
    // An instrumented build for each student would cost more than the search does.
    plan.search.steering = search::SearchPlan::Steering::kNone;
    plan.search.cases = plan.search.suite.size() + context_.settings.search_cases;
    plan.search.most_overruns = INT_MAX;  // The rubric counts them, group by group.
    plan.repair.seeks_fix = context_.settings.seeks_fixes();
    plan.repair.limit = repair::RepairPlan::Limit::kCount;
    plan.repair.fix_edits = context_.settings.fix_edits;
    plan.repair.fix_seconds = kFixSeconds;
    plan.repair.survival_cases = context_.settings.survival_cases;
    plan.repair.most_fixes = 1;
    for (size_t i = 0; i < grader_.suite_.size(); ++i) {
      if (is_known_to_pass(i)) plan.repair.passed_before.push_back(grader_.suite_[i]);
    }
    const check::Subject subject{grader_.problem_, context_.toolchain, std::move(build),
                                 context_.limits};
    check::Findings findings = check::examine(subject, plan);
    if (!findings.interrupted && subject.build.program != nullptr)
      hide_cases(subject, plan, findings);
    if (findings.interrupted) throw Interrupted();
    findings.slowest.reset();
    constexpr size_t kLongestShown = 16 << 10;
    for (explain::Counterexample& found : findings.counterexamples) {
      found.judgement.output = clip(found.judgement.output, kLongestShown);
      found.judgement.errors = clip(found.judgement.errors, kLongestShown);
    }
    cached_.findings = std::move(findings);
    if (compiles() && !recall_outcomes()) throw HarnessError("a case that counts was not run");
    cached_.findings_key = findings_key();
    cached_.fix_edits = plan.repair.seeks_fix ? context_.settings.fix_edits : 0;
    cached_.survival_cases = plan.repair.seeks_fix ? context_.settings.survival_cases : 0;
    context_.folder.save(key_, cached_);
  }

  // If every counterexample gives a hidden case away, the student gets one from a case that does
  // not.
  void hide_cases(const check::Subject& subject, check::CheckPlan plan, check::Findings& findings) {
    const HiddenCases hidden(grader_.public_groups_, grader_.suite_, [&](size_t index) {
      const CaseOutcome* outcome = cached_outcome(index);
      return outcome != nullptr && judge::is_failure(outcome->verdict);
    });
    hidden.mark(findings.counterexamples);
    if (!open_failure_ ||
        !std::ranges::all_of(findings.counterexamples, &explain::Counterexample::hidden))
      return;
    plan.search.rules = nullptr;
    plan.repair.seeks_fix = false;
    for (const uint64_t runs : {plan.triage.minimise_runs, uint64_t{0}}) {
      plan.triage.minimise_runs = judge::is_overrun(open_failure_->judgement.verdict) ? 0 : runs;
      check::Listener nobody;
      check::Findings other = check::shrink(subject, open_failure_->test.input, plan, nobody);
      findings.interrupted = other.interrupted;
      hidden.mark(other.counterexamples);
      if (other.counterexamples.empty()) return;
      if (!other.counterexamples[0].hidden)
        return findings.counterexamples.push_back(other.counterexamples[0]);
    }
  }

  bool needs_fresh_runs() const override { return true; }

  void start() override {
    if (std::exchange(started_, true)) cached_.outcomes.clear();
    progress_ = Rubric::Walk(grader_.rubric_);
  }

  bool is_due(size_t index) override { return progress_.is_due(index); }

  bool is_known_to_pass(size_t index) const {
    const CaseOutcome* outcome = cached_outcome(index);
    return outcome != nullptr && outcome->verdict == judge::Verdict::kAC &&
           grader_.rubric_.passes(*outcome);
  }

  // A failure is run again, since the feedback needs its output.
  bool passed_before(size_t index) override {
    const bool known = is_known_to_pass(index);
    if (known) progress_.add(index, *cached_outcome(index));
    return known;
  }

  void record(size_t index, const judge::Trial& trial) override {
    const CaseOutcome outcome = CaseOutcome::of(trial.judgement, build_notes_);
    cached_.outcomes[grader_.entries_[index].key] = outcome;
    progress_.add(index, outcome);
    if (!open_failure_ && trial.judgement.failed() &&
        contains(grader_.public_groups_, trial.test.group))
      open_failure_ = trial;
  }

  // An overrun is too costly to minimise, and a near miss would hide a wrong answer.
  int rank(const judge::Judgement& failure) const override {
    if (CaseOutcome::of(failure, {}).is_near_miss()) return 2;
    return judge::is_overrun(failure.verdict) ? 1 : 0;
  }

  ProblemResult marked() const {
    const Marks marks = grader_.rubric_.mark(outcomes_);
    ProblemResult result{.score = marks.score, .groups = marks.groups};
    check::Findings& findings = result.findings.emplace(cached_.findings.value());
    // The record may be of a run that revealed more.
    if (!context_.settings.seeks_fixes()) static_cast<repair::RepairResult&>(findings) = {};
    for (size_t i = 0; i < outcomes_.size(); ++i) {
      const std::optional<CaseOutcome>& outcome = outcomes_[i];
      auto& verdict = result.case_verdicts.emplace_back();
      if (outcome)
        verdict = grader_.rubric_.passes(*outcome) ? judge::Verdict::kAC : outcome->verdict;
      if (outcome && !outcome->signature.empty())
        result.failed_cases[grader_.entries_[i].name] = outcome->signature;
    }
    result.failed_beyond_suite = !findings.counterexamples.empty() && !failed_suite();
    if (result.failed_beyond_suite) result.remarks.push_back(beyond_suite_remark());
    for (const std::string& fault : marks.penalised) {
      result.remarks.push_back(penalty_remark(fault, context_.settings.penalties.at(fault)));
    }
    const auto is_wrong = [](const std::optional<CaseOutcome>& outcome) {
      return outcome && judge::is_failure(outcome->verdict) && !outcome->is_near_miss();
    };
    if (std::ranges::none_of(outcomes_, is_wrong))
      result.near_misses.assign(marks.penalised.begin(), marks.penalised.end());
    if (grader_.rubric_.was_cut_short(outcomes_))
      result.remarks.push_back(overruns_remark(context_.settings.most_overruns));
    if (!source_.rules.drivers.empty() && may_be_drivers_fault(findings, marks.score) &&
        !context_.toolchain.proves_driver(source_.rules, findings.language)) {
      result.doubts.push_back({kUnprovenDriverDoubt,
                               phrase("No program has passed a case through the {} driver, so the "
                                      "fault may be the driver's.",
                                      findings.language),
                               {{phrase("The fault is the student's"), {{"score", "0"}}}}});
    }
    result.sources = shown_sources(source_);
    return result;
  }

  const ProblemGrader& grader_;
  const GradingContext& context_;
  program::Source source_;
  std::string key_;
  CachedResult cached_;
  std::vector<Note> build_notes_;
  Rubric::Walk progress_;
  bool started_ = false;
  Outcomes outcomes_;
  std::optional<judge::Trial> open_failure_;  // The first on a case that students may see.
};

ProblemGrader::ProblemGrader(const GradingContext& context, const Problem& problem,
                             const FrozenSuite& suite, std::optional<double> points,
                             std::vector<std::string> public_groups)
    : context_(context),
      problem_(problem),
      seed_(suite.seed),
      entries_(suite.marked_entries()),
      suite_(suite.marked_cases()),
      public_groups_(std::move(public_groups)),
      rubric_(problem.info(), suite_, context.settings, points) {
  for (const FrozenSuite::Entry& entry : suite.entries) {
    if (entry.unanswerable) left_out_.push_back(entry.name);
  }
}

GradedProblem ProblemGrader::summary() const {
  GradedProblem summary{problem_.info().id, problem_.info().title, rubric_.max_score(),
                        rubric_.mark().groups, left_out_};
  for (const FrozenSuite::Entry& entry : entries_)
    summary.cases.push_back({.name = entry.name, .group = entry.group});
  constexpr uint64_t kLongestWeighed = 1000;
  std::vector<std::optional<std::string>> answers(entries_.size());
  for (size_t i = 0; i < answers.size() && !problem_.info().interactive; ++i) {
    if (entries_[i].answer && entries_[i].answer->bytes <= kLongestWeighed)
      answers[i] = suite_[i].make().value().answer;
  }
  weigh_answers(rubric_, answers, summary);
  return summary;
}

std::string ProblemGrader::suite_fingerprint() const {
  std::string text = fmt::format("{} {}", problem_.info().fingerprint, seed_);
  for (const FrozenSuite::Entry& entry : entries_) text += entry.key;
  return content_name(text);
}

std::string ProblemGrader::conditions() const {
  const ProblemInfo& problem = problem_.info();
  return fmt::format("{} {} {} {};", problem.time_limit.value_or(0),
                     problem.memory_limit_mb.value_or(0), problem.output_limit_mb.value_or(0),
                     problem.language_allowances);
}

std::string ProblemGrader::record_key(const program::Source& source,
                                      const std::string& purpose) const {
  return sha256(join({context_.toolchain.fingerprint(source), purpose, id(),
                      problem_.info().fingerprint, conditions(), context_.conditions},
                     "\n"));
}

std::vector<judge::Trial> ProblemGrader::run_cases(const program::Source& source,
                                                   const std::set<std::string>& names) const {
  program::Source ruled = source;
  ruled.rules = build_rules();
  program::Build build = context_.toolchain.build(ruled);
  if (build.program == nullptr) return {};
  judge::Judge judge(problem_, context_.toolchain, std::move(build), context_.limits);
  std::vector<judge::Trial> trials;
  for (size_t i = 0; i < entries_.size(); ++i) {
    if (!names.contains(entries_[i].name)) continue;
    const Case test = suite_[i].make().value();
    trials.push_back({test, judge.judge_afresh(test)});
  }
  return trials;
}

GradedProgram ProblemGrader::grade(const program::Source& source) const {
  return GradingJob(*this, source).grade();
}

}  // namespace grader::course
