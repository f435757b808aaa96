#include "grader/explain/triage.h"

#include <algorithm>

#include "grader/base/error.h"
#include "grader/explain/diagnosis.h"
#include "grader/explain/leftover_state.h"
#include "grader/explain/two_answers.h"
#include "grader/explain/undefined_behaviour.h"
#include "grader/explain/value_causes.h"
#include "grader/minimise/minimiser.h"
#include "grader/minimise/similar_inputs.h"

namespace grader::explain {
namespace {

constexpr size_t kLongInput = 2000;

bool is_wrong_answer(const Counterexample& found) {
  return found.judgement.verdict == judge::Verdict::kWA && found.judgement.expected;
}

WrongAnswer wrong_answer_of(const Counterexample& found) {
  const std::string& answer = found.judgement.expected.value();
  return {{.input = found.input, .answer = answer}, answer, found.judgement.output};
}

}  // namespace

const Counterexample& Triage::preview() {
  constexpr double kPreviewSeconds = 0.7;
  // Confirming and minimising take a dozen runs at the least.
  constexpr double kLongestCheapRun = 0.15;
  const judge::Judgement& failure = first_.judgement;
  const Lead lead{{failure.verdict, nullptr, failure.kind}, first_.test, {}, first_.test.name};
  if (!judge::is_overrun(failure.verdict) && failure.cpu_seconds <= kLongestCheapRun &&
      plan_.minimise_runs > 0) {
    executor_.progress().stage = search::Progress::Stage::kMinimising;
    // The clock ends these runs, so they stay out of the log that decides the report.
    search::Executor scratch = executor_.with_empty_log();
    search::Budget budget(plan_.minimise_runs, std::min(kPreviewSeconds, plan_.minimise_seconds));
    previewed_ = Triage(scratch, plan_, first_)
                     .minimised(lead, budget,
                                {.thorough = false,
                                 .time_share = executor_.short_time_share(failure.cpu_seconds)});
    executor_.progress().runs = scratch.progress().runs;
  }
  if (!previewed_) previewed_ = counterexample(first_.test, failure, lead);
  return *previewed_;
}

void Triage::complete(bool all_thoroughly) {
  settle([this] { return leads_to_report(); }, all_thoroughly);
}

void Triage::complete_first_only() {
  settle(
      [this] {
        std::vector<Lead> own = leads();
        std::erase_if(own, [&](const Lead& lead) { return !is_first_signature(lead.signature); });
        return own;
      },
      true);
}

void Triage::settle(const std::function<std::vector<Lead>()>& choose_leads, bool all_thoroughly) {
  std::optional<Diagnoser> diagnoser;
  diagnosed_.catalogue_consulted = plan_.diagnose && executor_.problem().catalogue() != nullptr;
  if (diagnosed_.catalogue_consulted) diagnoser.emplace(executor_, plan_.minimise_seconds);
  // Each pass runs new inputs, which can refute the model or show a new signature.
  const size_t most_passes = 4 * plan_.most_counterexamples;
  for (size_t pass = 0;; ++pass) {
    if (diagnoser) {
      MistakeModel believed = diagnoser->diagnose();
      if (believed.mistakes() != model_.mistakes()) {
        pursued_.clear();
        found_.clear();
      }
      model_ = std::move(believed);
      diagnosed_.diagnoses = diagnoser->evidence(model_);
    }
    std::vector<Lead> open = choose_leads();
    std::erase_if(open, [&](const Lead& lead) {
      return std::count(pursued_.begin(), pursued_.end(), lead.signature) > 0;
    });
    if (open.empty() || pass == most_passes) return;
    const Lead& lead = open.front();
    std::optional<Counterexample> found =
        pursue(lead, all_thoroughly || found_.empty(), plan_.minimise_seconds);
    pursued_.push_back(lead.signature);
    if (!found) continue;
    // An interrupt while it is being explained must not lose it.
    explain(found_.emplace_back(std::move(*found)), lead.signature);
  }
}

// For each signature, the simplest input seen with it; the simplest of all first.
std::vector<Triage::Lead> Triage::leads() const {
  std::vector<Lead> all;
  for (const search::LoggedRun& seen : executor_.log().runs()) {
    if (!seen.test || seen.cut_short) continue;
    for (const FailureSignature& signature : model_.signatures(seen)) {
      auto lead = std::find_if(all.begin(), all.end(),
                               [&](const Lead& known) { return known.signature == signature; });
      if (lead == all.end())
        lead = all.insert(lead, {signature, *seen.test, seen.size, "", seen.looseness});
      if (std::tie(seen.looseness, seen.size) < lead->rank())
        *lead = {signature, *seen.test, seen.size, lead->first_seen_in, seen.looseness};
      if (lead->first_seen_in.empty()) lead->first_seen_in = seen.test->name;
    }
  }
  std::stable_sort(all.begin(), all.end(),
                   [](const Lead& a, const Lead& b) { return a.rank() < b.rank(); });
  return all;
}

std::vector<Triage::Lead> Triage::leads_to_report() const {
  std::vector<Lead> chosen = leads();
  const size_t most = plan_.most_counterexamples;
  if (chosen.size() <= most) return chosen;
  const auto own = std::find_if(chosen.begin(), chosen.end(), [&](const Lead& lead) {
    return is_first_signature(lead.signature);
  });
  if (own != chosen.end() && static_cast<size_t>(own - chosen.begin()) >= most)
    chosen[most - 1] = *own;
  chosen.resize(most);
  return chosen;
}

bool Triage::is_first_signature(const FailureSignature& signature) const {
  return model_.shows(search::logged_run_of(first_.test, first_.judgement), signature);
}

// Gives nothing if the lead was a false alarm from a screening run.
std::optional<Counterexample> Triage::pursue(const Lead& lead, bool thoroughly, double seconds) {
  executor_.progress().stage = search::Progress::Stage::kMinimising;
  const judge::Verdict verdict = lead.signature.verdict;
  // A time-out is too slow to repeat before minimising, and the judge has already rerun it.
  if (verdict != judge::Verdict::kTLE) {
    if (verdict == first_.judgement.verdict) confirmed(first_.test, verdict);
    if (!flaky_case(verdict) && !confirmed(lead.test, verdict).failed()) return std::nullopt;
  }
  // Once a verdict has come and gone by chance, a smaller input with it would prove nothing.
  if (const judge::Trial* flaky = flaky_case(verdict))
    return counterexample(flaky->test, flaky->judgement, lead);
  // A slow algorithm fails on all large inputs, so the search for a smaller one would be in vain.
  if (verdict == judge::Verdict::kTLE && plan_.diagnose && !diagnosed_.growth)
    diagnosed_.growth = growth_at_time_out(executor_, lead.test.input);
  search::Budget budget(plan_.minimise_runs, seconds);
  if (verdict != judge::Verdict::kTLE) {
    if (auto found = minimised(lead, budget, {thoroughly})) return found;
  } else if (!diagnosed_.growth || lead.test.input.size() < kLongInput) {
    if (auto found = minimised_time_out(lead, thoroughly, budget)) return found;
  }
  const judge::Judgement& judgement = confirmed(lead.test, verdict);
  if (!judgement.failed()) return std::nullopt;
  return counterexample(lead.test, judgement, lead);
}

// Most time-outs are endless loops, which a short limit shows as well as the full one. A slow
// algorithm needs the full limit, so the short one may use only half the budget to tell which it
// is.
std::optional<Counterexample> Triage::minimised_time_out(const Lead& lead, bool thoroughly,
                                                         search::Budget& budget) {
  const double share = executor_.short_time_share();
  if (share < 1) {
    const uint64_t runs = (budget.runs_left() + 1) / 2;
    search::Budget half(runs, budget.seconds_left() / 2);
    const auto rough =
        minimised(lead, half, {.thorough = false, .time_share = share, .rough = true});
    budget.take(runs - half.runs_left());
    if (rough) {
      Lead nearer = lead;
      if (rough->input != lead.test.input) nearer.test = {.input = rough->input};
      const auto fine = minimised(nearer, budget, {thoroughly, share});
      return fine ? fine : rough;
    }
  }
  return minimised(lead, budget, {.thorough = thoroughly, .rough = true});
}

// Gives nothing if the result does not have the signature in a fresh process under the full limit.
std::optional<Counterexample> Triage::minimised(const Lead& lead, search::Budget& budget,
                                                minimise::MinimiseOptions options) {
  minimise::Minimised result{{lead.test}};
  if (plan_.minimise_runs > 0)
    result =
        minimise::minimise(executor_, model_.target(lead.signature), lead.test, budget, options);
  const std::vector<Case>& trail = result.trail;
  for (auto test = trail.rbegin(); test != trail.rend(); ++test) {
    const judge::Judgement& judgement = confirmed(*test, lead.signature.verdict);
    if (!judgement.flaky && model_.shows(search::logged_run_of(*test, judgement), lead.signature)) {
      Counterexample found = counterexample(*test, judgement, lead);
      if (test == trail.rbegin()) found.minimal = result.minimality;
      return found;
    }
    if (options.time_share < 1) break;
  }
  return std::nullopt;
}

const judge::Trial* Triage::flaky_case(judge::Verdict verdict) const {
  const auto found = flaky_.find(verdict);
  return found == flaky_.end() ? nullptr : &found->second;
}

const judge::Judgement& Triage::confirmed(const Case& test, judge::Verdict expected) {
  const auto known = confirmations_.find(test.input);
  if (known != confirmations_.end()) return known->second;
  const bool is_first = test.input == first_.test.input;
  judge::Judgement judgement;
  if (is_first && (expected == judge::Verdict::kTLE || first_.judgement.flaky)) {
    judgement = first_.judgement;
  } else {
    judgement = expected == judge::Verdict::kTLE ? executor_.runner().judge(test)
                                                 : executor_.runner().confirm(test);
    executor_.count_run();
  }
  if (is_first && !judgement.failed()) {
    judgement = first_.judgement;
    judgement.flaky = true;
  }
  executor_.log().record(test, judgement);
  if (judgement.flaky) flaky_.try_emplace(judgement.verdict, judge::Trial{test, judgement});
  return confirmations_.emplace(test.input, std::move(judgement)).first->second;
}

Counterexample Triage::counterexample(const Case& test, const judge::Judgement& judgement,
                                      const Lead& lead) const {
  Counterexample found{.input = test.input,
                       .judgement = judgement,
                       .size = executor_.problem().size(test.input).front(),
                       .first_seen_in = lead.first_seen_in,
                       .vouched_by = executor_.problem().voucher(test),
                       .broken_rules = executor_.problem().broken_rules(test.input),
                       .named_sizes = executor_.problem().named_sizes(test.input)};
  if (const Illustrator* illustrator = executor_.problem().illustrator()) {
    found.replays = illustrator->replays(test.input, judgement.output);
  }
  return found;
}

void Triage::explain(Counterexample& found, const FailureSignature& signature) {
  const Case test{.input = found.input,
                  .answer = found.judgement.expected,
                  .unanswerable = !found.judgement.expected};
  for (const FailureSignature& shown :
       model_.signatures(search::logged_run_of(test, found.judgement))) {
    if (shown.mistake != nullptr) found.mistakes.push_back(shown.mistake->id);
  }
  if (found.mistakes.empty() && !found.judgement.flaky &&
      executor_.problem().feature_extractor() != nullptr) {
    const minimise::Target target = model_.target(signature);
    found.shared_traits = minimise::SimilarInputs(executor_, target).shared_features();
  }
  if (found.judgement.verdict == judge::Verdict::kRE && plan_.locate_crashes) {
    found.sanitizer_report = executor_.runner().locate_crash(test);
  }
  if (found.judgement.verdict == judge::Verdict::kTLE && plan_.diagnose && !diagnosed_.growth)
    diagnosed_.growth = place_of_time_out(executor_, found.input);
  if (!plan_.diagnose || !is_wrong_answer(found)) return;
  try {
    find_causes(found);
  } catch (const HarnessError&) {
    // A checker may give up on an altered output, or a reference on part of an input.
  }
}

// The cheapest tests come first, and the first cause that is borne out ends them.
void Triage::find_causes(Counterexample& found) {
  const auto is_extra = [](const Mistake* mistake) { return ExtraOutput::is_named(mistake->id); };
  const bool named = !found.mistakes.empty();
  if (named && !std::ranges::all_of(model_.mistakes(), is_extra)) return;
  executor_.progress().stage = search::Progress::Stage::kDiagnosis;
  const CauseEvidence evidence = gather_evidence(executor_, wrong_answer_of(found));
  std::optional<Note> cause = named ? std::nullopt : two_answers(evidence);
  if (!cause && !found.judgement.flaky && !found.judgement.conversation) {
    if (!extra_output_) extra_output_ = ExtraOutput::find(evidence);
    if (named) return;
    if (extra_output_ && extra_output_->left_out_of(evidence.own()))
      cause = extra_output_->cause(evidence.problem, evidence.own());
    if (!cause) cause = value_cause(evidence);
    if (!cause) cause = leftover_state(executor_, evidence);
  }
  if (cause) found.causes.push_back(*cause);
  // For an overflow, they add the line.
  if (!plan_.locate_crashes || (cause && cause->id != kOverflowCause)) return;
  SanitizerFindings sanitized = undefined_behaviour(executor_, evidence);
  found.sanitizer_report = std::move(sanitized.report);
  if (sanitized.cause) add_note(found.causes, *sanitized.cause);
}

void Triage::look_past_extra_output(search::SearchPlan cases) {
  if (!extra_output_) return;
  QuietRunner program(executor_.problem(), executor_.runner(), *extra_output_);
  search::Executor quiet = executor_.with_empty_log(&program);
  cases.replay.clear();
  cases.rules = nullptr;
  cases.steering = search::SearchPlan::Steering::kNone;
  cases.cases =
      std::min(cases.cases.value_or(UINT64_MAX), cases.suite.size() + cases.cases_after_failure);
  try {
    search::Search search(quiet, cases);
    search.run_until_failure();
    if (search.failure()) {
      search.run_rest();
      Triage hidden(quiet, plan_, *search.failure());
      hidden.complete(false);
      adopt_hidden(hidden.result());
    }
  } catch (const HarnessError&) {
    // The failures so far stand without these.
  }
  executor_.progress().runs = quiet.progress().runs;
}

// Each is shown with all that the program really printed.
void Triage::adopt_hidden(TriageResult hidden) {
  const Problem& problem = executor_.problem();
  const ExtraOutput& extra = extra_output_.value();
  std::vector<Counterexample> adopted;
  for (Counterexample& found : hidden.counterexamples) {
    if (!is_wrong_answer(found)) continue;
    found.judgement = confirmed(wrong_answer_of(found).test, judge::Verdict::kWA);
    if (!is_wrong_answer(found)) continue;
    const WrongAnswer real = wrong_answer_of(found);
    const auto is_extra = [](const Note& cause) { return ExtraOutput::is_named(cause.id); };
    if (extra.is_all_that_is_wrong(problem, real) || std::ranges::any_of(found.causes, is_extra))
      continue;
    if (extra.left_out_of(real))
      found.causes.insert(found.causes.begin(), extra.cause(problem, real));
    adopted.push_back(std::move(found));
  }
  if (adopted.empty()) return;
  // They take the place of the wrong answers that were minimised for the extra output, unless one
  // shows just that and there is room for it.
  const bool crowded = found_.size() + adopted.size() > plan_.most_counterexamples;
  std::erase_if(found_, [&](const Counterexample& found) {
    return is_wrong_answer(found) &&
           (crowded || !extra.is_all_that_is_wrong(problem, wrong_answer_of(found)));
  });
  for (Counterexample& found : adopted) {
    if (found_.size() < plan_.most_counterexamples) found_.push_back(std::move(found));
  }
  for (Diagnosis& diagnosis : hidden.diagnoses) {
    if (!ExtraOutput::is_named(diagnosis.mistake.id))
      diagnosed_.diagnoses.push_back(std::move(diagnosis));
  }
}

TriageResult Triage::result() const {
  TriageResult result = diagnosed_;
  std::vector<Counterexample> all = found_;
  if (all.empty()) {
    all.push_back(previewed_ ? *previewed_
                             : counterexample(first_.test, first_.judgement,
                                              {.first_seen_in = first_.test.name}));
  }
  const Problem& problem = executor_.problem();
  std::ranges::stable_sort(all, {}, [&](const Counterexample& found) {
    const bool guessed = found.vouched_by >= Voucher::kGuess;
    return std::pair(guessed ? problem.looseness({.input = found.input}) : 0,
                     problem.size(found.input));
  });
  for (Counterexample& found : all) {
    const auto same = [&](const Counterexample& kept) { return kept.input == found.input; };
    std::vector<Counterexample>& kept = result.counterexamples;
    if (kept.size() == plan_.most_counterexamples || std::any_of(kept.begin(), kept.end(), same))
      continue;
    kept.push_back(std::move(found));
  }
  return result;
}

std::vector<Note> Triage::notes() const {
  std::vector<Note> notes;
  for (const auto& [verdict, flaky] : flaky_) {
    for (const Note& note : flaky.judgement.notes) add_note(notes, note);
  }
  return notes;
}

}  // namespace grader::explain
