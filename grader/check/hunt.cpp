#include "grader/check/hunt.h"

#include "grader/base/error.h"
#include "grader/check/investigation.h"
#include "grader/check/slowest_source.h"
#include "grader/check/survey.h"

namespace grader {
namespace {

// The parts of one hunt. A script drives them.
struct Expedition {
  Bench& bench;
  Findings& findings;
  Survey survey;
  std::optional<Investigation> investigation;

  // Null if nothing has failed.
  Investigation* investigate() {
    if (!investigation && survey.failure()) investigation.emplace(bench, *survey.failure());
    return investigation ? &*investigation : nullptr;
  }
};

using Script = std::function<void(Expedition&)>;

void follow(const Script& script, Bench& bench, Findings& findings, SteeredSource* source) {
  Expedition expedition{bench, findings, Survey(bench, findings, source)};
  try {
    script(expedition);
  } catch (const Interrupted&) {
    findings.interrupted = true;
  }
  expedition.survey.conclude();
  if (const Investigation* investigation = expedition.investigate())
    investigation->report(findings);
  findings.other_runs = bench.progress.runs - std::min(bench.progress.runs, findings.cases_run);
}

Findings conduct(const Subject& subject, const HuntPlan& plan, Listener& listener,
                 const Script& script, SteeredSource* source = nullptr) {
  const Stopwatch clock;
  Findings blank{.problem = subject.problem.info(),
                 .submission = subject.build.source.file.string(),
                 .language = subject.build.source.language,
                 .seed = plan.seed,
                 .notes = subject.build.notes};
  if (subject.build.program == nullptr) {
    blank.verdict = Verdict::kCE;
    blank.message = subject.build.message;
    return blank;
  }
  Judge judge(subject.problem, subject.toolchain, subject.build, subject.limits);
  blank.limits = judge.limits();
  Findings findings;
  with_warm_restart(judge, [&] {
    findings = blank;
    Bench bench(judge, plan, listener);
    follow(script, bench, findings, source);
  });
  findings.seconds = clock.seconds();
  return findings;
}

// Naming a mistake takes answers to varied inputs, and the suite's are the most telling.
bool needs_suite_answers(const Expedition& expedition) {
  return expedition.bench.plan.diagnose && expedition.bench.problem.catalogue() != nullptr &&
         expedition.survey.failure().value().judgement.verdict == Verdict::kWA;
}

void search_and_explain(Expedition& expedition) {
  expedition.survey.run_until_failure();
  Investigation* investigation = expedition.investigate();
  // A warm run that has misled is about to cause a restart.
  if (investigation == nullptr || expedition.bench.warm_runs_misled()) return;
  investigation->preview();
  expedition.survey.run_rest();
  investigation->complete(!expedition.survey.failed_a_sample());
}

// Nobody is waiting for the first failure, so the caller's rules see the whole suite first.
void score_and_explain(Expedition& expedition) {
  Survey& survey = expedition.survey;
  survey.run_whole_suite();
  Investigation* investigation = expedition.investigate();
  if (investigation == nullptr || expedition.bench.warm_runs_misled() ||
      is_overrun(survey.failure().value().judgement.verdict)) {
    return;
  }
  if (needs_suite_answers(expedition) && survey.took_passes_on_trust()) survey.screen_suite();
  investigation->complete(true);
}

Case given_case(const std::string& input) { return {.name = "the given input", .input = input}; }

}  // namespace

Findings hunt(const Subject& subject, const HuntPlan& plan, Listener& listener) {
  return conduct(subject, plan, listener, search_and_explain);
}

Findings examine(const Subject& subject, const HuntPlan& plan) {
  Listener nobody;
  return conduct(subject, plan, nobody, score_and_explain);
}

Findings hunt_slowest(const Subject& subject, const HuntPlan& plan, Listener& listener) {
  SlowestSource source(subject.problem, plan.seed);
  return conduct(subject, plan, listener, search_and_explain, &source);
}

Findings shrink(const Subject& subject, const std::string& input, const HuntPlan& plan,
                Listener& listener) {
  return conduct(subject, plan, listener, [&](Expedition& expedition) {
    expedition.survey.run_single(given_case(input));
    Investigation* investigation = expedition.investigate();
    if (investigation == nullptr) return;
    if (needs_suite_answers(expedition)) expedition.survey.screen_suite();
    investigation->complete_first_only();
  });
}

Findings judge_input(const Subject& subject, const std::string& input) {
  Listener nobody;
  return conduct(subject, {.diagnose = false}, nobody, [&](Expedition& expedition) {
    expedition.survey.run_single(given_case(input));
    if (Investigation* investigation = expedition.investigate())
      investigation->complete_first_only();
  });
}

}  // namespace grader
