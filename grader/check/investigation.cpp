#include "grader/check/investigation.h"

#include <algorithm>

#include "grader/check/diagnosis.h"
#include "grader/check/lookalikes.h"
#include "grader/check/minimiser.h"
#include "grader/check/survey.h"

namespace grader {

Investigation::Investigation(Bench& bench, Trial first) : bench_(bench), first_(std::move(first)) {}

void Investigation::preview() {
  constexpr double kPreviewSeconds = 0.7;
  // Confirming and minimising take a dozen runs at the least.
  constexpr double kLongestCheapRun = 0.15;
  const Judgement& failure = first_.judgement;
  const Lead lead{{failure.verdict, nullptr, failure.kind}, first_.test, {}, first_.test.name};
  if (!is_overrun(failure.verdict) && failure.cpu_seconds <= kLongestCheapRun &&
      bench_.plan.minimise_runs > 0) {
    bench_.progress.stage = Progress::Stage::kMinimising;
    // The clock ends these runs, so they stay out of the ledger that decides the report.
    Bench scratch = bench_.with_empty_ledger();
    Budget budget(bench_.plan.minimise_runs,
                  std::min(kPreviewSeconds, bench_.plan.minimise_seconds));
    previewed_ = Investigation(scratch, first_)
                     .minimised(lead, false, budget, bench_.short_time_share(failure.cpu_seconds));
    bench_.progress.runs = scratch.progress.runs;
  }
  if (!previewed_) previewed_ = counterexample(first_.test, failure, lead);
  bench_.listener.on_counterexample(*previewed_);
}

void Investigation::complete(bool every_symptom_thoroughly) {
  settle([this] { return leads_to_report(); }, every_symptom_thoroughly);
}

void Investigation::complete_first_only() {
  settle(
      [this] {
        std::vector<Lead> own = leads();
        std::erase_if(own, [&](const Lead& lead) { return !is_first_symptom(lead.symptom); });
        return own;
      },
      true);
}

void Investigation::settle(const std::function<std::vector<Lead>()>& choose_leads,
                           bool every_symptom_thoroughly) {
  const Problem& problem = bench_.problem;
  std::optional<Diagnoser> diagnoser;
  catalogue_consulted_ =
      bench_.plan.diagnose && problem.catalogue() != nullptr && problem.explorer() != nullptr;
  if (catalogue_consulted_) diagnoser.emplace(bench_);
  // Each pass runs new inputs, which can refute the theory or show a new symptom.
  const size_t most_passes = 4 * bench_.plan.most_counterexamples;
  for (size_t pass = 0;; ++pass) {
    if (diagnoser) {
      Theory theory = diagnoser->diagnose();
      if (theory.mistakes() != theory_.mistakes()) {
        pursued_.clear();
        found_.clear();
      }
      theory_ = std::move(theory);
      diagnoses_ = diagnoser->evidence(theory_);
    }
    std::vector<Lead> open = choose_leads();
    std::erase_if(open, [&](const Lead& lead) {
      return std::count(pursued_.begin(), pursued_.end(), lead.symptom) > 0;
    });
    if (open.empty() || pass == most_passes) return;
    const Lead& lead = open.front();
    std::optional<Counterexample> found =
        pursue(lead, every_symptom_thoroughly || found_.empty(), bench_.plan.minimise_seconds);
    pursued_.push_back(lead.symptom);
    if (!found) continue;
    explain(*found, lead.symptom);
    found_.push_back(std::move(*found));
  }
}

// For each symptom, the simplest input seen with it; the simplest of all first.
std::vector<Investigation::Lead> Investigation::leads() const {
  std::vector<Lead> all;
  for (const Observation& seen : bench_.ledger.observations()) {
    if (!seen.test || seen.cut_short) continue;
    for (const Symptom& symptom : theory_.symptoms(seen)) {
      auto lead = std::find_if(all.begin(), all.end(),
                               [&](const Lead& known) { return known.symptom == symptom; });
      if (lead == all.end()) lead = all.insert(lead, {symptom, *seen.test, seen.size});
      if (seen.size < lead->size) *lead = {symptom, *seen.test, seen.size, lead->first_seen_in};
      if (lead->first_seen_in.empty()) lead->first_seen_in = seen.test->name;
    }
  }
  std::stable_sort(all.begin(), all.end(),
                   [](const Lead& a, const Lead& b) { return a.size < b.size; });
  return all;
}

std::vector<Investigation::Lead> Investigation::leads_to_report() const {
  std::vector<Lead> chosen = leads();
  const size_t most = bench_.plan.most_counterexamples;
  if (chosen.size() <= most) return chosen;
  const auto own = std::find_if(chosen.begin(), chosen.end(),
                                [&](const Lead& lead) { return is_first_symptom(lead.symptom); });
  if (own != chosen.end() && static_cast<size_t>(own - chosen.begin()) >= most)
    chosen[most - 1] = *own;
  chosen.resize(most);
  return chosen;
}

bool Investigation::is_first_symptom(const Symptom& symptom) const {
  return theory_.shows(observation_of(first_.test, first_.judgement), symptom);
}

// Gives nothing if the lead was a false alarm from a screening run.
std::optional<Counterexample> Investigation::pursue(const Lead& lead, bool thoroughly,
                                                    double seconds) {
  bench_.progress.stage = Progress::Stage::kMinimising;
  const Verdict verdict = lead.symptom.verdict;
  // A time-out is too slow to repeat before minimising, and the judge has already rerun it.
  if (verdict != Verdict::kTLE) {
    if (verdict == first_.judgement.verdict) confirmed(first_.test, verdict);
    if (!flaky_case(verdict) && !confirmed(lead.test, verdict).failed()) return std::nullopt;
  }
  // Once a verdict has come and gone by chance, a smaller input with it would prove nothing.
  if (const Trial* flaky = flaky_case(verdict))
    return counterexample(flaky->test, flaky->judgement, lead);
  Budget budget(bench_.plan.minimise_runs, seconds);
  if (verdict == Verdict::kTLE) {
    // Most time-outs are endless loops, which a short limit shows as well as the full one.
    if (auto found = minimised(lead, thoroughly, budget, bench_.short_time_share())) return found;
  }
  if (auto found = minimised(lead, thoroughly, budget, 1)) return found;
  const Judgement& judgement = confirmed(lead.test, verdict);
  if (!judgement.failed()) return std::nullopt;
  return counterexample(lead.test, judgement, lead);
}

// Gives nothing if the result does not have the symptom in a fresh process under the full limit.
std::optional<Counterexample> Investigation::minimised(const Lead& lead, bool thoroughly,
                                                       Budget& budget, double time_share) {
  Minimiser minimiser(bench_, theory_, lead.symptom, lead.test, budget, time_share);
  if (bench_.plan.minimise_runs > 0) {
    minimiser.run_quickly();
    if (thoroughly) minimiser.run_thoroughly();
  }
  const std::vector<Case>& trail = minimiser.trail();
  for (auto test = trail.rbegin(); test != trail.rend(); ++test) {
    const Judgement& judgement = confirmed(*test, lead.symptom.verdict);
    if (!judgement.flaky && theory_.shows(observation_of(*test, judgement), lead.symptom)) {
      Counterexample found = counterexample(*test, judgement, lead);
      if (test == trail.rbegin()) found.minimal = minimiser.minimality();
      return found;
    }
    if (time_share < 1) break;
  }
  return std::nullopt;
}

const Trial* Investigation::flaky_case(Verdict verdict) const {
  const auto found = flaky_.find(verdict);
  return found == flaky_.end() ? nullptr : &found->second;
}

const Judgement& Investigation::confirmed(const Case& test, Verdict expected) {
  const auto known = confirmations_.find(test.input);
  if (known != confirmations_.end()) return known->second;
  const bool is_first = test.input == first_.test.input;
  Judgement judgement;
  if (is_first && (expected == Verdict::kTLE || first_.judgement.flaky)) {
    judgement = first_.judgement;
  } else {
    judgement = expected == Verdict::kTLE ? bench_.judge.judge(test) : bench_.judge.confirm(test);
    bench_.report_run(std::nullopt);
  }
  if (is_first && !judgement.failed()) {
    judgement = first_.judgement;
    judgement.flaky = true;
  }
  bench_.ledger.record(test, judgement);
  if (judgement.flaky) flaky_.try_emplace(judgement.verdict, Trial{test, judgement});
  return confirmations_.emplace(test.input, std::move(judgement)).first->second;
}

Counterexample Investigation::counterexample(const Case& test, const Judgement& judgement,
                                             const Lead& lead) const {
  Counterexample found{.input = test.input,
                       .judgement = judgement,
                       .size = bench_.problem.size(test.input).front(),
                       .first_seen_in = lead.first_seen_in};
  if (const Illustrator* illustrator = bench_.problem.illustrator()) {
    found.replays = illustrator->replays(test.input, judgement.output);
  }
  return found;
}

void Investigation::explain(Counterexample& found, const Symptom& symptom) {
  const Case test{.input = found.input,
                  .answer = found.judgement.expected,
                  .unanswerable = !found.judgement.expected};
  for (const Symptom& shown : theory_.symptoms(observation_of(test, found.judgement))) {
    if (shown.mistake != nullptr) found.mistakes.push_back(shown.mistake->id);
  }
  if (found.mistakes.empty() && !found.judgement.flaky && bench_.problem.explorer() != nullptr) {
    found.shared_traits = Lookalikes(bench_, theory_, symptom).shared_traits();
  }
  if (found.judgement.verdict == Verdict::kRE && bench_.plan.locate_crashes) {
    found.sanitizer_report = bench_.judge.locate_crash(test);
  }
}

void Investigation::report(Findings& findings) const {
  std::vector<Counterexample> all = found_;
  if (all.empty()) {
    all.push_back(previewed_ ? *previewed_
                             : counterexample(first_.test, first_.judgement,
                                              {.first_seen_in = first_.test.name}));
  }
  std::stable_sort(all.begin(), all.end(), [&](const Counterexample& a, const Counterexample& b) {
    return bench_.problem.size(a.input) < bench_.problem.size(b.input);
  });
  for (Counterexample& found : all) {
    const auto same = [&](const Counterexample& kept) { return kept.input == found.input; };
    std::vector<Counterexample>& kept = findings.counterexamples;
    if (kept.size() == bench_.plan.most_counterexamples ||
        std::any_of(kept.begin(), kept.end(), same))
      continue;
    kept.push_back(std::move(found));
  }
  for (const auto& [verdict, flaky] : flaky_) {
    for (const Note& note : flaky.judgement.notes) add_note(findings.notes, note);
  }
  findings.diagnoses = diagnoses_;
  findings.catalogue_consulted = catalogue_consulted_;
}

}  // namespace grader
